#include "rules/wrapping_harm.h"

#include "geometry/art_measures.h"

namespace hullcheck {
namespace {

// The share of the surface that faces along the prop's own axes.
double square_share(const Art& art) {
  double square = 0;
  for (const Triangle& triangle : art.mesh().triangles) {
    const Vec3 face = area_vector(art.mesh().corners(triangle));
    if ((art.frame().axes.transpose() * face).cwiseAbs().maxCoeff() > std::cos(radians(3)) * face.norm())
      square += face.norm();
  }
  return square / surface_area(art.mesh());
}

// A gable or a pair of wings has slanted axes, but its two halves match across an upright plane.
bool is_balanced(const Art& art) {
  const std::vector<SurfaceSample> samples = sample_by_area(art.mesh(), 50);
  const double slack = 0.03 * art.frame().size.x();
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 ridge = art.frame().axes.col(axis);
    if (std::abs(ridge.dot(up)) > std::sin(radians(3))) continue;
    const Vec3 across = ridge.cross(up).normalized();
    const Interval extent = extent_along(art.mesh().points, across);
    const auto has_a_twin = [&](const SurfaceSample& sample) {
      const Vec3 twin = sample.point + (extent.low + extent.high - 2 * across.dot(sample.point)) * across;
      return art.surface().nearest(twin).value_or(SurfaceHit{infinity}).distance < slack;
    };
    if (std::ranges::all_of(samples, has_a_twin)) return true;
  }
  return false;
}

// The directions that may be the prop's up. A prop is assumed to be upright as it stands in the file. The
// exception is a portable, square-built prop that lies askew: it has been tipped over, so any side may be its
// top.
std::vector<Vec3> possible_tops(const Art& art) {
  constexpr double longest_carried = 3;  // m
  constexpr double mostly = 0.6;
  std::vector<Vec3> tops;
  for (int side = 0; side < 6; ++side) {
    const Vec3 direction = art.frame().axes.col(side / 2) * (side % 2 == 0 ? 1 : -1);
    if (direction.dot(up) > std::cos(radians(3))) return {direction};
    tops.push_back(direction);
  }
  constexpr double thickest_sheet = 0.25;  // m
  if (art.frame().size.x() > longest_carried || art.frame().size.z() < thickest_sheet ||
      square_share(art) < mostly || is_balanced(art))
    return {up};
  std::ranges::stable_sort(tops, std::greater{}, [](const Vec3& top) { return top.dot(up); });
  return tops;
}

// The art's extent along `top`, from its base to its highest point.
Interval rise_of(const Art& art, const Vec3& top) { return extent_along(art.mesh().points, top); }

// On how many of its four sides a point on a level surface has a wall.
ptrdiff_t walls_round(const Art& art, const Vec3& point, const Vec3& top) {
  constexpr double wall_height = 0.05;  // m
  const Mat3 axes = axes_from(top, art.frame().axes.col(0) + art.frame().axes.col(1) / 1000);
  const std::array<Vec3, 4> sides{axes.col(1), -axes.col(1), axes.col(2), -axes.col(2)};
  return std::ranges::count_if(sides, [&](const Vec3& side) {
    return !art.surface().hits(point + wall_height * top, side, art.frame().size.x()).empty();
  });
}

// The foot of a lamp or a stand is level and low like the floor of a crate, but has no walls round it.
bool is_on_a_foot(const Art& art, const Vec3& point, const Vec3& top, const Interval& rise) {
  constexpr double low = 0.12;  // Of the prop's height.
  return top.dot(point) - rise.low <= low * rise.length() && walls_round(art, point, top) < 2;
}

// Rules out a pedestal. Its top is buried too, but the statue takes the middle, and nothing is set there.
bool is_open_in_the_middle(const Art& art, const BuriedSurface& surface) {
  Vec3 middle = Vec3::Zero();
  for (const Vec3& point : surface.points) middle += point / surface.points.size();
  const auto off_middle = [&](const Vec3& point) { return surface.facing.cross(point - middle).norm(); };
  constexpr double central = 0.25;  // Of the side of a square as large as the prop's footprint.
  return off_middle(std::ranges::min(surface.points, {}, off_middle)) <
         central * std::sqrt(side_area(art.frame(), surface.facing));
}

// A lamp or a radio narrows to a stem or an aerial, where furniture has a back, sides or a top.
bool narrows_to_a_stem(const Art& art, const Vec3& top) {
  constexpr double upper_part = 0.25;  // Of its height.
  constexpr double slender = 0.5;      // Of the side of a square as large as the footprint.
  const Interval rise = rise_of(art, top);
  const Mat3 axes = axes_from(top, art.frame().axes.col(0) + art.frame().axes.col(1) / 1000);
  Bounds upper;
  for (const Vec3& point : art.mesh().points) {
    if (top.dot(point) >= rise.high - upper_part * rise.length())
      upper.extend(Vec3(axes.transpose() * point));
  }
  // Something small that stands on a desk is as slender, but not as tall.
  const double side = std::sqrt(side_area(art.frame(), top));
  return upper.sizes().tail<2>().maxCoeff() < slender * side && rise.length() > side;
}

// Stairs get a ramp so that characters glide up them.
bool lies_under_a_ramp(const Solid& solid, const BuriedSurface& surface) {
  constexpr double highest_step = 0.35;  // m
  constexpr Interval slope{radians(20), radians(50)};
  const auto is_a_tread = [&](const Vec3& point) {
    const double depth = line_through(solid.planes, point, surface.facing).high;
    const Plane& above = *std::ranges::max_element(
        solid.planes, {}, [&](const Plane& plane) { return plane.height(point + depth * surface.facing); });
    const double tilt = std::acos(std::clamp(above.normal.dot(surface.facing), -1.0, 1.0));
    return depth < 1.5 * highest_step && tilt > slope.low && tilt < slope.high;
  };
  // The steps rise with the ramp, whereas a seat under a sloping hull stays level. The top step may lie under
  // a level part of the hull.
  return extent_along(surface.points, surface.facing).length() > 1.5 * highest_step &&
         std::ranges::count_if(surface.points, is_a_tread) > 0.5 * surface.points.size();
}

// The shorter side of the prop's footprint.
double breadth_of(const Art& art, const Vec3& top) {
  const Box& frame = art.frame();
  return std::abs(frame.axes.col(2).dot(top)) > 0.7 ? frame.size.y() : frame.size.z();
}

// The table top must lie in the upper `upper_part` of the prop's height. It need not be the highest point,
// because things may stand on a desk.
bool is_a_table(const Art& art, const Vec3& top, double upper_part = 0.5) {
  constexpr Interval table_height{0.3, 1.3};  // m
  constexpr double narrowest_table = 0.45;    // m
  constexpr double least_share = 0.5;         // Of the footprint; this much must be level.
  const Interval rise = rise_of(art, top);
  if (rise.length() < table_height.low || rise.length() > table_height.high ||
      breadth_of(art, top) < narrowest_table)
    return false;
  double area = 0;
  for (const Triangle& triangle : art.mesh().triangles) {
    const Corners corners = art.mesh().corners(triangle);
    const Vec3 face = area_vector(corners);
    const bool is_high = top.dot(corners[0]) > rise.high - upper_part * rise.length();
    if (is_high && face.dot(top) > std::cos(radians(3)) * face.norm()) area += face.norm();
  }
  return area > least_share * side_area(art.frame(), top);
}

}  // namespace

double side_area(const Box& frame, const Vec3& facing) {
  Eigen::Index axis = 0;
  (frame.axes.transpose() * facing).cwiseAbs().maxCoeff(&axis);
  return frame.size[(axis + 1) % 3] * frame.size[(axis + 2) % 3];
}

std::optional<BuriedSurface> buried_seat(const Art& art, const Solid& solid, double least_area) {
  // A share of the footprint. A smaller surface is only a ledge. A shaped hull bridges more on purpose, so
  // its threshold is higher.
  const double least_share = solid.surface.points.size() <= 8 ? 0.2 : 0.3;
  constexpr double highest_reach = 2.2;        // m above the base; half the height on giant furniture
  constexpr double hand = 0.06;                // m; half the width of the smallest thing that is set down
  constexpr double unevenness = 0.025;         // m; of a cushion
  constexpr double smallest_furniture = 0.45;  // m
  constexpr double lowest_furniture = 0.15;    // m; a box on a book or a tool is only padding
  constexpr double wall_proportion = 12;       // Height over breadth. What is level on a wall is a ledge.
  constexpr double post_proportion = 5.5;      // Height over the side of a square as large as the footprint.
  if (art.frame().size.x() < smallest_furniture) return std::nullopt;
  // Hand-placed collision is often nearly this loose, and looser on a larger prop.
  const double least_depth = std::clamp(0.07 * art.frame().size.x(), 0.12, 0.45);  // m
  for (const Vec3& top : possible_tops(art)) {
    const Interval rise = rise_of(art, top);
    const double breadth = breadth_of(art, top);
    // A fence or a piece of wall is tall and narrow. So is a row of shelves, but their area is several times
    // the footprint.
    const bool is_fence_like = rise.length() > 4 * breadth;
    if (rise.length() < lowest_furniture || rise.length() > wall_proportion * breadth ||
        rise.length() > post_proportion * std::sqrt(side_area(art.frame(), top)))
      continue;
    const BuriedSurface whole = buried_surface(art, solid, top);
    if (whole.area <
            std::max(least_area, (is_fence_like ? 1.5 : least_share) * side_area(art.frame(), top)) ||
        whole.depth < least_depth)
      continue;
    const auto is_within_reach = [&](const Vec3& point) {
      return top.dot(point) - rise.low <= std::max(highest_reach, rise.length() / 2);
    };
    // A fence's rail is level too, so a narrow prop needs room for a hand. A prop as deep as a shelf needs
    // less, because its shelves may be cluttered or narrow.
    constexpr double shelf_depth = 0.3;  // m
    constexpr double least_room = 0.02;  // Of the height; this rules out the battens of a tall gate.
    const double room =
        std::max(breadth_of(art, top) < shelf_depth ? hand : hand / 3, least_room * rise.length());
    const auto is_usable = [&](const Vec3& point) {
      return is_within_reach(point) && is_level_round(art, point, top, room, unevenness) &&
             !is_on_a_foot(art, point, top, rise);
    };
    // Points near the surface's edges fail `is_usable`, and on a narrow shelf that is over half of them.
    constexpr double least_usable = 0.3;
    if (std::ranges::count_if(whole.points, is_usable) > least_usable * whole.points.size() &&
        is_open_in_the_middle(art, whole) && !narrows_to_a_stem(art, top) && !lies_under_a_ramp(solid, whole))
      return whole;
  }
  return std::nullopt;
}

bool is_tucked_away(const Art& art, const BuriedSurface& surface) {
  const auto is_true_of_most = [&](const auto& test) {
    return std::ranges::count_if(surface.points, test) > 0.7 * surface.points.size();
  };
  constexpr double narrowest_yard = 3;  // m; a yard is also wider than its walls are high
  constexpr double deepest_dish = 0.3;  // m
  const bool is_a_yard = breadth_of(art, surface.facing) > std::max(narrowest_yard, 2 * surface.depth) &&
                         surface.depth > deepest_dish;
  const auto is_walled_in = [&](const Vec3& point) { return walls_round(art, point, surface.facing) == 4; };
  if (!is_a_yard && is_true_of_most(is_walled_in)) return true;

  constexpr double several_shelves = 1.3;  // Times the footprint.
  constexpr double lowest_ceiling = 2;     // m; under anything higher, the surface is a room's floor
  const auto is_under_a_top = [&](const Vec3& point) {
    return !art.surface().hits(point + 0.01 * surface.facing, surface.facing, lowest_ceiling).empty();
  };
  return surface.area < several_shelves * side_area(art.frame(), surface.facing) &&
         is_true_of_most(is_under_a_top);
}

bool is_a_window_frame(const Art& art, const Vec3& middle, const Vec3& along, const Vec3& top) {
  constexpr double lowest_rail = 0.1;  // m; a threshold is lower
  constexpr double deepest_frame = 1;  // m
  const double above_the_base = top.dot(middle) - rise_of(art, top).low;
  return extent_along(art.mesh().points, along).length() < deepest_frame && above_the_base > lowest_rail &&
         !art.surface().hits(middle, -top, above_the_base - lowest_rail).empty();
}

std::optional<Way> sealed_way(const Art& art, const Solid& solid) {
  constexpr WaySize doorway{.width = 0.6, .height = 1.7};       // m; the least that a game's character passes
  constexpr WaySize under_table{.width = 0.5, .height = 0.55};  // m; a chair's seat, or a crouching character
  for (const Vec3& top : possible_tops(art)) {
    // A passage runs along the prop's own axes, so one of them must be upright.
    if ((art.frame().axes.transpose() * top).cwiseAbs().maxCoeff() < std::cos(radians(10))) continue;
    constexpr double slot_proportion = 6;  // Height over width, as between the cables of a hanging lamp.
    if (std::optional<Way> way = closed_way(art, solid, top, doorway);
        way && way->size.height < slot_proportion * way->size.width &&
        !is_a_window_frame(art, way->opening.centre, way->opening.direction, top))
      return way;
    if (std::optional<Way> way =
            is_a_table(art, top) ? closed_way(art, solid, top, under_table) : std::nullopt)
      return way;
  }
  return std::nullopt;
}

std::optional<BuriedSurface> buried_underside(const Art& art, const Solid& solid) {
  constexpr double least_share = 0.4;  // Of the footprint.
  constexpr double least_room = 0.2;   // m; enough for a box or a foot
  constexpr double bare_top = 0.05;    // Of the height. A vehicle has room beneath it too, but no such top.
  for (const Vec3& top : possible_tops(art)) {
    constexpr double stool_proportion = 1.5;  // Height over breadth. Nothing is kept under a stool.
    if (!is_a_table(art, top, bare_top) ||
        rise_of(art, top).length() > stool_proportion * breadth_of(art, top))
      continue;
    const BuriedSurface underside = buried_surface(art, solid, -top);
    // The base of a block has nothing beside it to stand on, however far its collider reaches below it.
    const bool is_raised = extent_along(underside.points, top).high > rise_of(art, top).low + least_room;
    if (underside.area > least_share * side_area(art.frame(), top) && underside.depth > least_room &&
        is_raised)
      return underside;
  }
  return std::nullopt;
}

}  // namespace hullcheck
