#include "geometry/passage/holes.h"

#include "geometry/probes.h"
#include "geometry/ways.h"

namespace hullcheck {
namespace {

constexpr Interval hole_width{0.1, 4};  // m
constexpr double deepest_hole = 2;      // m; anything longer is a room

// Points just under downward faces, starting with the faces whose area is closest to a typical lintel's.
std::vector<Vec3> points_under(const Mesh& mesh) {
  constexpr size_t most_points = 500;
  constexpr size_t most_for_one_face = 40;
  constexpr double smallest_face = 2e-4;  // m²
  constexpr double usual_face = 0.1;      // m²
  constexpr double spacing = 0.1;         // m; only a short stretch of a long lintel may be over the hole
  const double ground = bounds_of(mesh.points).min().y();
  std::vector<std::pair<double, Corners>> faces;
  for (const Triangle& triangle : mesh.triangles) {
    const Corners corners = mesh.corners(triangle);
    const Vec3 area = area_vector(corners);
    if (-area.y() > smallest_face && -area.y() > 0.7 * area.norm()) {
      const bool is_on_the_ground = corners[0].y() < ground + 0.01;
      faces.emplace_back(std::abs(std::log(-area.y() / usual_face)) + (is_on_the_ground ? 100 : 0), corners);
    }
  }
  std::ranges::stable_sort(faces, {}, [](const auto& face) { return face.first; });
  std::vector<Vec3> points;
  for (auto& [oddness, corners] : faces) {
    if (points.size() >= most_points) break;
    // The points lie on the line from the sharpest corner to the middle of the shortest side.
    while ((corners[1] - corners[2]).norm() >
           std::min((corners[0] - corners[1]).norm(), (corners[0] - corners[2]).norm()))
      std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    const Vec3 line = (corners[1] + corners[2]) / 2 - corners[0];
    const size_t count = std::min(1 + static_cast<size_t>(line.norm() / spacing), most_for_one_face);
    for (size_t i = 0; i < count; ++i) points.emplace_back(corners[0] + line * (i + 0.5) / count - 0.01 * up);
  }
  return points;
}

// How far the jambs reach in front of the point and behind it.
Interval extent_of_jambs(const Art& wall, const Vec3& middle, const Vec3& along, double width) {
  constexpr double stride = 0.05;  // m
  const Vec3 across = along.cross(up);
  const auto is_between_jambs = [&](double at) {
    const Vec3 point = middle + at * along;
    return !is_clear(wall, point, across, width / 2 + stride) &&
           !is_clear(wall, point, -across, width / 2 + stride);
  };
  Interval extent{0, 0};
  while (extent.length() <= deepest_hole && is_between_jambs(extent.high + stride)) extent.high += stride;
  while (extent.length() <= deepest_hole && is_between_jambs(extent.low - stride)) extent.low -= stride;
  return {extent.low - stride / 2, extent.high + stride / 2};
}

// False if a door, a pane, a grille or the back of a niche closes the hole.
bool is_open(const Art& wall, const Hole& hole) {
  constexpr double beyond = 0.3;  // m; on each side
  const Box space = hole.space();
  const double reach = hole.depth / 2 + beyond;
  for (const double height : {-0.6, -0.3, 0.0, 0.3, 0.6}) {
    for (const double side : {-0.5, 0.0, 0.5}) {
      if (!is_clear(wall, space.at({0, height, side}) - reach * space.axes.col(0), space.axes.col(0),
                    2 * reach))
        return false;
    }
  }
  return true;
}

std::optional<Hole> hole_under(const Art& wall, const Vec3& point, const Vec3& along) {
  constexpr double waist = 0.9;  // m; an arch narrows above this
  const std::optional<double> floor = floor_under(wall, point);
  if (!floor || point.y() - *floor < hole_width.low) return std::nullopt;
  const Vec3 across = along.cross(up);
  Vec3 middle(point.x(), *floor + std::min(waist, (point.y() - *floor) / 2), point.z());
  const std::optional<Interval> room = room_across(wall, middle, across, hole_width.high);
  if (!room || room->length() < hole_width.low || room->length() > hole_width.high) return std::nullopt;
  middle += room->middle() * across;
  const Interval jambs = extent_of_jambs(wall, middle, along, room->length());
  if (jambs.length() > deepest_hole) return std::nullopt;

  const double top = first_front(wall, middle, up, infinity).value_or(SurfaceHit{.point = point}).point.y();
  const double bottom = floor_under(wall, middle).value_or(*floor);
  middle += jambs.middle() * along;
  const auto floor_at = [&](double side) {
    constexpr double pace = 0.4;  // m
    return floor_under(wall, middle + side * (jambs.length() / 2 + pace) * along).value_or(bottom);
  };
  const Hole hole{
      Transform(axes_from(along, up).transpose()) * Eigen::Translation3d(-middle.x(), -bottom, -middle.z()),
      room->length(), top - bottom, jambs.length(),
      std::max(bottom - std::max(floor_at(-1), floor_at(1)), 0.0)};
  return is_open(wall, hole) ? std::optional(hole) : std::nullopt;
}

}  // namespace

bool Hole::is_doorway() const {
  constexpr double narrowest = 0.35;    // m
  constexpr double lowest = 1.5;        // m
  constexpr double highest_sill = 0.4;  // m
  return width >= narrowest && height >= lowest && drop <= highest_sill;
}

Box Hole::space() const {
  const Transform to_world = to_local.inverse(Eigen::Isometry);
  return {to_world * (height / 2 * up), to_world.linear(), {depth, height, width}};
}

std::vector<Hole> find_holes(const Art& wall, const Art& lintel) {
  std::vector<Hole> found;
  for (const Vec3& point : points_under(lintel.mesh())) {
    const auto holds_it = [&](const Hole& hole) {
      constexpr double slack = 0.3;  // m; a frame has trim, and an arch rises above its first point
      const Vec3 local = hole.to_local * point;
      return std::abs(local.x()) < hole.depth / 2 + slack && local.y() > 0 &&
             local.y() < hole.height + slack && std::abs(local.z()) < hole.width / 2;
    };
    for (const Vec3& along : level_axes(lintel)) {
      if (std::ranges::any_of(found, holds_it)) break;
      if (const std::optional<Hole> hole = hole_under(wall, point, along)) found.push_back(*hole);
    }
  }
  return found;
}

}  // namespace hullcheck
