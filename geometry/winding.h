// Which way a mesh's faces are turned.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck {

// The triangles of closed shells that face into them, though their neighbours face out. A shell that faces in
// all over may be a room, and counts only if it is shorter than `smallest_room`.
TriangleList inward_faces(const Mesh& mesh, double smallest_room);

Mesh with_faces_turned(Mesh mesh, const TriangleList& triangles);

}  // namespace hullcheck
