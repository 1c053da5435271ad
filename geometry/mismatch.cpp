#include "geometry/mismatch.h"

#include "geometry/polyhedron.h"

namespace hullcheck {
namespace {

constexpr double touching = 0.005;  // m

}  // namespace

double total_area(const Spots& spots) {
  double area = 0;
  for (const Spot& spot : spots) area += spot.area;
  return area;
}

double mean_gap(const Spots& spots) {
  double sum = 0;
  for (const Spot& spot : spots) sum += spot.area * spot.gap;
  return sum > 0 ? sum / total_area(spots) : 0;
}

double gap_over(const Spots& spots, double share) {
  Spots sorted;
  std::ranges::copy_if(spots, std::back_inserter(sorted),
                       [](const Spot& spot) { return spot.gap > touching; });
  std::ranges::sort(sorted, std::greater{}, &Spot::gap);
  double left = share * total_area(spots);
  for (const Spot& spot : sorted) {
    if ((left -= spot.area) < 0) return spot.gap;
  }
  return 0;
}

std::vector<Vec3> points_of(const Spots& spots) {
  std::vector<Vec3> points;
  points.reserve(spots.size());
  for (const Spot& spot : spots) points.push_back(spot.point);
  return points;
}

Spots outer_spots(const Cover& cover, size_t count) {
  double whole = 0;
  for (const Cover::Part& part : cover.parts()) whole += surface_area(*part.surface);
  Spots spots;
  for (const Cover::Part& part : cover.parts()) {
    const double area = surface_area(*part.surface);
    const size_t own = area > 0 ? static_cast<size_t>(std::ceil(count * area / whole)) : 0;
    for (const SurfaceSample& sample : sample_by_area(*part.surface, own)) {
      if (!cover.is_inside_another(sample.point + touching * sample.normal, part))
        spots.push_back({sample.point, sample.normal, area / own, 0, part.id});
    }
  }
  return spots;
}

double gap_to_art(const Art& art, const Vec3& point) {
  const double gap = art.surface().nearest(point).value_or(SurfaceHit{}).distance;
  return gap > touching && art.surface().encloses(point) ? 0 : gap;
}

bool Mismatch::may_have_bare_art() const {
  constexpr size_t most_sides = 32;  // With more, trying every vertex costs more than sampling does.
  const auto holds_it_all = [&](const Cover::Part& part) {
    if (part.solid == nullptr || !padded(part.bounds, touching).contains(art.bounds())) return false;
    const auto holds = [&](const Vec3& point) { return contains(*part.solid, point, touching); };
    return std::ranges::all_of(box_mesh(box_of(art.bounds())).points, holds) ||
           (part.solid->planes.size() <= most_sides && std::ranges::all_of(art.mesh().points, holds));
  };
  if (!may_have_bare_art_)
    may_have_bare_art_ = !is_exact_ && std::ranges::none_of(cover.parts(), holds_it_all);
  return may_have_bare_art_.value_or(true);
}

const Spots& Mismatch::bare() const {
  if (bare_) return *bare_;
  Spots& spots = bare_.emplace();
  if (is_exact_) return spots;
  // Floors need dense samples: a floor is a small part of a building's surface, and a hole is smaller still.
  constexpr double area_each = 0.12;  // m²; a few spots fall on a hole that a character would fall through
  const Mesh& mesh = art.mesh();
  std::array<std::vector<Triangle>, 3> kinds;
  std::array<double, 3> areas{};
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 face = area_vector(mesh.corners(triangle));
    const size_t kind = is_level(face) ? 0 : is_upright(face) ? 1 : 2;
    kinds.at(kind).push_back(triangle);
    areas.at(kind) += face.norm();
  }
  const std::array<Interval, 3> counts{{{80, 1500}, {120, 600}, {60, 60}}};
  Mesh part{mesh.points};
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    const double area = areas.at(kind);
    const auto count = static_cast<size_t>(
        area > 0 ? std::clamp(area / area_each, counts.at(kind).low, counts.at(kind).high) : 0);
    part.triangles = std::move(kinds.at(kind));
    for (const SurfaceSample& sample : sample_by_area(part, count))
      spots.push_back({sample.point, sample.normal, area / count, cover.gap_to(sample.point, touching)});
  }
  return spots;
}

const Spots& Mismatch::proud() const {
  constexpr size_t spot_count = 150;
  if (proud_) return *proud_;
  proud_ = outer_spots(cover, spot_count);
  for (Spot& spot : *proud_) spot.gap = gap_to_art(art, spot.point);
  return *proud_;
}

std::vector<Vec3> art_inside(const Art& art, std::span<const Plane> planes, const Bounds& bounds) {
  std::vector<Vec3> points;
  const Mesh& mesh = art.mesh();
  for (const Triangle& triangle : mesh.triangles) {
    const Corners corners = mesh.corners(triangle);
    if (!bounds_of(corners).intersects(bounds)) continue;
    const auto is_beyond = [&](const Vec3& corner) {
      return std::ranges::any_of(planes, [&](const Plane& plane) { return plane.height(corner) > 0; });
    };
    if (std::ranges::none_of(corners, is_beyond)) {
      points.insert(points.end(), corners.begin(), corners.end());
      continue;
    }
    Polygon inside(corners.begin(), corners.end());
    for (auto plane = planes.begin(); plane != planes.end() && !inside.empty(); ++plane)
      inside = clipped(inside, *plane);
    points.insert(points.end(), inside.begin(), inside.end());
  }
  return points;
}

}  // namespace hullcheck
