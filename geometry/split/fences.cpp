#include "geometry/split/fences.h"

#include "geometry/convex_hull.h"
#include "geometry/disjoint_sets.h"

namespace hullcheck {
namespace {

constexpr double lowest_fence = 0.25;  // m; low enough for a kit modelled at half size

// The value that `share` of the values lie below.
double quantile(std::vector<double> values, double share) {
  const auto chosen = values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), chosen, values.end());
  return *chosen;
}

// A panel as it is seen from the front, in square cells.
struct Elevation {
  double cell = 0;
  int columns = 0;
  int rows = 0;
  std::vector<Interval> depths;   // The art's depth range in each cell; empty in a gap.
  std::vector<Interval> outline;  // For each column, the rows within the panel's convex outline.

  const Interval& at(int column, int row) const { return depths[column * rows + row]; }
  bool is_gap(int column, int row) const {
    return column >= 0 && row >= 0 && at(column, row).empty() && row >= outline[column].low &&
           row <= outline[column].high;
  }
};

// The mesh is in the panel's own axes: along, up, across.
Elevation elevation_of(const Mesh& panel) {
  constexpr double cells_high = 48;
  constexpr double most_cells_long = 1000;
  const Bounds bounds = bounds_of(panel.points);
  Elevation seen{.cell = std::max(bounds.sizes().y() / cells_high, bounds.sizes().x() / most_cells_long)};
  seen.columns = 1 + static_cast<int>(bounds.sizes().x() / seen.cell);
  seen.rows = 1 + static_cast<int>(bounds.sizes().y() / seen.cell);
  seen.depths.resize(static_cast<size_t>(seen.columns) * seen.rows);
  seen.outline.resize(seen.columns);
  const auto place_of = [&](const Vec3& point) -> Vec3 { return (point - bounds.min()) / seen.cell; };
  const auto column_of = [&](const Vec3& point) {
    return std::clamp(static_cast<int>(place_of(point).x()), 0, seen.columns - 1);
  };
  const auto row_of = [&](const Vec3& point) {
    return std::clamp(static_cast<int>(place_of(point).y()), 0, seen.rows - 1);
  };
  for (const Triangle& triangle : panel.triangles) {
    sample_triangle(panel.corners(triangle), seen.cell / 2, [&](const Vec3& point) {
      seen.depths[column_of(point) * seen.rows + row_of(point)].extend(point.z());
    });
  }
  const std::vector<Vec3> corners = convex_outline(panel.points, Vec3::UnitZ());
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec3& next = corners[(i + 1) % corners.size()];
    sample_triangle({corners[i], next, next}, seen.cell / 2,
                    [&](const Vec3& point) { seen.outline[column_of(point)].extend(row_of(point)); });
  }
  return seen;
}

struct Gaps {
  size_t count = 0;
  double share = 0;   // The open share of the area within the outline.
  double widest = 0;  // m; the side of the largest square that fits in a gap
};

Gaps gaps_in(const Elevation& seen) {
  Gaps gaps;
  DisjointSets sets(seen.depths.size());
  // The side of the largest open square that ends in each cell.
  std::vector<int> squares(seen.depths.size());
  for (int column = 0; column < seen.columns; ++column) {
    for (int row = 0; row < seen.rows; ++row) {
      if (!seen.is_gap(column, row)) continue;
      const size_t own = static_cast<size_t>(column) * seen.rows + row;
      const bool joins_left = seen.is_gap(column - 1, row);
      const bool joins_below = seen.is_gap(column, row - 1);
      if (joins_left) sets.join(own, own - seen.rows);
      if (joins_below) sets.join(own, own - 1);
      squares[own] =
          1 + (joins_left && joins_below
                   ? std::min({squares[own - 1], squares[own - seen.rows], squares[own - seen.rows - 1]})
                   : 0);
      gaps.widest = std::max(gaps.widest, squares[own] * seen.cell);
    }
  }
  double open = 0;
  for (size_t cell = 0; cell < squares.size(); ++cell) {
    open += squares[cell] > 0 ? 1 : 0;
    gaps.count += squares[cell] > 0 && sets.find(cell) == cell ? 1 : 0;
  }
  const auto drawn = std::ranges::count_if(seen.depths, [](const Interval& depth) { return !depth.empty(); });
  gaps.share = open / (open + static_cast<double>(drawn));
  return gaps;
}

// A fence has slim bars, a roughly even height, and gaps that nobody could walk through.
bool is_a_fence(const Elevation& seen) {
  constexpr double stoutest_bar = 0.15;   // m; a shelf's boards are deeper
  constexpr double least_open = 0.25;     // Of the outline. A wall with a window has less.
  constexpr double least_evenness = 0.6;  // Lowest height over highest, ignoring the two ends.
  constexpr double widest_gap = 0.9;      // m
  constexpr double highest_rail = 1.4;    // m; nobody walks under a rail this low
  std::vector<double> bars;
  for (const Interval& depth : seen.depths) {
    if (!depth.empty()) bars.push_back(depth.length());
  }
  Interval heights;
  for (int column = seen.columns / 10; column < seen.columns - seen.columns / 10; ++column)
    heights.extend(seen.outline[column].length() * seen.cell);
  const Gaps gaps = gaps_in(seen);
  const double length = seen.columns * seen.cell;
  if (heights.high < lowest_fence || heights.low < least_evenness * heights.high ||
      quantile(bars, 0.25) > stoutest_bar || gaps.share < least_open)
    return false;
  const bool is_a_rail = heights.high < highest_rail && length > 1.5 * heights.high;
  return is_a_rail || (gaps.count >= 3 && gaps.widest < std::min(widest_gap, heights.high / 2));
}

// The slab's extent through the panel. It covers the bars, and any posts that are not much thicker.
Interval slab_depth(const Elevation& seen) {
  constexpr double post_allowance = 0.1;  // m, on either side
  std::vector<Interval> columns;
  std::array<std::vector<double>, 2> faces;
  for (int column = 0; column < seen.columns; ++column) {
    Interval own;
    for (int row = 0; row < seen.rows; ++row) {
      own = {std::min(own.low, seen.at(column, row).low), std::max(own.high, seen.at(column, row).high)};
    }
    if (own.empty()) continue;
    columns.push_back(own);
    faces[0].push_back(own.low);
    faces[1].push_back(own.high);
  }
  const Interval bars{quantile(faces[0], 0.5), quantile(faces[1], 0.5)};
  Interval depth = bars;
  for (const Interval& own : columns) {
    if (own.low < bars.low - post_allowance || own.high > bars.high + post_allowance) continue;
    depth.extend(own.low);
    depth.extend(own.high);
  }
  return depth;
}

// If the art in `band` is a fence, removes it from `fences.rest` and adds a slab for it.
void take_fence(const Region& band, const Vec3& across, Fences& fences) {
  constexpr double least_share = 0.1;  // Of the surface. Less than this is only the end of another side.
  constexpr double nearly_square = 0.85;
  constexpr double rounding = 1e-3;  // m
  const Mesh found = part_inside(fences.rest, band);
  if (surface_area(found) <= least_share * surface_area(fences.rest)) return;
  const Transform to_world(axes_from(up.cross(across), up));
  const Mesh panel = transformed(found, to_world.inverse());
  if (bounds_of(panel.points).sizes().y() < lowest_fence) return;
  const Elevation seen = elevation_of(panel);
  if (!is_a_fence(seen)) return;

  const Interval depth = slab_depth(seen);
  constexpr double slenderness = 5;  // The least ratio of length to depth. A chair's side has less.
  if (seen.columns * seen.cell < std::max(slenderness * depth.length(), 2 * lowest_fence)) return;
  const Region within{{across, depth.high + rounding}, {-across, rounding - depth.low}};
  const Mesh held = transformed(part_inside(found, within), to_world.inverse());
  std::vector<Vec3> corners;
  for (const Vec3& corner : convex_outline(held.points, Vec3::UnitZ())) {
    for (const double face : {depth.low, depth.high}) corners.emplace_back(corner.x(), corner.y(), face);
  }
  double outlined = 0;
  for (const Interval& column : seen.outline) outlined += column.length() + 1;
  if (outlined > nearly_square * static_cast<double>(seen.depths.size()))
    corners = box_mesh(box_of(bounds_of(corners))).points;
  fences.slabs.push_back(transformed(Mesh{corners}, to_world).points);
  fences.rest = part_outside(fences.rest, within);
}

}  // namespace

Fences find_fences(const Mesh& mesh, const std::array<Vec3, 2>& axes) {
  constexpr double deepest_share = 0.5;  // Of its height. A bench or a table is deeper.
  constexpr double deepest = 0.6;        // m
  const double height = bounds_of(mesh.points).sizes().y();
  if (mesh.triangles.empty() || height < lowest_fence) return {{}, mesh};
  const double band = std::min(deepest, deepest_share * height);
  // In a prop this narrow, the bands on two opposite sides would each take a part of the same art.
  const double depth =
      std::min(extent_along(mesh.points, axes[0]).length(), extent_along(mesh.points, axes[1]).length());
  if (depth > band && depth < 1.5 * band) return {{}, mesh};
  Fences fences{{}, mesh};
  std::vector<Region> sides;
  for (const Vec3& across : {axes[0], axes[1], Vec3(-axes[0]), Vec3(-axes[1])}) {
    const Region side{{across, extent_along(mesh.points, across).low + band}};
    const bool is_its_end = depth <= band && extent_along(mesh.points, across).length() > depth;
    if (!fences.rest.triangles.empty() && !is_its_end) take_fence(side, across, fences);
    if (fences.slabs.size() > sides.size()) sides.push_back(side);
  }
  // If art lies outside the bands, or three sides look like fences, the bars are only the sides of a bed or a
  // table.
  Mesh elsewhere = fences.rest;
  for (const Region& side : sides) elsewhere = part_outside(elsewhere, side);
  const bool stand_alone = fences.slabs.size() <= 2 && elsewhere.triangles.empty() &&
                           surface_area(fences.rest) < surface_area(mesh) / 3;
  return stand_alone ? fences : Fences{{}, mesh};
}

}  // namespace hullcheck
