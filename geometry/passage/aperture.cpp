// The hole is cut into horizontal rows. Each row has a clear interval, and a run of rows makes a rectangle.
#include "geometry/passage/aperture.h"

#include <map>

namespace hullcheck {
namespace {

// Faces that merely touch a row or a rectangle are not in it.
constexpr double touching = 2e-5;  // m

// Picks a few rectangles that are large and differ from each other.
std::vector<Aperture> most_useful(std::vector<Aperture> all) {
  constexpr size_t most = 4;
  constexpr double worth_trying = 0.04;  // m; how much wider or taller than each larger rectangle one must be
  std::ranges::stable_sort(all, std::greater(), &Aperture::area);
  std::vector<Aperture> kept;
  for (const Aperture& next : all) {
    const auto nearly_holds_it = [&](const Aperture& larger) {
      return next.across.length() < larger.across.length() + worth_trying &&
             next.height.length() < larger.height.length() + worth_trying;
    };
    if (kept.size() < most && next.area() > all.front().area() / 2 &&
        std::ranges::none_of(kept, nearly_holds_it))
      kept.push_back(next);
  }
  return kept;
}

}  // namespace

Bounds Surround::region_round(const Hole& hole) {
  constexpr double in_front = 0.2;  // m; collision may be thicker than its wall
  constexpr double beside = 0.5;    // m; collision may leave a larger opening than the art does
  const Vec3 corner(hole.depth / 2 + in_front, hole.height + beside, hole.width / 2 + beside);
  return {Vec3(-corner.x(), 0, -corner.z()), corner};
}

Surround::Surround(Hole hole) : hole_(std::move(hole)), region_(region_round(hole_)) {}

void Surround::keep(size_t id, Polygon polygon) {
  if (polygon.empty()) return;
  const Bounds bounds = bounds_of(polygon);
  faces_.push_back({id, std::move(polygon), bounds});
}

void Surround::add(size_t id, const Mesh& mesh) {
  const Mesh local = transformed(mesh, hole_.to_local);
  for (const Triangle& triangle : local.triangles) {
    const Corners corners = local.corners(triangle);
    if (bounds_of(corners).intersects(region_))
      keep(id, clipped_to(Polygon(corners.begin(), corners.end()), region_));
  }
}

void Surround::add(size_t id, const Solid& solid) {
  if (!transformed(solid.bounds, hole_.to_local).intersects(region_)) return;
  for (Polygon& face : clipped_to(polyhedron_of(transformed(solid, hole_.to_local)), region_))
    keep(id, std::move(face));
}

// Rows also end at each horizontal face, so that a lintel or a threshold is measured exactly.
std::vector<double> Surround::row_edges() const {
  constexpr double tallest_row = 0.04;  // m
  constexpr double level = 1e-3;        // m
  constexpr size_t most_level_faces = 400;
  std::vector<double> edges;
  for (const Face& face : faces_) {
    if (face.bounds.sizes().y() < level && edges.size() < 2 * most_level_faces &&
        face.bounds.min().z() < hole_.width / 2 && face.bounds.max().z() > -hole_.width / 2)
      edges.insert(edges.end(), {face.bounds.min().y(), face.bounds.max().y()});
  }
  const int rows = 1 + static_cast<int>(region_.max().y() / tallest_row);
  for (int row = 0; row <= rows; ++row) edges.push_back(region_.max().y() * row / rows);
  std::ranges::sort(edges);
  const auto are_one = [](double low, double high) { return high - low < touching; };
  edges.erase(std::unique(edges.begin(), edges.end(), are_one), edges.end());
  return edges;
}

// The uncovered interval of the row that overlaps the hole most.
Interval Surround::clear_in_row(const Interval& row) const {
  const double margin = std::min(touching, row.length() / 3);
  std::vector<Interval> covered{{region_.max().z(), infinity}};
  for (const Face& face : faces_) {
    if (face.bounds.max().y() < row.low + margin || face.bounds.min().y() > row.high - margin) continue;
    const Polygon part =
        clipped(clipped(face.polygon, Plane{up, row.high - margin}), Plane{-up, -row.low - margin});
    if (!part.empty()) covered.push_back(extent_along(part, Vec3::UnitZ()));
  }
  std::ranges::sort(covered, {}, &Interval::low);
  const Interval hole{-hole_.width / 2, hole_.width / 2};
  Interval best{0, 0};
  double from = region_.min().z();
  for (const Interval& next : covered) {
    if (const Interval gap{from, next.low}; shared_length(gap, hole) > shared_length(best, hole)) best = gap;
    from = std::max(from, next.high);
  }
  return best;
}

// The wall's depth, measured from the faces that border the rectangle. A floor that continues through the
// opening does not count.
Interval Surround::depth_round(const Aperture& aperture) const {
  constexpr double border = 0.05;  // m
  const Bounds rim(Vec3(region_.min().x(), aperture.height.low + border, aperture.across.low - border),
                   Vec3(region_.max().x(), aperture.height.high + border, aperture.across.high + border));
  Interval depth;
  for (const Face& face : faces_) {
    if (!face.bounds.intersects(rim)) continue;
    for (const Vec3& point : clipped_to(face.polygon, rim)) depth.extend(point.x());
  }
  return depth.empty() ? Interval{0, 0} : depth;
}

std::vector<Aperture> Surround::apertures() const {
  constexpr double smallest = 0.02;  // m; a crack is no opening
  const std::vector<double> edges = row_edges();
  std::vector<Interval> rows;
  for (size_t row = 0; row + 1 < edges.size(); ++row)
    rows.push_back(clear_in_row({edges[row], edges[row + 1]}));

  std::vector<Aperture> all;
  for (size_t first = 0; first < rows.size() && edges[first] < hole_.height - smallest; ++first) {
    Interval clear = rows[first];
    for (size_t last = first; last < rows.size(); ++last) {
      clear = {std::max(clear.low, rows[last].low), std::min(clear.high, rows[last].high)};
      if (clear.length() < smallest) break;
      if (edges[last + 1] - edges[first] >= smallest)
        all.push_back({.height = {edges[first], edges[last + 1]}, .across = clear, .floor = -hole_.drop});
    }
  }
  std::vector<Aperture> kept = most_useful(std::move(all));
  for (Aperture& aperture : kept) aperture.through = depth_round(aperture);
  return kept;
}

std::vector<size_t> Surround::intruders_in(const Aperture& aperture) const {
  constexpr double least_area = 1e-4;  // m²
  const Bounds clear(Vec3(region_.min().x(), aperture.height.low, aperture.across.low),
                     Vec3(region_.max().x(), aperture.height.high, aperture.across.high));
  std::map<size_t, double> areas;
  for (const Face& face : faces_) {
    const Polygon part = clipped_to(face.polygon, clear);
    for (size_t i = 2; i < part.size(); ++i)
      areas[face.id] += std::abs(area_vector({part[0], part[i - 1], part[i]}).x());
  }
  constexpr double least_share = 0.25;  // Of the area that the worst intruder covers.
  constexpr size_t most_named = 3;
  std::vector<size_t> intruders;
  for (const auto& [id, area] : areas) {
    if (area > least_area) intruders.push_back(id);
  }
  std::ranges::stable_sort(intruders, std::greater(), [&](size_t id) { return areas[id]; });
  while (intruders.size() > most_named ||
         (!intruders.empty() && areas[intruders.back()] < least_share * areas[intruders.front()]))
    intruders.pop_back();
  return intruders;
}

}  // namespace hullcheck
