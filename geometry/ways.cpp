#include "geometry/ways.h"

#include <map>

#include "geometry/mismatch.h"
#include "geometry/probes.h"

namespace hullcheck {
namespace {

std::optional<Doorway> doorway_under(const Art& art, const Vec3& lintel, const Vec3& along,
                                     const Character& character) {
  constexpr double widest = 4;     // m
  constexpr double deepest = 2;    // m; anything longer is a room
  constexpr double stride = 0.05;  // m
  const std::optional<double> floor = floor_under(art, lintel - stride * up);
  if (!floor || lintel.y() - *floor < character.height) return std::nullopt;
  const Vec3 across = along.cross(up);
  const Vec3 waist = character.height / 2 * up;
  Vec3 sill(lintel.x(), *floor, lintel.z());
  const std::optional<Interval> room = room_across(art, sill + waist, across, widest);
  if (!room || room->length() < 2 * (character.radius + stride) || room->length() > widest)
    return std::nullopt;
  sill += room->middle() * across;

  Interval through{0, 0};
  const auto is_between_jambs = [&](double at) {
    return !is_clear(art, sill + waist + at * along - (room->length() / 2 + stride) * across, across,
                     room->length() + 2 * stride);
  };
  while (through.length() <= deepest && is_between_jambs(through.high + stride)) through.high += stride;
  while (through.length() <= deepest && is_between_jambs(through.low - stride)) through.low -= stride;
  sill += through.middle() * along;
  const double reach = through.length() / 2 + 2 * character.radius;
  const auto has_floor = [&](double at) {
    return std::abs(floor_under(art, sill + waist + at * along).value_or(infinity) - *floor) <=
           character.step;
  };
  if (through.length() > deepest || !has_floor(reach) || !has_floor(-reach)) return std::nullopt;
  // It is not a doorway if a door, a grille or a rail crosses it.
  for (int column = -2; column <= 2; ++column) {
    for (double height = character.step; height < character.height; height += 0.12) {
      if (!is_clear(art, sill + 0.45 * column * character.radius * across + height * up - reach * along,
                    along, 2 * reach))
        return std::nullopt;
    }
  }
  const double height =
      first_front(art, sill + waist, up, infinity).value_or(SurfaceHit{.point = lintel}).point.y() - *floor;
  // Height over width. Anything slimmer is a slot, as between a lamp's cables.
  constexpr double slot_proportion = 6;
  if (height < character.height + 2 * stride || height > slot_proportion * room->length())
    return std::nullopt;
  return Doorway{sill, along, room->length(), height, through.length() + stride};
}

// Horizontal triangles that face up, keyed by their height above the art's base in whole centimetres.
std::map<int64_t, std::vector<Corners>> levels_of(const Art& art) {
  std::map<int64_t, std::vector<Corners>> levels;
  for (const Triangle& triangle : art.mesh().triangles) {
    const Corners corners = art.mesh().corners(triangle);
    constexpr double smallest = 0.005;  // m²
    if (const Vec3 face = area_vector(corners);
        face.y() > smallest && face.y() > std::cos(radians(3)) * face.norm())
      levels[std::lround(100 * (corners[0].y() - art.bounds().min().y()))].push_back(corners);
  }
  return levels;
}

Vec3 middle_of(const Corners& corners) { return (corners[0] + corners[1] + corners[2]) / 3; }

constexpr Interval stair_rise{0.08, 0.35};  // m
constexpr Interval stair_going{0.15, 0.6};  // m

// Whether other art stands on this point of a level face.
bool is_hidden(const Art& art, const Vec3& point) {
  const std::vector<SurfaceHit> hits = art.surface().hits(point - 0.01 * up, up, infinity);
  const auto above = std::ranges::find_if(hits, [](const SurfaceHit& hit) { return hit.distance > 0.02; });
  return above != hits.begin() && above != hits.end() && above->normal.y() > 0;
}

// The edge of the next step up from a point on a tread.
std::optional<Vec3> next_edge(const Art& art, const Vec3& tread, const Vec3& along,
                              const Character& character) {
  constexpr double stride = 0.02;  // m
  for (double ahead = stride; ahead <= stair_going.high; ahead += stride) {
    const Vec3 above = tread + ahead * along + (stair_rise.high + stride) * up;
    const std::optional<SurfaceHit> hit =
        first_front(art, above, -up, stair_rise.high - stair_rise.low + stride);
    if (!hit || !is_level(hit->normal)) continue;
    if (!is_clear(art, hit->point + stride * up + 0.1 * along, up, character.height / 2)) return std::nullopt;
    return first_front(art, hit->point - 0.005 * up - 2 * stride * along, along, 2 * stride)
               .value_or(*hit)
               .point.cwiseProduct(Vec3(1, 0, 1)) +
           hit->point.y() * up;
  }
  return std::nullopt;
}

// How far the level art reaches on either side of the point.
Interval tread_across(const Art& art, const Vec3& point, const Vec3& across) {
  constexpr double stride = 0.05;  // m
  constexpr double widest = 10;    // m
  const auto is_tread = [&](double at) {
    const Vec3 above = point + 0.02 * up;
    return first_front(art, above + at * across, -up, 0.04) &&
           is_clear(art, above, at < 0 ? Vec3(-across) : across, std::abs(at));
  };
  Interval extent{0, 0};
  while (extent.high < widest && is_tread(extent.high + stride)) extent.high += stride;
  while (extent.low > -widest && is_tread(extent.low - stride)) extent.low -= stride;
  return {extent.low - stride / 2, extent.high + stride / 2};
}

std::optional<Flight> flight_from(const Art& art, Vec3 tread, const Vec3& along, const Character& character) {
  const std::optional<Vec3> second = next_edge(art, tread, along, character);
  if (!second) return std::nullopt;
  const Interval extent = tread_across(art, *second + 0.05 * along, along.cross(up));
  if (extent.length() < 2 * character.radius) return std::nullopt;
  tread += extent.middle() * along.cross(up);
  Flight flight{.along = along, .width = extent.length()};
  for (std::optional<Vec3> edge = next_edge(art, tread, along, character); edge;
       edge = next_edge(art, *edge, along, character)) {
    if (!flight.edges.empty() && along.dot(*edge - flight.edges.back()) < stair_going.low) break;
    flight.edges.push_back(*edge);
  }
  if (flight.edges.size() < 2) return std::nullopt;
  // The tread that we started on is the first step, unless it is the floor that the flight stands on.
  flight.foot = flight.edges.front();
  flight.foot.y() = tread.y();
  const Vec3 before = flight.foot - flight.going() * along;
  const double ground = floor_under(art, before - 0.1 * along + 0.02 * up).value_or(tread.y());
  if (const double rise = tread.y() - ground; rise > stair_rise.low && rise < stair_rise.high) {
    flight.edges.insert(flight.edges.begin(), before);
    flight.foot = before - rise * up;
  }
  return flight.edges.size() >= 3 ? std::optional(flight) : std::nullopt;
}

}  // namespace

std::array<Vec3, 2> level_axes(const Art& art) {
  Eigen::Index vertical = 0;
  if (art.frame().axes.row(1).cwiseAbs().maxCoeff(&vertical) < std::cos(radians(3)))
    return {Vec3::UnitX(), Vec3::UnitZ()};
  const Vec3 first = art.frame().axes.col(vertical == 0 ? 1 : 0).cwiseProduct(Vec3(1, 0, 1)).normalized();
  return {first, first.cross(up)};
}

std::vector<Doorway> find_doorways(const Art& art, const Character& character) {
  constexpr size_t most_tried = 100;
  std::vector<Doorway> found;
  if (art.empty() || art.bounds().sizes().y() < character.height) return found;
  std::vector<std::pair<double, Vec3>> lintels;  // Each with how far its area is from a typical lintel's.
  for (const Triangle& triangle : art.mesh().triangles) {
    const Corners corners = art.mesh().corners(triangle);
    const double under = -area_vector(corners).y();
    constexpr double smallest = 0.005;  // m²
    constexpr double usual = 0.1;       // m²
    if (under > smallest && under > 0.7 * area_vector(corners).norm() &&
        middle_of(corners).y() > art.bounds().min().y() + character.height)
      lintels.emplace_back(std::abs(std::log(under / usual)), middle_of(corners));
  }
  std::ranges::stable_sort(lintels, {}, [](const auto& lintel) { return lintel.first; });
  lintels.resize(std::min(lintels.size(), most_tried));
  for (const auto& [oddness, lintel] : lintels) {
    const auto is_over_it = [&, &point = lintel](const Doorway& way) {
      const Vec3 off = point - way.sill;
      return off.y() > 0 && off.y() < way.height + 0.5 && std::abs(off.dot(way.across())) < way.width / 2 &&
             std::abs(off.dot(way.along)) < way.depth / 2 + 0.3;
    };
    for (const Vec3& along : level_axes(art)) {
      if (std::ranges::any_of(found, is_over_it)) break;
      if (const std::optional<Doorway> way = doorway_under(art, lintel, along, character))
        found.push_back(*way);
    }
  }
  return found;
}

std::vector<Flight> find_flights(const Art& art, const Character& character) {
  constexpr size_t most_tried = 40;
  std::vector<Flight> found;
  if (art.empty() || art.bounds().sizes().y() < 3 * stair_rise.low || art.bounds().diagonal().norm() < 1)
    return found;
  const std::map<int64_t, std::vector<Corners>> levels = levels_of(art);
  // Whether two more evenly spaced levels lie above this height. This test saves the ray casts for most
  // props.
  const auto starts_a_flight = [&](int64_t height) {
    for (auto next = levels.lower_bound(height + std::lround(100 * stair_rise.low));
         next != levels.end() && next->first <= height + 100 * stair_rise.high; ++next) {
      const auto third = levels.lower_bound(2 * next->first - height - 2);
      if (third != levels.end() && third->first <= 2 * next->first - height + 2) return true;
    }
    return false;
  };
  size_t tried = 0;
  for (const auto& [height, treads] : levels) {
    for (size_t i = 0;
         i < std::min<size_t>(treads.size(), 6) && tried < most_tried && starts_a_flight(height); ++i) {
      const Vec3 tread = middle_of(treads[i * treads.size() / std::min<size_t>(treads.size(), 6)]);
      const auto is_part_of = [&](const Flight& flight) {
        const Vec3 off = tread - flight.foot;
        return off.y() > -0.02 && off.y() < flight.height() + 0.02 &&
               std::abs(off.dot(flight.along.cross(up))) < flight.width / 2 + 0.05 &&
               off.dot(flight.along) > -stair_going.high &&
               flight.along.dot(tread - flight.edges.back()) < stair_going.high;
      };
      if (std::ranges::any_of(found, is_part_of)) continue;
      ++tried;
      const std::array<Vec3, 2> axes = level_axes(art);
      for (const Vec3& along : {axes[0], axes[1], Vec3(-axes[0]), Vec3(-axes[1])}) {
        // A step may extend under the next steps, which hide its middle. So start from its exposed part.
        Vec3 open = tread;
        for (int back = 0; back < 25 && is_hidden(art, open); ++back) open -= stair_going.low * along;
        if (!first_front(art, open + 0.02 * up, -up, 0.04)) continue;
        if (std::optional<Flight> flight = flight_from(art, open, along, character))
          found.push_back(std::move(*flight));
      }
    }
  }
  return found;
}

std::vector<std::pair<Vec3, Vec3>> find_crossings(const Art& art, const Character& character) {
  constexpr double smallest_floor = 4;  // m²
  constexpr double longest = 30;        // m
  constexpr int most_lanes = 7;
  std::vector<std::pair<Vec3, Vec3>> found;
  Mesh floor;
  for (const auto& [height, triangles] : levels_of(art)) {
    Mesh level;
    for (const Corners& corners : triangles) append(level, {{corners.begin(), corners.end()}, {{0, 1, 2}}});
    // The top of a tall thing is a roof.
    if (height < 100 * character.height &&
        surface_area(level) > std::max(smallest_floor, surface_area(floor)))
      floor = std::move(level);
  }
  if (floor.points.empty()) return found;
  for (const Vec3& along : level_axes(art)) {
    const Vec3 across = along.cross(up);
    const Interval length = extent_along(floor.points, along);
    const Interval breadth = extent_along(floor.points, across);
    const int lanes = std::clamp(static_cast<int>(breadth.length() / (3 * character.radius)), 1, most_lanes);
    const auto has_room = [&](const Vec3& feet) {
      const auto is_near_art = [&](double height) {
        return art.surface().nearest(feet + height * up).value_or(SurfaceHit()).distance <
               1.5 * character.radius;
      };
      if (is_near_art(2 * character.radius) ||
          is_near_art(std::max(character.height, 3 * character.radius) - character.radius))
        return false;
      return std::ranges::all_of(
          std::array{along, across, Vec3(-along), Vec3(-across)}, [&](const Vec3& side) {
            const double reach = 1.6 * character.radius;
            return first_front(art, feet + reach * side + character.height * up, -up, character.height + 0.02)
                           .value_or(SurfaceHit())
                           .distance > character.height - 0.02 &&
                   is_clear(art, feet + character.step * up, side, reach) &&
                   is_clear(art, feet + character.height / 2 * up, side, reach);
          });
    };
    for (int lane = 0; lane < lanes; ++lane) {
      const Vec3 origin =
          (breadth.low + breadth.length() * (lane + 0.5) / lanes) * across + floor.points.front().y() * up;
      Interval best{0, 0};
      Interval run;
      for (double at = length.low; at < std::min(length.high, length.low + longest); at += character.radius) {
        has_room(origin + at * along) ? run.extend(at) : void(run = {});
        if (run.length() > best.length()) best = run;
      }
      if (best.length() >= 1) found.emplace_back(origin + best.low * along, origin + best.high * along);
    }
  }
  return found;
}

}  // namespace hullcheck
