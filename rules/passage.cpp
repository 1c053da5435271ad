#include "rules/passage.h"

namespace hullcheck {

Passage passage_through(const Doorway& way, const Cover& cover, const Character& character) {
  constexpr double stride = 0.05;  // m
  const double reach = way.depth / 2 + character.radius;
  std::set<size_t> blockers;
  const auto is_free = [&](double across, double height) {
    const auto crossed = cover.crossings(way.sill + across * way.across() + height * up - reach * way.along,
                                         way.along, 2 * reach);
    for (const Cover::Crossing& each : crossed) blockers.insert(each.id);
    return crossed.empty();
  };
  const int columns = static_cast<int>(way.width / stride);
  Interval widest;
  Interval run;
  for (int column = 0; column < columns; ++column) {
    const double across = way.width * ((column + 0.5) / columns - 0.5);
    // An arch narrows towards its top, so headroom is tested only in the middle.
    is_free(across, character.step + stride) && is_free(across, character.height / 2) ? run.extend(across)
                                                                                      : void(run = {});
    if (!run.empty() && (widest.empty() || run.length() > widest.length())) widest = run;
  }
  Passage passage;
  if (!widest.empty()) {
    passage.width = widest.length() + way.width / columns;
    passage.height = character.height / 2;
    while (passage.height < way.height - stride && is_free(widest.middle(), passage.height + stride / 2))
      passage.height += stride;
  }
  passage.blockers.assign(blockers.begin(), blockers.end());
  return passage;
}

Climb climb_up(const Flight& flight, const Cover& cover, const Character& character) {
  constexpr double stride = 0.04;   // m
  constexpr double approach = 0.8;  // m; a ramp starts before the first step
  const double top = std::max(cover.bounds().max().y(), flight.edges.back().y()) + 1;
  Climb climb;
  std::set<size_t> underfoot;
  std::vector<Vec3> path;
  const double length = flight.along.dot(flight.edges.back() - flight.foot) + flight.going() / 2;
  for (double at = -approach; at < length; at += stride) {
    Vec3 feet = flight.foot + at * flight.along;
    double tread = feet.y();
    for (const Vec3& edge : flight.edges) tread = flight.along.dot(feet - edge) >= 0 ? edge.y() : tread;
    std::optional<size_t> carrier;
    for (const Cover::Crossing& each :
         cover.crossings({feet.x(), top, feet.z()}, -up, top - flight.foot.y())) {
      // What passes overhead is not in the way.
      if (top - each.along.high > tread + character.height || top - each.along.low <= feet.y()) continue;
      feet.y() = top - each.along.low;
      carrier = each.id;
    }
    // A wall before the stairs is not a lip: the character may approach from the side.
    if (at < -flight.going() && feet.y() > flight.foot.y() + character.step) {
      path.clear();
      continue;
    }
    if (carrier && at > 0) underfoot.insert(*carrier);
    // A capsule does not drop into a gap that is narrower than its foot.
    const size_t bridged = std::min(path.size(), static_cast<size_t>(character.radius / stride));
    double from = path.empty() ? flight.foot.y() : -infinity;
    for (const Vec3& earlier : std::span(path).last(bridged)) from = std::max(from, earlier.y());
    if (feet.y() - from > climb.lip) std::tie(climb.lip, climb.lip_place) = std::pair(feet.y() - from, feet);
    path.push_back(feet);
    climb.top = std::max(climb.top, feet.y() - flight.foot.y());
  }
  // A slope rises over several strides in a row. A step's riser rises in just one.
  for (size_t first = 0, end = 1; end < path.size(); ++end) {
    const double angle = degrees(std::atan2(path[end].y() - path[end - 1].y(), stride));
    if (angle <= character.slope + 0.5) first = end;
    if (end - first < 4 || path[end].y() - path[first].y() <= character.step || climb.slope > 0) continue;
    climb.slope = degrees(
        std::atan2(path[end].y() - path[first + 1].y(), stride * static_cast<double>(end - first - 1)));
    climb.slope_place = path[end];
  }
  climb.underfoot.assign(underfoot.begin(), underfoot.end());
  return climb;
}

}  // namespace hullcheck
