#include "fixers/split/price.h"

namespace hullcheck::split {
namespace {

constexpr double hull_charge = 0.003;
constexpr double sprawl_charge = 0.01;  // For a piece whose mean width is the grid's diagonal.
// These two outweigh most of what such a trick could gain.
constexpr double lopsided_charge = 0.02;
constexpr double tunnel_charge = 0.01;

// The points are spread over the art, in the grid.
bool is_symmetrical(std::span<const Vec3> points, const BitGrid& near_surface, int axis, double place) {
  constexpr double least_share = 0.95;  // A handle on one side does not count.
  const auto has_an_image = [&](Vec3 image) {
    image[axis] = 2 * place - image[axis];
    return near_surface.holds(nearest_cell(image)) && near_surface.test(nearest_cell(image));
  };
  return std::ranges::count_if(points, has_an_image) > least_share * points.size();
}

Eigen::Vector3f image_of(const Directions& directions, int index, int axis) {
  Eigen::Vector3f image = directions.row(index);
  image[axis] *= -1;
  return image;
}

std::vector<std::pair<int, int>> twin_directions(const Directions& directions, int axis) {
  constexpr float parallel = 0.99999F;
  std::vector<std::pair<int, int>> twins;
  for (int i = 0; i < direction_count; ++i) {
    int twin = 0;
    if ((directions.matrix() * image_of(directions, i, axis)).cwiseAbs().maxCoeff(&twin) > parallel)
      twins.emplace_back(i, twin);
  }
  return twins;
}

}  // namespace

double bevel_allowance(const Waste& waste, double box_cells) {
  constexpr double bevel_share = 0.08;
  return waste.of_near_air(bevel_share * box_cells);
}

Pricing::Pricing(const Art& art, const Waste& waste)
    : waste_(waste), size_(art.free_space().free.size.cast<double>()) {
  const Vec3 middle = art.free_space().to_grid * art.frame().centre;
  const BitGrid near_surface = grown(art.free_space().surface, 1);
  std::vector<Vec3> points;
  for (const SurfaceSample& sample : sample_by_area(art.mesh(), 500))
    points.emplace_back(art.free_space().to_grid * sample.point);
  for (int axis = 0; axis < 3; ++axis) {
    if (is_symmetrical(points, near_surface, axis, middle[axis]))
      mirrors_.push_back({axis, middle[axis], twin_directions(waste.directions(), axis)});
  }
}

// Only a piece that reaches well across the mirror should be its own image.
bool Pricing::is_lopsided(const Envelope& piece, const Mirror& mirror) const {
  constexpr double well_across = 0.25;  // Of the grid.
  constexpr double tolerance = 2.5;     // Cells.
  const int axis = mirror.axis;
  if (std::min(mirror.place - piece.low[axis], piece.high[axis] - mirror.place) < well_across * size_[axis])
    return false;
  const Directions& directions = waste_.directions();
  return std::ranges::any_of(mirror.twins, [&](const std::pair<int, int>& pair) {
    const auto [own, twin] = pair;
    const bool same_sign = image_of(directions, own, axis).dot(directions.row(twin).matrix()) > 0;
    const double image_high =
        (same_sign ? piece.high[twin] : -piece.low[twin]) + 2 * mirror.place * directions(own, axis);
    return std::abs(image_high - piece.high[own]) > tolerance;
  });
}

double Pricing::of(const Envelope& piece) const {
  if (piece.empty()) return 0;
  const double tight = waste_.of(piece);
  const bool lopsided =
      std::ranges::any_of(mirrors_, [&](const Mirror& mirror) { return is_lopsided(piece, mirror); });
  const double as_hull = tight + hull_charge + (lopsided ? lopsided_charge : 0);
  const double as_box =
      std::max(tight, waste_.of(piece.bounds()) - bevel_allowance(waste_, piece.bounds().volume()));
  return std::min(as_box, as_hull) + sprawl_charge * (piece.high - piece.low).mean() / size_.norm();
}

double Pricing::of_tunnelling(std::vector<const Envelope*> parts) const {
  constexpr float far_apart = 6;  // Cells.
  for (int axis = 0; axis < 3 && parts.size() > 1; ++axis) {
    std::ranges::stable_sort(parts, {}, [&](const Envelope* part) { return part->low[axis]; });
    const Envelope* highest = parts.front();
    for (const Envelope* next : parts) {
      Vec3 between = (highest->bounds().center() + next->bounds().center()) / 2;
      between[axis] = (highest->high[axis] + next->low[axis]) / 2;
      if (next->low[axis] - highest->high[axis] > far_apart && waste_.is_solid(between)) return tunnel_charge;
      if (next->high[axis] > highest->high[axis]) highest = next;
    }
  }
  return 0;
}

}  // namespace hullcheck::split
