#include "geometry/overlap.h"

#include "geometry/bounds_tree.h"
namespace hullcheck {
namespace {

// Clipping costs the product of the two solids' sizes. So a hull with more corners than engines accept is
// replaced by a coarser hull, which is within about 2% of its volume.
constexpr size_t most_corners_cut = 300;

bool is_clear_of(const Polyhedron& piece, const Solid& other, double slack) {
  return std::ranges::any_of(other.planes, [&](const Plane& plane) {
    return std::ranges::all_of(piece, [&](const Polygon& face) {
      return extent_along(face, plane.normal).low >= plane.offset + slack;
    });
  });
}

// Subtracts `other` from `piece`, and adds what is left to `remains` as convex pieces.
void subtract(Polyhedron piece, const Solid& other, double slack, std::vector<Polyhedron>& remains) {
  constexpr double least_volume = 1e-12;  // m³; slivers left by rounding
  constexpr double least_depth = 2e-6;    // m; deep enough that both sides of the cut are made
  if (is_clear_of(piece, other, slack - least_depth)) {
    remains.push_back(std::move(piece));
    return;
  }
  for (Plane plane : other.planes) {
    plane.offset += slack;
    const auto sticks_out = [&](const Polygon& face) {
      return extent_along(face, plane.normal).high > plane.offset + least_depth;
    };
    if (std::ranges::none_of(piece, sticks_out)) continue;
    Polyhedron outside = clipped(piece, plane.flipped());
    if (volume_of(outside) > least_volume) remains.push_back(std::move(outside));
    piece = clipped(std::move(piece), plane);
  }
}

std::vector<Polyhedron> pieces_outside(const Solid& solid, const Solids& others, double slack) {
  std::vector<Polyhedron> pieces{polyhedron_of(coarsened(solid, most_corners_cut))};
  for (const Solid* other : others) {
    if (!padded(other->bounds, slack).intersects(solid.bounds)) continue;
    const Solid cutter = coarsened(*other, most_corners_cut);
    std::vector<Polyhedron> remains;
    for (Polyhedron& piece : pieces) subtract(std::move(piece), cutter, slack, remains);
    pieces = std::move(remains);
  }
  return pieces;
}

}  // namespace

Polyhedron intersection(const Solid& a, const Solid& b) {
  if (!a.bounds.intersects(b.bounds)) return {};
  Polyhedron shared = polyhedron_of(coarsened(a, most_corners_cut));
  for (const Plane& plane : coarsened(b, most_corners_cut).planes) shared = clipped(std::move(shared), plane);
  return shared;
}

double intersection_over_union(const Solid& a, const Solid& b) {
  const Solid coarse_a = coarsened(a, most_corners_cut);
  const Solid coarse_b = coarsened(b, most_corners_cut);
  const double shared = volume_of(intersection(coarse_a, coarse_b));
  return std::clamp(shared / (coarse_a.volume + coarse_b.volume - shared), 0.0, 1.0);
}

double volume_outside(const Solid& solid, const Solids& others, double slack) {
  double volume = 0;
  for (const Polyhedron& piece : pieces_outside(solid, others, slack)) volume += volume_of(piece);
  return volume;
}

bool is_inside(const Solid& solid, const Solids& others, double slack) {
  const auto holds = [&](const Solid* other, const Vec3& point) {
    return padded(other->bounds, slack).contains(point) && contains(*other, point, slack);
  };
  const auto held_by_any = [&](const Vec3& point) {
    return std::ranges::any_of(others, [&](const Solid* other) { return holds(other, point); });
  };
  const auto holds_every_corner = [&](const Solid* other) {
    return std::ranges::all_of(solid.surface.points, [&](const Vec3& point) { return holds(other, point); });
  };
  if (!held_by_any(solid.centre) || !std::ranges::all_of(solid.surface.points, held_by_any)) return false;
  return std::ranges::any_of(others, holds_every_corner) || pieces_outside(solid, others, slack).empty();
}

Penetration penetration(const Solid& a, const Solid& b) {
  Penetration least{.depth = infinity};
  const auto try_sides = [&](const Solid& owner, const Solid& other, double sign) {
    for (const Plane& plane : owner.planes) {
      const double depth = plane.offset - extent_along(other.surface.points, plane.normal).low;
      if (depth < least.depth) least = {depth, sign * plane.normal};
    }
  };
  const Solid coarse_a = coarsened(a, most_corners_cut);
  const Solid coarse_b = coarsened(b, most_corners_cut);
  try_sides(coarse_a, coarse_b, 1);
  try_sides(coarse_b, coarse_a, -1);
  if (least.depth <= 0) return least;
  constexpr double least_shared = 1e-12;  // m³
  if (volume_of(intersection(coarse_a, coarse_b)) < least_shared) return {0, least.direction};
  // Where two edges cross, the shortest way out is along no face normal, so try cross products of box axes.
  const Box first = tightest_box(coarse_a);
  const Box second = tightest_box(coarse_b);
  for (int pair = 0; pair < 9; ++pair) {
    const Vec3 across = first.axes.col(pair / 3).cross(second.axes.col(pair % 3));
    if (across.norm() < 1e-3) continue;
    const Vec3 direction = across.normalized() * (across.dot(b.centre - a.centre) < 0 ? -1 : 1);
    const double depth =
        extent_along(a.surface.points, direction).high - extent_along(b.surface.points, direction).low;
    if (depth < least.depth - 1e-6) least = {depth, direction};
  }
  return least;
}

double bounds_likeness(const Bounds& a, const Bounds& b) {
  const Bounds thick_a = padded(a, 0.01);
  const Bounds thick_b = padded(b, 0.01);
  if (a.isEmpty() || b.isEmpty() || !thick_a.intersects(thick_b)) return 0;
  const double shared = thick_a.intersection(thick_b).volume();
  return shared / (thick_a.volume() + thick_b.volume() - shared);
}

Mass mass_of(const Solids& solids) {
  Mass mass;
  for (const Solid* solid : solids) {
    mass.volume += solid->volume;
    mass.centre += solid->volume * solid->centre;
  }
  if (mass.volume > 0) mass.centre /= mass.volume;
  return mass;
}

Mat3 inertia_of(const Solids& solids, const Vec3& point) {
  Mat3 spread = Mat3::Zero();  // The second moment, summed over the tetrahedra from `point` to each triangle.
  for (const Solid* solid : solids) {
    for (const Triangle& triangle : solid->surface.triangles) {
      const Corners c = solid->surface.corners(triangle);
      Mat3 corners;
      corners << c[0] - point, c[1] - point, c[2] - point;
      const Vec3 sum = corners.rowwise().sum();
      spread += corners.determinant() / 120 * (corners * corners.transpose() + sum * sum.transpose());
    }
  }
  return spread.trace() * Mat3::Identity() - spread;
}

std::vector<std::pair<size_t, size_t>> meeting_pairs(std::span<const Bounds> bounds) {
  const BoundsTree tree(bounds);
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t a = 0; a < bounds.size(); ++a) {
    for (const size_t b : tree.meeting(bounds[a])) {
      if (a < b && !bounds[a].isEmpty()) pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

}  // namespace hullcheck
