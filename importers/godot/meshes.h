// The triangles of Godot's mesh resources.
#pragma once

#include "importers/godot/files.h"

namespace hullcheck::godot {

scenes::MeshRef mesh_of(const Resource& resource);  // Throws ReadError for a kind that cannot be built.

// Godot's fronts are clockwise. With no indices, each three points are a triangle.
Mesh from_clockwise(std::vector<Vec3> points, std::span<const double> indices = {});

}  // namespace hullcheck::godot
