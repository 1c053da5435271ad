// Finds and flips faces that are wound the wrong way.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck {

// The flipped triangles of closed shells, which are normally those that face inwards. A shell that mostly
// faces inwards is a room if no side of its AABB is shorter than `smallest_room`. In a room, the triangles
// that face outwards are the flipped ones.
TriangleList inward_faces(const Mesh& mesh, double smallest_room);

Mesh with_faces_turned(Mesh mesh, const TriangleList& triangles);

}  // namespace hullcheck
