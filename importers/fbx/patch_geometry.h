// Writes the content of a collider's Geometry record.
#pragma once

#include "geometry/mesh.h"
#include "importers/fbx/objects.h"

namespace hullcheck::fbx {

// Removes polygons. `dropped` gives the offset in the index list of one corner of each polygon to remove.
Polygons without_polygons(const Polygons& polygons, const TriangleList& dropped);

// Two triangles that form a flat quad are written as a quad, as a modeller would make it.
void append_polygons(Polygons& polygons, const Mesh& mesh);

// Replaces the record's polygons and writes flat normals. The old layers, such as UVs, are removed.
void set_polygons(const Document& document, Record& geometry, const Polygons& polygons, bool has_material);

}  // namespace hullcheck::fbx
