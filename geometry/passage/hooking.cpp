// Each node of the grid holds the width that the prop needs there. The narrowest route is a bottleneck
// (minimax) path through the wall. Dijkstra's algorithm finds it by taking maxima in place of sums.
#include "geometry/passage/hooking.h"

#include <queue>

namespace hullcheck {
namespace {

Mat3 turn_at(const Hold& hold, double angle) {
  const Vec3 axis = hold.manner == Manner::hooked_round_a_jamb ? up : Vec3::UnitZ();
  return rotation_about(axis, angle) * hold.attitude;
}

// At place 0 the whole prop is before the wall, and at the last place it is beyond it.
struct TurningGrid {
  size_t angles = 0;
  size_t places = 0;
  double first_advance = 0;
  double stride = 0;
  std::vector<double> widths;  // At angle * places + place.

  double advance_at(size_t node) const { return first_advance + stride * (node % places); }
  double angle_at(size_t node) const {
    const size_t angle = node / places;
    return 2 * std::numbers::pi * angle / angles;
  }
};

TurningGrid grid_for(const Wireframe& prop, const Hold& hold, const Aperture& aperture,
                     const Resolution& resolution) {
  double radius = 1e-3;
  for (const Vec3& point : prop.points) radius = std::max(radius, point.norm());
  // The wall is a whole number of slices thick, unless it is thinner than one.
  const double usual = 2 * radius / resolution.slices;
  const double depth = std::max(aperture.through.length(), usual);
  const auto in_wall = static_cast<size_t>(std::lround(depth / usual));
  const double stride = depth / in_wall;
  const size_t slices = 1 + static_cast<size_t>(2 * radius / stride);

  TurningGrid grid{static_cast<size_t>(resolution.angles), slices + in_wall + 1, -radius - depth / 2, stride};
  grid.widths.reserve(grid.angles * grid.places);
  for (size_t angle = 0; angle < grid.angles; ++angle) {
    const Wireframe held = turned(prop, turn_at(hold, grid.angle_at(angle * grid.places)));
    const double lowest = extent_along(held.points, up).low;
    std::vector<Section> sections = sections_of(held, radius - stride * slices, stride, slices);
    std::ranges::reverse(sections);  // The front of the prop meets the wall first.
    for (size_t place = 0; place < grid.places; ++place) {
      Section slice;
      for (size_t i = place - std::min(place, in_wall); i < std::min(place, slices); ++i)
        slice.extend(sections[i]);
      grid.widths.push_back(width_needed(slice, lowest, aperture));
    }
  }
  return grid;
}

struct GridPath {
  double cost = infinity;
  std::vector<size_t> nodes;
};

// `extended(cost, width)` gives a path's cost after it moves on to a node of that width.
template <class Extend>
GridPath cheapest_path(const TurningGrid& grid, Extend extended) {
  const size_t count = grid.widths.size();
  std::vector<double> costs(count, infinity);
  std::vector<size_t> came_from(count, count);
  using Entry = std::pair<double, size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (size_t node = 0; node < count; node += grid.places) open.emplace(costs[node] = 0, node);
  while (!open.empty()) {
    const auto [cost, node] = open.top();
    open.pop();
    if (cost > costs[node]) continue;
    if (node % grid.places == grid.places - 1) {
      GridPath path{cost};
      for (size_t at = node; at != count; at = came_from[at]) path.nodes.push_back(at);
      std::ranges::reverse(path.nodes);
      return path;
    }
    const size_t back = node % grid.places > 0 ? node - 1 : node;
    for (const size_t next :
         {node + 1, back, (node + grid.places) % count, (node + count - grid.places) % count}) {
      if (const double longer = extended(cost, grid.widths[next]); longer < costs[next]) {
        open.emplace(costs[next] = longer, next);
        came_from[next] = node;
      }
    }
  }
  return {};
}

double bottleneck_of(const TurningGrid& grid) {
  return cheapest_path(grid, [](double cost, double width) { return std::max(cost, width); }).cost;
}

}  // namespace

double narrowest_turning_width(const Wireframe& prop, const Hold& hold, const Aperture& aperture,
                               const Resolution& resolution) {
  return bottleneck_of(grid_for(prop, hold, aperture, resolution));
}

PropRoute narrowest_turning_route(const Wireframe& prop, const Hold& hold, const Aperture& aperture,
                                  const Resolution& resolution) {
  const TurningGrid grid = grid_for(prop, hold, aperture, resolution);
  const double bottleneck = bottleneck_of(grid);
  PropRoute route{hold.manner};
  if (bottleneck == infinity || bottleneck == 0) return route;
  // Many paths share the bottleneck. Choose a short one that keeps away from the door frame where it can.
  const GridPath path = cheapest_path(grid, [&](double cost, double width) {
    return width > bottleneck ? infinity : cost + 1 + 20 * std::pow(width / bottleneck, 16);
  });
  for (size_t i = 1; i < path.nodes.size(); ++i) {
    const size_t from = path.nodes[i - 1];
    const size_t to = path.nodes[i];
    const double angle = grid.angle_at(to);
    // Each turn also gets a leg at half the angle, so that a collision between two nodes is not missed.
    if (const double turn = std::remainder(angle - grid.angle_at(from), 2 * std::numbers::pi); turn != 0)
      route.legs.push_back({turn_at(hold, angle - turn / 2), grid.advance_at(to), grid.advance_at(to)});
    route.legs.push_back({turn_at(hold, angle), grid.advance_at(from), grid.advance_at(to)});
  }
  return route;
}

}  // namespace hullcheck
