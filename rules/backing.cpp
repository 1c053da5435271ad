#include "rules/backing.h"

#include "geometry/art_measures.h"
#include "geometry/width.h"
#include "rules/twins.h"

namespace hullcheck {

bool is_thinner_than(const Collider& collider, double thickness) {
  if (!collider.blocks() || collider.shape.kind == ShapeKind::mesh || collider.solid() == nullptr)
    return false;
  return width_at_least(*collider.solid()) < thickness &&
         thickness_of(collider.shape, collider.cooked) < thickness;
}

std::vector<Thin> thin_colliders(const Body& body, double thickness, const RuleSettings& settings) {
  const auto is_thin = [&](const Collider& collider) { return is_thinner_than(collider, thickness); };
  std::vector<Thin> found;
  if (std::ranges::none_of(body.colliders, is_thin)) return found;  // Cheaper than looking for twins.
  for (std::vector<size_t>& twins : twin_sets(body, settings)) {
    const Collider& collider = body.colliders[twins.front()];
    if (is_thin(collider)) found.push_back({std::move(twins), collider, thinnest_box(*collider.solid())});
  }
  return found;
}

bool is_backed(const Body& body, const std::vector<size_t>& twins, const Box& box, double thickness) {
  constexpr double touching = 0.003;  // m; colliders placed by eye leave such gaps, and nothing fits in one
  const Collider& thin = body.colliders[twins.front()];
  Solids others;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& other = body.colliders[i];
    if (other.solid() == nullptr || !interchangeable(thin, other) || std::ranges::count(twins, i) > 0)
      continue;
    if (other.cooked.bounds.intersects(padded(thin.cooked.bounds, thickness)))
      others.push_back(other.solid());
  }
  if (others.empty()) return false;

  const auto is_thick_at = [&](const Vec3& point) {
    std::vector<Interval> stretches;
    for (const Solid* other : others)
      stretches.push_back(line_through(other->planes, point, box.axes.col(0)));
    Interval joined = line_through(thin.solid()->planes, point, box.axes.col(0));
    const auto joins = [&](const Interval& stretch) {
      return !stretch.empty() && shared_length(stretch, joined) >= -touching;
    };
    for (auto next = std::ranges::find_if(stretches, joins); next != stretches.end();
         next = std::ranges::find_if(stretches, joins)) {
      joined.extend(next->low);
      joined.extend(next->high);
      stretches.erase(next);
    }
    return joined.length() >= thickness;
  };
  const std::vector<Vec3> points = points_across(*thin.solid(), box);
  return 2 * static_cast<size_t>(std::ranges::count_if(points, is_thick_at)) > points.size();
}

}  // namespace hullcheck
