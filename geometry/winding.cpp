#include "geometry/winding.h"

#include <unordered_map>

#include "geometry/disjoint_sets.h"
#include "geometry/islands.h"

namespace hullcheck {
namespace {

struct HalfEdge {
  uint64_t ends = 0;  // Both point indices, with the lower index in the high bits.
  uint32_t triangle = 0;
  bool is_forward = false;
};

std::vector<HalfEdge> half_edges_of(const Mesh& mesh) {
  const std::vector<uint32_t> welded = weld_map(mesh.points, weld_tolerance);
  std::vector<HalfEdge> edges;
  edges.reserve(3 * mesh.triangles.size());
  for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle own{welded[mesh.triangles[i][0]], welded[mesh.triangles[i][1]],
                       welded[mesh.triangles[i][2]]};
    if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) continue;
    for (size_t corner = 0; corner < 3; ++corner) {
      const uint64_t from = own.at(corner);
      const uint64_t to = own.at((corner + 1) % 3);
      edges.push_back({std::min(from, to) << 32 | std::max(from, to), i, from < to});
    }
  }
  std::ranges::sort(edges, {}, &HalfEdge::ends);
  return edges;
}

struct ShellSums {
  bool is_open = false;
  double volume = 0;       // The signed volume, if every face were wound like the first.
  double turned_area = 0;  // The area of the faces that are wound opposite to the first.
  double area = 0;
  Bounds bounds;
};

}  // namespace

// The union-find has two entries for each triangle: as it is, and flipped. Each shared edge joins the entries
// whose windings agree.
TriangleList inward_faces(const Mesh& mesh, double smallest_room) {
  const std::vector<HalfEdge> edges = half_edges_of(mesh);
  DisjointSets sides(2 * mesh.triangles.size());
  std::vector<uint32_t> on_a_rim;
  for (size_t first = 0, end = 0; first < edges.size(); first = end) {
    while (end < edges.size() && edges[end].ends == edges[first].ends) ++end;
    for (size_t i = first; i < end && end - first != 2; ++i) on_a_rim.push_back(edges[i].triangle);
    if (end - first != 2) continue;
    const size_t disagree = edges[first].is_forward == edges[first + 1].is_forward ? 1 : 0;
    for (const size_t turned : {0, 1})
      sides.join(2 * size_t{edges[first].triangle} + turned,
                 2 * size_t{edges[first + 1].triangle} + (turned ^ disagree));
  }
  const auto shell_of = [&](size_t triangle) {
    return std::min(sides.find(2 * triangle), sides.find(2 * triangle + 1));
  };
  const auto is_turned = [&](size_t triangle) { return sides.find(2 * triangle) != shell_of(triangle); };
  std::unordered_map<size_t, ShellSums> shells;
  for (const uint32_t triangle : on_a_rim) shells[shell_of(triangle)].is_open = true;
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    ShellSums& shell = shells[shell_of(i)];
    if (shell.is_open) continue;
    const Corners corners = mesh.corners(mesh.triangles[i]);
    const Vec3 face = area_vector(corners);
    shell.volume += (is_turned(i) ? -1 : 1) * face.dot(corners[0] - mesh.points.front()) / 3;
    shell.area += face.norm();
    shell.turned_area += is_turned(i) ? face.norm() : 0;
    shell.bounds.extend(bounds_of(corners));
  }
  TriangleList inward;
  for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const ShellSums& shell = shells[shell_of(i)];
    const double inward_area = shell.volume > 0 ? shell.turned_area : shell.area - shell.turned_area;
    const bool is_a_room = inward_area > shell.area / 2 && shell.bounds.sizes().minCoeff() >= smallest_room;
    constexpr double thinnest = 1e-3;  // m; a card with two sides has no inside
    if (shell.is_open || std::abs(shell.volume) < thinnest * shell.area) continue;
    if ((is_turned(i) == (shell.volume > 0)) != is_a_room) inward.push_back(i);
  }
  return inward;
}

Mesh with_faces_turned(Mesh mesh, const TriangleList& triangles) {
  for (const uint32_t i : triangles) std::swap(mesh.triangles.at(i)[1], mesh.triangles.at(i)[2]);
  return mesh;
}

}  // namespace hullcheck
