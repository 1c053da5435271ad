// The content of a collider's Geometry record.
#pragma once

#include "geometry/mesh.h"
#include "importers/fbx/objects.h"

namespace hullcheck::fbx {

// The polygons that are not among `dropped`, which holds a place in the index list for each.
Polygons without_polygons(const Polygons& polygons, const TriangleList& dropped);

// Triangle pairs that make a flat quad are written as one, as a modeller would.
void append_polygons(Polygons& polygons, const Mesh& mesh);

// Puts the polygons into the record, with flat normals. Layers that described the old ones go.
void set_polygons(const Document& document, Record& geometry, const Polygons& polygons, bool has_material);

}  // namespace hullcheck::fbx
