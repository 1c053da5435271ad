#include "rules/overhang.h"

#include "geometry/clipping.h"

namespace hullcheck {
namespace {

constexpr double flush = 0.01;    // m; art this near a collider's side counts as inside
constexpr double thin_art = 0.1;  // m

std::vector<Plane> sides_of(const Box& box, double margin) {
  std::vector<Plane> planes;
  for (int side = 0; side < 6; ++side) {
    const Vec3 normal = box.axes.col(side / 2) * (side % 2 == 0 ? 1 : -1);
    planes.push_back({normal, normal.dot(box.centre) + box.size[side / 2] / 2 + margin});
  }
  return planes;
}

// A ramp starts well before the step that it climbs.
bool has_a_ramp(const Solid& solid, const Vec3& side) {
  return std::ranges::any_of(solid.planes, [&](const Plane& plane) {
    return plane.normal.y() > std::cos(radians(55)) && plane.normal.y() < std::cos(radians(8)) &&
           plane.normal.dot(side) > 0.1 && solid.planes.size() <= 8;
  });
}

bool stands_out(double gap, double art_size, double own_size, const RuleSettings& settings) {
  constexpr double far = 0.5;         // m
  constexpr double thick_slab = 0.6;  // m; a thin wall may get a slab this thick to stop tunnelling
  if (gap < settings[least_overhang] || (art_size < thin_art && own_size <= thick_slab)) return false;
  return gap >= settings[overhang_share] * art_size / (gap >= far ? 3 : 1);
}

// Whether the art rises straight from the ground, unlike a boulder or something that leans.
bool is_a_trunk(const std::vector<Vec3>& art, double ceiling, const Mat3& axes) {
  std::vector<Vec3> foot;
  std::vector<Vec3> head;
  const double ground = extent_along(art, up).low;
  for (const Vec3& point : art) {
    if (point.y() < ground + 0.1 || point.y() > ceiling - 0.1)
      (point.y() < ground + 0.1 ? foot : head).push_back(point.cwiseProduct(Vec3(1, 0, 1)));
  }
  if (foot.empty() || head.empty()) return false;
  const Vec3 low = box_around(foot, axes).size;
  const Vec3 high = box_around(head, axes).size;
  return high.norm() < 1.2 * low.norm() && high.norm() > 0.5 * low.norm();
}

// A fast test that nearly every collider passes: the art's vertices alone show that no side sticks out.
bool is_plainly_tight(const Art& art, const std::vector<Plane>& sides, const Bounds& bounds, double least) {
  std::array<bool, 6> is_reached{};
  for (const Vec3& point : art.mesh().points) {
    if (!bounds.contains(point) ||
        std::ranges::any_of(sides, [&](const Plane& side) { return side.height(point) > 0; }))
      continue;
    for (size_t side = 0; side < is_reached.size(); ++side)
      is_reached.at(side) |= sides[side].height(point) > -least || sides[side].normal.y() < -0.7;
    if (std::ranges::count(is_reached, false) == 0) return true;
  }
  return false;
}

}  // namespace

Overhang overhang_of(const Body& body, const Cover& cover, const Cover::Part& part,
                     const RuleSettings& settings) {
  const Art& art = *body.art;
  const Solid& solid = *part.solid;
  const std::optional<Box> own_box = as_box(solid);
  Overhang found{own_box ? *own_box : box_around(solid.surface.points, art.frame().axes)};
  const std::vector<Plane> sides = sides_of(found.box, flush);
  const Bounds bounds = padded(bounds_of(box_mesh(found.box).points), 2 * flush);
  // A crown or a roof may be as wide as the collider, while the trunk that people walk past is not.
  constexpr double in_reach = 2;  // m
  const double ceiling = std::max(solid.bounds.min().y(), art.bounds().min().y()) + in_reach;
  const Vec3 extent = solid.bounds.sizes();
  found.is_cut_short = solid.bounds.max().y() > ceiling + in_reach / 2 &&
                       solid.bounds.min().y() < art.bounds().min().y() + in_reach / 2 &&
                       extent.y() > std::min(extent.x(), extent.z()) &&
                       extent.y() > 0.7 * std::max(extent.x(), extent.z());
  std::vector<Plane> low_sides = sides;
  if (found.is_cut_short) low_sides.push_back({up, ceiling});
  if (!found.is_cut_short && is_plainly_tight(art, sides, bounds, settings[least_overhang])) return found;

  const std::vector<Vec3> whole = art_inside(art, sides, bounds);
  found.art = found.is_cut_short ? art_inside(art, low_sides, bounds) : whole;
  found.is_cut_short = found.is_cut_short && is_a_trunk(found.art, ceiling, found.box.axes);
  if (!found.is_cut_short) found.art = whole;
  found.top = extent_along(whole, up).high;
  const auto is_held_by_another = [&](const Vec3& point) {
    return std::ranges::any_of(cover.parts(), [&](const Cover::Part& other) {
      return &other != &part && other.solid != nullptr && contains(*other.solid, point, 2 * flush);
    });
  };
  found.is_left_over = cover.parts().size() > 1 && std::ranges::all_of(whole, is_held_by_another);
  // A tread's corners may all lie in the walls beside it.
  if (found.is_left_over)
    found.is_left_over = std::ranges::all_of(sample_by_area(part_inside(art.mesh(), sides), 50),
                                             is_held_by_another, &SurfaceSample::point);
  if (found.is_left_over) {
    const auto is_a_ramp = [&](const Plane& side) { return has_a_ramp(solid, side.normal); };
    for (const Vec3& corner : coarsened(solid, 16).surface.points) {
      const double gap = corner.y() < art.bounds().min().y() - flush ? 0 : gap_to_art(art, corner);
      if (gap < 1.5 * settings[least_overhang] || gap <= found.gap || std::ranges::any_of(sides, is_a_ramp))
        continue;
      found.gap = gap;
      found.side = (corner - art.surface().nearest(corner).value_or(SurfaceHit()).point).normalized();
    }
    if (found.side) found.own = extent_along(solid.surface.points, *found.side);
    return found;
  }
  const std::vector<Vec3> low_corners =
      found.is_cut_short ? corners_of(clipped(polyhedron_of(solid), {up, ceiling})) : solid.surface.points;
  for (const Plane& side : sides) {
    // Nobody sees how far collision reaches into the ground.
    const bool is_vertical = std::abs(side.normal.y()) > 0.7;
    if ((is_vertical && side.normal.y() < 0) || has_a_ramp(solid, side.normal)) continue;
    const Interval own = extent_along(is_vertical ? solid.surface.points : low_corners, side.normal);
    const Interval drawn = extent_along(is_vertical ? whole : found.art, side.normal);
    const double gap = drawn.empty() ? gap_to_art(art, solid.centre) : own.high - drawn.high;
    // A slab that starts at a thin wall may be as thick as it likes behind it.
    const bool is_backing =
        !drawn.empty() && drawn.length() < thin_art && drawn.low - own.low < settings[least_overhang];
    if (is_backing || !stands_out(gap, drawn.length(), own.length(), settings) || gap <= found.gap) continue;
    found.side = side.normal;
    found.gap = gap;
    found.own = own;
    found.art_size = drawn.length();
  }
  return found;
}

}  // namespace hullcheck
