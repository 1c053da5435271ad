#include "geometry/split/ring.h"

#include "geometry/clipping.h"
#include "geometry/split/price.h"

namespace hullcheck::split {
namespace {

struct Hollow {
  int axis = 0;
  Vec3 centre = Vec3::Zero();
  Interval span;     // Along the axis: from its floor to its rim, or the reverse.
  double outer = 0;  // The radius beyond which nothing is wall.

  Vec3 outward(double angle) const {
    return std::cos(angle) * Vec3::Unit((axis + 1) % 3) + std::sin(angle) * Vec3::Unit((axis + 2) % 3);
  }
};

// The wall around a point, measured by rays perpendicular to the hollow's axis.
struct Wall {
  bool is_round = false;
  Vec3 middle = Vec3::Zero();
  double outer = 0;
};

Wall wall_round(const SurfaceIndex& surface, const Hollow& hollow, const Vec3& point) {
  constexpr int rays = 24;
  constexpr int strays = 2;  // This many rays may miss, through a spout or a gap between boards.
  constexpr double most_out_of_round = 1.2;  // A hexagon is within this, and a square is not.
  std::vector<double> inner;
  std::vector<double> outer;
  Bounds inside;
  for (int i = 0; i < rays; ++i) {
    const std::vector<SurfaceHit> hits =
        surface.hits(point, hollow.outward(radians(360) * (i + 0.1) / rays), infinity);
    if (hits.empty()) continue;
    inner.push_back(hits.front().distance);
    outer.push_back(hits.back().distance);
    inside.extend(hits.front().point);
  }
  if (inner.size() < rays - strays) return {.middle = point};
  std::sort(inner.begin(), inner.end());
  std::sort(outer.begin(), outer.end());
  const double out_of_round = inner[inner.size() - 1 - strays] / inner[strays];
  // Assume that the outside is as round as the inside, and that anything further out is a handle.
  return {out_of_round < most_out_of_round, inside.center(), out_of_round * outer[outer.size() / 3] + 1};
}

// A quick test on the voxel grid, so that most props need no ray casts.
bool is_walled_in(const FreeSpace& space, const Cell& cell, int axis) {
  const auto meets_art = [&](const Cell& step) {
    Cell at = cell;
    while (space.surface.holds(at) && !space.surface.test(at)) at += step;
    return space.surface.holds(at);
  };
  const Cell first = Cell::Unit((axis + 1) % 3);
  const Cell second = Cell::Unit((axis + 2) % 3);
  return space.free.test(cell) &&
         std::ranges::all_of(std::array<Cell, 4>{first, -first, second, -second}, meets_art);
}

std::optional<Hollow> hollow_at(const SurfaceIndex& surface, int axis, const Vec3& start) {
  constexpr double stride = 2;  // Cells.
  Hollow hollow{axis, start};
  hollow.centre = wall_round(surface, hollow, wall_round(surface, hollow, start).middle).middle;
  if (!wall_round(surface, hollow, hollow.centre).is_round) return std::nullopt;
  for (const double sense : {-1, 1}) {
    const Vec3 direction = sense * Vec3::Unit(axis);
    const std::vector<SurfaceHit> floor = surface.hits(hollow.centre, direction, infinity);
    // Stop just short of the floor, so that its face stays in Ring::rest.
    const double room = floor.empty() ? infinity : floor.front().distance - 0.1;
    double reach = 0;
    for (; reach < room; reach += stride) {
      const Wall wall = wall_round(surface, hollow, hollow.centre + reach * direction);
      if (!wall.is_round) break;
      hollow.outer = std::max(hollow.outer, wall.outer);
    }
    hollow.span.extend(hollow.centre[axis] + sense * std::min(reach, room));
  }
  return hollow;
}

std::optional<Hollow> find_hollow(const Mesh& mesh, const FreeSpace& space) {
  const Bounds bounds = bounds_of(mesh.points);
  std::optional<SurfaceIndex> surface;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double share : {0.5, 0.7, 0.3, 0.9, 0.1}) {
      Vec3 start = bounds.center();
      start[axis] = bounds.min()[axis] + share * bounds.sizes()[axis];
      if (!is_walled_in(space, nearest_cell(start), axis)) continue;
      if (std::optional<Hollow> hollow = hollow_at(surface ? *surface : surface.emplace(mesh), axis, start))
        return hollow;
    }
  }
  return std::nullopt;
}

// One way to divide the wall into staves. With `lead` 0 the joints lie on the prop's axes. With 0.5 the
// staves' centres do.
struct Staving {
  size_t count = 0;
  double lead = 0;
  std::vector<Patch> staves;
  double waste = 0;

  double angle(double stave) const { return radians(360) * (stave + lead) / static_cast<double>(count); }
};

Plane outer_side(const Hollow& hollow, double angle) {
  return {hollow.outward(angle), hollow.outward(angle).dot(hollow.centre) + hollow.outer};
}

Staving staved(const Mesh& wall, const Hollow& hollow, Staving staving, const BlockedSpace& waste) {
  for (size_t i = 0; i < staving.count; ++i) {
    const auto stave = static_cast<double>(i);
    const Vec3 before = hollow.outward(staving.angle(stave) - radians(90));
    const Vec3 after = hollow.outward(staving.angle(stave + 1) + radians(90));
    const Mesh part = part_inside(wall, {{before, before.dot(hollow.centre)},
                                         {after, after.dot(hollow.centre)},
                                         outer_side(hollow, staving.angle(stave + 0.5))});
    if (!part.triangles.empty())
      staving.waste += staving.staves.emplace_back(make_patch(polygons_of(part), waste)).waste;
  }
  return staving;
}

}  // namespace

std::optional<Ring> find_ring(const Mesh& mesh, const FreeSpace& space, const BlockedSpace& waste,
                              size_t most) {
  constexpr size_t fewest = 6;
  const std::optional<Hollow> hollow = most >= fewest ? find_hollow(mesh, space) : std::nullopt;
  if (!hollow) return std::nullopt;
  Region region{{Vec3::Unit(hollow->axis), hollow->span.high},
                {-Vec3::Unit(hollow->axis), -hollow->span.low}};
  const Mesh wall = part_inside(mesh, region);
  const auto price = [](const Staving& staving) {
    return staving.waste + least_piece_worth * static_cast<double>(staving.count);
  };
  Staving best{.waste = infinity};
  bool is_held_back = false;
  for (const size_t count : {6, 8, 12, 16}) {
    const double to_beat = price(best);
    for (const double lead : {0.0, 0.5}) {
      Staving staving = staved(wall, *hollow, {count, lead}, waste);
      is_held_back |= count > most && price(staving) < to_beat;
      if (count <= most && price(staving) < price(best)) best = std::move(staving);
    }
    if (price(best) == to_beat) break;
  }
  for (size_t i = 0; i < best.count; ++i)
    region.push_back(outer_side(*hollow, best.angle(static_cast<double>(i) + 0.5)));
  return Ring{std::move(best.staves), part_outside(mesh, region), is_held_back};
}

}  // namespace hullcheck::split
