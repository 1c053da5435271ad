#include "geometry/art_measures.h"

namespace hullcheck {
namespace {

// The intervals of a line that are inside the art. An unpaired face gives an interval of zero length.
std::vector<Interval> solid_stretches(const std::vector<SurfaceHit>& hits, const Vec3& direction) {
  std::vector<Interval> stretches;
  int depth = 0;
  for (const SurfaceHit& hit : hits) {
    const double place = direction.dot(hit.point);
    const bool enters = hit.normal.dot(direction) < 0;
    constexpr double joint = 1e-4;  // m; parts that touch are one stretch
    if (depth == 0 && (stretches.empty() || place - stretches.back().high > joint)) stretches.emplace_back();
    stretches.back().extend(place);
    depth = std::max(0, depth + (enters ? 1 : -1));
  }
  return stretches;
}

double quantile(std::vector<double> values, double share) {
  const auto chosen = values.begin() + std::lround(share * (values.size() - 1));
  std::nth_element(values.begin(), chosen, values.end());
  return *chosen;
}

double depth_behind(const Corners& face, const Corners& other) {
  const Vec3 normal = area_vector(face).normalized();
  return normal.dot(face[0]) - extent_along(other, normal).low;
}

// Thin parts can pass right through each other without either being deep inside the other.
bool passes_through(const Mesh& near, const Art& other, double depth) {
  constexpr size_t most_tried = 2000;
  const size_t stride = 1 + near.triangles.size() / most_tried;
  for (size_t i = 0; i < near.triangles.size(); i += stride) {
    const Corners face = near.corners(near.triangles[i]);
    for (const Corners& crossed : other.surface().crossing(face)) {
      const Vec3 normal = area_vector(crossed).normalized();
      const Vec3 own_normal = area_vector(face).normalized();
      // Faces that only meet at an edge do not cross.
      constexpr double touch = 1e-4;  // m
      const bool crosses = extent_along(face, normal).high > normal.dot(crossed[0]) + touch &&
                           extent_along(crossed, own_normal).high > own_normal.dot(face[0]) + touch;
      if (crosses && std::min(depth_behind(face, crossed), depth_behind(crossed, face)) > depth) return true;
    }
  }
  return false;
}

bool runs_into(const Art& art, const Art& other, double depth) {
  TriangleList chosen = every_triangle(art.mesh());
  const Bounds reach = padded(other.bounds(), 1e-3);
  std::erase_if(chosen, [&](uint32_t i) {
    return !bounds_of(art.mesh().corners(art.mesh().triangles[i])).intersects(reach);
  });
  const Mesh near = submesh(art.mesh(), chosen);
  if (passes_through(near, other, depth)) return true;

  constexpr size_t sample_count = 300;
  constexpr double same_surface = 2e-3;  // m
  // If more than this share of a mesh's surface coincides with the other mesh, it is a variant of that mesh.
  constexpr double most_coincident = 0.3;
  // A mesh that lies inside the other is a variant too, however tight the fit.
  const bool may_be_within = padded(other.bounds(), depth).contains(art.bounds());
  double coincident = 0;
  double within = 0;
  for (const SurfaceSample& sample : sample_by_area(near, sample_count)) {
    if (!reach.contains(sample.point)) continue;
    const std::optional<SurfaceHit> hit = other.surface().nearest(sample.point);
    if (!hit) return false;
    if (hit->distance > depth && other.surface().encloses(sample.point)) return true;
    if (hit->distance < same_surface && hit->normal.dot(sample.normal) > 0.9) ++coincident;
    if (may_be_within && hit->distance >= same_surface && other.surface().encloses(sample.point)) ++within;
  }
  const double share_each = surface_area(near) / sample_count / surface_area(art.mesh());
  return coincident * share_each > most_coincident ||
         (coincident + within) * share_each > 2 * most_coincident;
}

}  // namespace

std::vector<Vec3> points_across(const Solid& plate, const Box& box) {
  constexpr int steps = 8;
  std::vector<Vec3> points;
  for (int i = 0; i < steps; ++i) {
    for (int j = 0; j < steps; ++j) {
      const Vec3 point = box.at({0, (2.0 * i + 1) / steps - 1, (2.0 * j + 1) / steps - 1});
      const Interval inside = line_through(plate.planes, point, box.axes.col(0));
      if (!inside.empty()) points.emplace_back(point + inside.middle() * box.axes.col(0));
    }
  }
  if (points.empty()) points.push_back(plate.centre);
  return points;
}

Interval art_depth_at(const Art& art, const Solid& plate, const Box& box) {
  const Vec3 direction = box.axes.col(0);
  if (art.empty()) {
    constexpr double deepest_slab = 0.15;  // m; deeper bounds may include a table's legs
    const Interval whole =
        art.bounds().isEmpty() ? Interval{} : extent_along(box_mesh(box_of(art.bounds())).points, direction);
    return whole.length() <= deepest_slab ? whole : Interval{};
  }
  const Interval own = extent_along(plate.surface.points, direction);
  const double start = extent_along(box_mesh(box_of(art.bounds())).points, direction).low - 1;
  constexpr double widest_gap = 0.05;  // m; art further from the plate belongs to another collider
  std::vector<double> lows;
  std::vector<double> highs;
  for (const Vec3& point : points_across(plate, box)) {
    const Vec3 origin = point + (start - direction.dot(point)) * direction;
    const auto stretches = solid_stretches(art.surface().hits(origin, direction, infinity), direction);
    const auto nearest =
        std::ranges::max_element(stretches, {}, [&](const Interval& s) { return shared_length(s, own); });
    if (nearest == stretches.end() || shared_length(*nearest, own) < -widest_gap) continue;
    lows.push_back(nearest->low);
    highs.push_back(nearest->high);
  }
  if (lows.empty()) return {};
  constexpr double outliers = 0.3;  // Legs, stands and rims cover less than this share of the plate.
  const Interval depth{quantile(lows, outliers), quantile(highs, 1 - outliers)};
  // A single face of an open mesh does not show how thick the object looks.
  constexpr double flat = 5e-4;  // m
  return depth.length() < flat && art.frame().size.z() >= flat ? Interval() : depth;
}

bool is_behind(const Art& art, const Vec3& point) {
  int fronts = 0;
  int backs = 0;
  bool has_back_beside_it = false;
  for (int side = 0; side < 6; ++side) {
    const Vec3 direction = art.frame().axes.col(side / 2) * (side % 2 == 0 ? 1 : -1);
    const std::vector<SurfaceHit> hits = art.surface().hits(point, direction, infinity);
    if (hits.empty()) continue;
    constexpr double same_face = 1e-3;  // m; a two-sided card is two faces in one place
    const bool sees_front = std::ranges::any_of(hits, [&](const SurfaceHit& hit) {
      return hit.distance < hits[0].distance + same_face && hit.normal.dot(direction) < 0;
    });
    ++(sees_front ? fronts : backs);
    has_back_beside_it |= !sees_front && std::abs(direction.dot(up)) < 0.7;
  }
  // A single back face overhead is only a table top with no underside.
  return backs > std::max(fronts, 1) || (has_back_beside_it && fronts == 0);
}

bool is_level_round(const Art& art, const Vec3& point, const Vec3& top, double reach, double unevenness) {
  const Mat3 axes =
      axes_from(top, art.frame().axes.col(std::abs(top.dot(art.frame().axes.col(0))) > 0.7 ? 1 : 0));
  const std::array<Vec3, 4> sides{axes.col(1), -axes.col(1), axes.col(2), -axes.col(2)};
  return std::ranges::all_of(sides, [&](const Vec3& side) {
    return !art.surface().hits(point + reach * side + unevenness * top, -top, 2 * unevenness).empty();
  });
}

bool run_into_each_other(const Art& a, const Art& b, double depth) {
  if (a.empty() || b.empty()) return false;
  const Bounds shared = a.bounds().intersection(b.bounds());
  if (shared.isEmpty()) return false;
  return runs_into(a, b, depth) || runs_into(b, a, depth);
}

}  // namespace hullcheck
