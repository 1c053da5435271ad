#include "geometry/split/stairs.h"

namespace hullcheck {
namespace {

constexpr double over_a_tread = 0.01;  // m; a tread is level to within this

Flight scaled(Flight flight, double scale) {
  flight.foot *= scale;
  flight.width *= scale;
  for (Vec3& edge : flight.edges) edge *= scale;
  return flight;
}

}  // namespace

double Ramp::slope() const { return degrees(std::asin((head - toe).normalized().y())); }

Ramp ramp_over(const Flight& flight, const Character& character) {
  constexpr double stringer = 0.15;  // m
  constexpr double top_step = 1;     // m; anything longer is a landing
  const double steepest = std::tan(radians(character.slope - 1));
  const double run =
      std::max(flight.going() * static_cast<double>(flight.edges.size()), flight.height() / steepest);
  const Vec3& head = flight.edges.back();
  const Vec3 toe = head - run * flight.along - flight.height() * up;
  const Vec3 across = flight.along.cross(up);
  const Region footprint{{across, across.dot(head) + flight.width / 2 + stringer},
                         {-across, flight.width / 2 + stringer - across.dot(head)},
                         {flight.along, flight.along.dot(head) + std::max(flight.going(), top_step)}};
  const Vec3 normal = (run * up - flight.height() * flight.along).normalized();
  double highest = normal.dot(head);
  for (const Vec3& edge : flight.edges) highest = std::max(highest, normal.dot(edge));
  Region region = footprint;
  region.insert(region.end(), {{up, head.y() + over_a_tread},
                               {normal, highest + over_a_tread},
                               {-flight.along, -flight.along.dot(toe)},
                               {-up, 2 * over_a_tread - flight.foot.y()}});
  return {toe, head, footprint, region};
}

Ramp clear_of_its_surroundings(Ramp ramp, const Flight& flight, const Art& art) {
  // The treads' width is known only to a few centimetres.
  constexpr double found_within = 0.03;  // m
  const Vec3& across = ramp.footprint.front().normal;
  const Vec3 normal = across.cross(ramp.head - ramp.toe).normalized();
  const double rise = flight.height() / static_cast<double>(flight.edges.size());
  Region above = ramp.footprint;
  above.push_back({-normal, -normal.dot(ramp.head) - rise / 2});
  const std::vector<Vec3> walls = part_inside(art.mesh(), above).points;
  for (const Vec3& side : {across, Vec3(-across)}) {
    const double edge = side.dot(ramp.head) + flight.width / 2;
    if (!walls.empty() && extent_along(walls, side).high > edge)
      ramp.region.push_back({side, edge + std::max(found_within, rise / 8)});
  }
  // Of the wedge's volume. The notches between steps take less than this.
  constexpr double mostly_open = 0.3;
  const std::optional<Solid> wedge = make_solid(ramp_corners(art.mesh(), ramp));
  if (wedge && free_share(art.free_space(), *wedge) > mostly_open)
    ramp.region.push_back({-normal, 2 * rise - normal.dot(ramp.head)});
  return ramp;
}

std::vector<Vec3> ramp_corners(const Mesh& mesh, const Ramp& ramp) {
  std::vector<Vec3> points = part_inside(mesh, ramp.region).points;
  if (points.empty()) return {};
  const Vec3& across = ramp.footprint.front().normal;
  const Interval width = extent_along(points, across);
  for (const Vec3& end : {ramp.toe, ramp.head}) {
    for (const double side : {width.low, width.high})
      points.emplace_back(end + (side - across.dot(end)) * across);
  }
  return points;
}

std::vector<Region> step_regions(const Flight& flight, const Ramp& ramp) {
  std::vector<Region> regions;
  for (size_t i = 0; i < flight.edges.size(); ++i) {
    Region& region = regions.emplace_back(ramp.region);
    region.push_back({up, flight.edges[i].y() + over_a_tread});
    if (i > 0) region.push_back({-flight.along, over_a_tread - flight.along.dot(flight.edges[i])});
    if (i + 1 < flight.edges.size())
      region.push_back({flight.along, flight.along.dot(flight.edges[i + 1]) + over_a_tread});
  }
  return regions;
}

std::vector<Flight> find_flights_at_any_scale(const Art& art, const Character& character) {
  constexpr size_t least_steps = 4;  // At another scale, fewer may be a stack of crates or of books.
  std::vector<Flight> flights = find_flights(art, character);
  for (const double scale : {2.0, 0.5}) {
    if (!flights.empty()) break;
    const Art resized(transformed(art.mesh(), Transform(Eigen::Scaling(scale))));
    for (const Flight& flight : find_flights(resized, character)) {
      if (flight.edges.size() >= least_steps) flights.push_back(scaled(flight, 1 / scale));
    }
  }
  return flights;
}

}  // namespace hullcheck
