// The triangles of Godot's mesh resources.
#pragma once

#include "importers/godot/files.h"

namespace hullcheck::godot {

scenes::MeshRef mesh_of(const Resource& resource);  // Throws ReadError for an unsupported mesh type.

// Reverses the winding, since Godot's front faces are clockwise. With no indices, every three points form a
// triangle.
Mesh from_clockwise(std::vector<Vec3> points, std::span<const double> indices = {});

}  // namespace hullcheck::godot
