#include "geometry/simplify.h"

#include <meshoptimizer.h>

#include "geometry/islands.h"
#include "geometry/polyhedron.h"

namespace hullcheck {

Mesh simplified(const Mesh& mesh, size_t triangles, double error) {
  if (mesh.triangles.size() <= triangles) return mesh;
  // Welded, because meshoptimizer keeps the seams between split vertices.
  const std::vector<uint32_t> weld = weld_map(mesh.points, weld_tolerance);
  const Bounds bounds = bounds_of(mesh.points);
  std::vector<Eigen::Vector3f> points;
  points.reserve(mesh.points.size());
  for (const Vec3& point : mesh.points) points.emplace_back((point - bounds.min()).cast<float>());
  std::vector<uint32_t> indices;
  indices.reserve(3 * mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) indices.insert(indices.end(), {weld[a], weld[b], weld[c]});
  indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), points.front().data(),
                                  points.size(), sizeof(points.front()), 3 * triangles,
                                  static_cast<float>(error / bounds.sizes().maxCoeff()), 0, nullptr));
  Mesh coarse{mesh.points, {}};
  for (size_t i = 0; i < indices.size(); i += 3)
    coarse.triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
  return submesh(coarse, every_triangle(coarse));
}

Solid simplified_outward(const Solid& solid, const Box& start, size_t corners, double least_depth) {
  // Only the deepest are compared, as volume costs more to measure than depth.
  constexpr size_t cuts_compared = 12;

  Polyhedron shape = polyhedron_of(start);
  std::vector<Plane> cuts = solid.planes;
  while (!cuts.empty()) {
    const std::vector<Vec3> points = corners_of(shape);
    std::vector<std::pair<double, Plane>> by_depth;
    for (const Plane& cut : cuts) {
      const double depth = extent_along(points, cut.normal).high - cut.offset;
      if (depth > least_depth) by_depth.emplace_back(depth, cut);
    }
    std::ranges::stable_sort(by_depth, std::greater{}, &std::pair<double, Plane>::first);

    cuts.clear();
    Polyhedron best;
    for (size_t i = 0, compared = 0; i < by_depth.size(); ++i) {
      const Plane& cut = by_depth[i].second;
      if (compared < cuts_compared) {
        Polyhedron smaller = clipped(shape, cut);
        if (corners_of(smaller).size() > corners) continue;
        if (best.empty() || volume_of(smaller) < volume_of(best)) best = std::move(smaller);
        ++compared;
      }
      cuts.push_back(cut);
    }
    if (best.empty()) break;
    shape = std::move(best);
  }
  return make_solid(corners_of(shape)).value_or(solid);
}

}  // namespace hullcheck
