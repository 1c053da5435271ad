#include "geometry/surface_index.h"

#include <CGAL/AABB_tree.h>
#include <CGAL/Simple_cartesian.h>
#include <CGAL/version.h>
#if CGAL_VERSION_MAJOR >= 6
#include <CGAL/AABB_traits_3.h>
#include <CGAL/AABB_triangle_primitive_3.h>
#else
#include <CGAL/AABB_traits.h>
#include <CGAL/AABB_triangle_primitive.h>
#endif

namespace hullcheck {
namespace {

using FastKernel = CGAL::Simple_cartesian<double>;
using Faces = std::vector<FastKernel::Triangle_3>;
#if CGAL_VERSION_MAJOR >= 6
using TreeTraits =
    CGAL::AABB_traits_3<FastKernel, CGAL::AABB_triangle_primitive_3<FastKernel, Faces::const_iterator>>;
#else
using TreeTraits =
    CGAL::AABB_traits<FastKernel, CGAL::AABB_triangle_primitive<FastKernel, Faces::const_iterator>>;
#endif

FastKernel::Point_3 to_cgal(const Vec3& point) { return {point.x(), point.y(), point.z()}; }
Vec3 from_cgal(const FastKernel::Point_3& point) { return {point.x(), point.y(), point.z()}; }
Corners from_cgal(const FastKernel::Triangle_3& t) {
  return {from_cgal(t[0]), from_cgal(t[1]), from_cgal(t[2])};
}

// CGAL's queries require triangles with an area.
bool has_area(const Corners& corners) {
  constexpr double least_area = 1e-12;  // m²
  return area_vector(corners).norm() > least_area;
}

}  // namespace

struct SurfaceIndex::Tree {
  Faces faces;
  CGAL::AABB_tree<TreeTraits> boxes;
  Bounds bounds;
};

SurfaceIndex::SurfaceIndex(const Mesh& mesh) : tree_(std::make_unique<Tree>()) {
  for (const Triangle& triangle : mesh.triangles) {
    const Corners c = mesh.corners(triangle);
    if (has_area(c)) tree_->faces.emplace_back(to_cgal(c[0]), to_cgal(c[1]), to_cgal(c[2]));
  }
  tree_->bounds = bounds_of(mesh.points);
  tree_->boxes.insert(tree_->faces.cbegin(), tree_->faces.cend());
  tree_->boxes.do_not_accelerate_distance_queries();  // A second tree costs more than our few queries save.
}

SurfaceIndex::~SurfaceIndex() = default;

std::vector<SurfaceHit> SurfaceIndex::hits(const Vec3& origin, const Vec3& direction, double length) const {
  std::vector<SurfaceHit> found;
  if (tree_->faces.empty() || !(length > 0)) return found;
  length = std::min(length, (origin - tree_->bounds.center()).norm() + tree_->bounds.diagonal().norm());
  std::vector<Faces::const_iterator> crossed;
  tree_->boxes.all_intersected_primitives(
      FastKernel::Segment_3(to_cgal(origin), to_cgal(origin + length * direction)),
      std::back_inserter(crossed));
  std::sort(crossed.begin(), crossed.end());
  for (const auto& face : crossed) {
    const Corners c = from_cgal(*face);
    const Vec3 normal = area_vector(c).normalized();
    const double rate = normal.dot(direction);
    if (std::abs(rate) < 1e-9) continue;
    const double distance = normal.dot(c[0] - origin) / rate;
    found.push_back({distance, origin + distance * direction, normal});
  }
  std::ranges::stable_sort(found, {}, &SurfaceHit::distance);
  // A ray through an edge meets both of its triangles.
  const auto same = [](const SurfaceHit& a, const SurfaceHit& b) {
    return b.distance - a.distance < 1e-9 && a.normal.dot(b.normal) > 0;
  };
  found.erase(std::unique(found.begin(), found.end(), same), found.end());
  return found;
}

std::optional<SurfaceHit> SurfaceIndex::nearest(const Vec3& point) const {
  if (tree_->faces.empty()) return std::nullopt;
  const auto [place, face] = tree_->boxes.closest_point_and_primitive(to_cgal(point));
  return SurfaceHit{(from_cgal(place) - point).norm(), from_cgal(place),
                    area_vector(from_cgal(*face)).normalized()};
}

std::vector<Corners> SurfaceIndex::crossing(const Corners& triangle) const {
  std::vector<Corners> found;
  if (tree_->faces.empty() || !has_area(triangle)) return found;
  std::vector<Faces::const_iterator> crossed;
  for (int i = 0; i < 3; ++i) {
    const FastKernel::Segment_3 edge(to_cgal(triangle[i]), to_cgal(triangle[(i + 1) % 3]));
    tree_->boxes.all_intersected_primitives(edge, std::back_inserter(crossed));
  }
  found.reserve(crossed.size());
  for (const auto& face : crossed) found.push_back(from_cgal(*face));
  return found;
}

bool SurfaceIndex::encloses(const Vec3& point) const {
  if (!tree_->bounds.contains(point)) return false;
  // The rays are tilted off every axis, so that they graze no modelled edge.
  const Mat3 axes = rotation_about(Vec3(1, 2, 3).normalized(), 0.2);
  int inside = 0;
  for (int ray = 0; ray < 6; ++ray) {
    const Vec3 direction = axes.col(ray / 2) * (ray % 2 == 0 ? 1 : -1);
    int exits = 0;
    for (const SurfaceHit& hit : hits(point, direction, infinity))
      exits += hit.normal.dot(direction) > 0 ? 1 : -1;
    inside += exits > 0 ? 1 : 0;
  }
  return inside > 3;
}

}  // namespace hullcheck
