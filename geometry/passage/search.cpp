#include "geometry/passage/search.h"

#include "geometry/passage/hooking.h"

namespace hullcheck {
namespace {

// A route with this much room is not worth improving on.
constexpr double ample_clearance = 0.05;  // m

void keep_better(WayThrough& best, WayThrough other) {
  constexpr double noticeable = 1e-4;  // m; so that rounding does not decide between two like routes
  if (best.route.legs.empty() || other.clearance() > best.clearance() + noticeable) best = std::move(other);
}

// The rotation that points one of the prop's axes through the wall, and keeps the prop as upright as
// possible.
Mat3 leading_with(const Mat3& axes, int axis) {
  const Vec3 first = axes.col((axis + 1) % 3);
  const Vec3 second = axes.col((axis + 2) % 3);
  const Vec3 upper = std::abs(first.y()) >= std::abs(second.y()) ? first : second;
  return axes_from(axes.col(axis), upper.y() < 0 ? Vec3(-upper) : upper).transpose();
}

WayThrough straight_way(const Wireframe& prop, const Mat3& turn, const Aperture& aperture) {
  constexpr double run_up = 0.1;  // m
  Section whole;
  Interval length;
  for (const Vec3& point : prop.points) {
    const Vec3 held = turn * point;
    whole.extend(held);
    length.extend(held.x());
  }
  const double beyond = aperture.through.length() / 2 + run_up;
  return {{Manner::straight, {{turn, -length.high - beyond, -length.low + beyond}}},
          aperture,
          width_needed(whole, whole.height.low, aperture)};
}

WayThrough square_on(const Load& load, std::span<const Aperture> apertures) {
  WayThrough best;
  for (const double roll : {0.0, 90.0}) {
    // People keep a prop upright if they can, so leading with its vertical axis is tried last.
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, {}, [&](int axis) { return std::abs(load.axes()(1, axis)) > 0.7; });
    for (const int axis : order) {
      const Mat3 turn = rotation_about(Vec3::UnitX(), radians(roll)) * leading_with(load.axes(), axis);
      for (const Aperture& aperture : apertures)
        keep_better(best, straight_way(load.wireframe(), turn, aperture));
      if (best.clearance() >= ample_clearance) return best;
    }
  }
  return best;
}

// Finds the roll about X that needs the least width. A flat prop can then pass along the aperture's diagonal.
WayThrough rolled(const Load& load, int axis, const Aperture& aperture) {
  const Mat3 leading = leading_with(load.axes(), axis);
  WayThrough best;
  double best_roll = 0;
  const auto try_rolls = [&](double from, double step, int count) {
    for (int i = 0; i <= count; ++i) {
      const double roll = from + step * i;
      WayThrough next =
          straight_way(load.wireframe(), rotation_about(Vec3::UnitX(), radians(roll)) * leading, aperture);
      if (!best.route.legs.empty() && next.width >= best.width) continue;
      best = std::move(next);
      best_roll = roll;
    }
  };
  try_rolls(-90, 1, 180);
  try_rolls(best_roll - 1, 0.04, 50);
  return best;
}

// The prop turns about one of its own axes, or about a line between two of them.
std::vector<Hold> holds_for(const Mat3& axes) {
  constexpr int leans = 12;  // In half a turn.
  std::vector<Hold> holds;
  for (int axis = 0; axis < 3; ++axis) {
    for (int lean = 0; lean < leans; ++lean) {
      const Mat3 attitude =
          rotation_about(Vec3::UnitX(), radians(180.0 * lean / leans)) * leading_with(axes, axis);
      holds.push_back({attitude, Manner::hooked_round_a_jamb});
      holds.push_back({attitude, Manner::tipped_under_the_lintel});
    }
  }
  return holds;
}

// Tries every hold on a coarse grid, and the best few on a fine grid. The resulting routes are measured with
// the full wireframe.
WayThrough turning(const Load& load, const Aperture& aperture) {
  constexpr Resolution coarse{48, 40};
  constexpr Resolution fine{240, 160};
  constexpr size_t most_refined = 4;
  const Wireframe& rough = load.rough_wireframe();
  std::vector<std::pair<double, Hold>> ranked;
  for (const Hold& hold : holds_for(load.axes()))
    ranked.emplace_back(narrowest_turning_width(rough, hold, aperture, coarse), hold);
  std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });

  WayThrough best;
  for (size_t i = 0; i < most_refined && ranked[i].first < infinity && !best.fits(); ++i) {
    const PropRoute route = narrowest_turning_route(rough, ranked[i].second, aperture, fine);
    keep_better(best, way_by(route, load.wireframe(), {&aperture, 1}));
  }
  return best;
}

}  // namespace

Load::Load(Mesh mesh, Mat3 own_axes) : mesh_(std::move(mesh)), axes_(std::move(own_axes)) {
  constexpr size_t most_edges = 12'000;
  wireframe_ = wireframe_of(mesh_, most_edges);
}

const Wireframe& Load::rough_wireframe() const {
  constexpr size_t most_edges = 600;
  if (!rough_) rough_ = wireframe_of(mesh_, most_edges);
  return *rough_;
}

WayThrough way_by(const PropRoute& route, const Wireframe& prop, std::span<const Aperture> apertures) {
  WayThrough best;
  for (const Aperture& aperture : apertures)
    keep_better(best, {route, aperture, width_needed(prop, route, aperture)});
  return best;
}

WayThrough find_way_through(const Load& load, std::span<const Aperture> apertures) {
  if (apertures.empty()) return {};
  WayThrough best = square_on(load, apertures);
  if (best.fits()) return best;
  // The narrowest roll touches the floor and the lintel, so a roll with spare headroom is tried first.
  for (const double headroom : {ample_clearance, 0.0}) {
    for (const Aperture& aperture : apertures) {
      Aperture lower = aperture;
      lower.height.high -= headroom;
      for (int axis = 0; axis < 3; ++axis)
        keep_better(best, way_by(rolled(load, axis, lower).route, load.wireframe(), {&aperture, 1}));
    }
    if (best.clearance() >= ample_clearance / 5) return best;
  }
  if (!best.fits()) keep_better(best, turning(load, apertures.front()));
  return best;
}

}  // namespace hullcheck
