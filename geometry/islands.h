// The separate pieces of a mesh, each as a list of triangle indices.
#pragma once

#include <vector>

#include "geometry/mesh.h"

namespace hullcheck {

// Points this close are welded. The value is above float noise on a prop, and below any modelled gap.
constexpr double weld_tolerance = 2e-5;  // m

// The edge-connected islands after welding, in file order. Closed shells that share edges, such as
// a doubled box or a slab against its headboard, come out separately.
std::vector<TriangleList> find_shells(const Mesh& mesh);

// The pieces that share no point after welding.
std::vector<TriangleList> connected_parts(const Mesh& mesh);

// Whether every edge, after welding, has an even number of faces.
bool is_closed(const Mesh& mesh);

}  // namespace hullcheck
