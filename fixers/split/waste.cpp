#include "fixers/split/waste.h"

#include "fixers/split/fit.h"
#include "geometry/prop_frame.h"

namespace hullcheck::split {
namespace {

// Against a cell of free space, which weighs 1. The art's inside weighs nothing, or a crate would be given
// six walls.
constexpr float near_air_weight = 0.06F;  // Air that the ball cannot reach: filling it only looks loose.
// Burying all the resting surface is as bad as blocking this share of the free space.
constexpr double resting_weight = 0.08;

// Thinner pieces are thickened later. Counted as they are, they could close an opening between two cells for
// nothing.
constexpr double least_thickness = 0.04;  // m

// The cells just above the surfaces that things can be set on.
std::vector<Cell> resting_cells(const Art& art, const BitGrid& air) {
  const FreeSpace& space = art.free_space();
  // A prop that is tilted in its file has its own top.
  Eigen::Index axis = 0;
  const Vec3 upward = art.frame().axes.transpose() * up;
  upward.cwiseAbs().maxCoeff(&axis);
  const Vec3 top = art.frame().axes.col(axis) * (upward[axis] < 0 ? -1 : 1);
  const double level = std::cos(radians(10));
  std::vector<Cell> cells;
  for (const SurfaceSample& sample : sample_by_area(art.mesh(), 12'000)) {
    const Vec3 above = sample.normal.dot(top) > level ? top : up;
    if (sample.normal.dot(above) <= level || !space.is_free(sample.point + above * space.standoff()))
      continue;
    const auto cell_at = [&](double cells_up) {
      return nearest_cell(space.to_grid * (sample.point + above * cells_up * space.cell_size));
    };
    // The lowest cell that is clear of the surface, so that a piece standing 2 cm proud holds its centre.
    if (air.holds(cell_at(1)) && air.test(cell_at(1))) cells.push_back(cell_at(0.7));
  }
  return cells;
}

}  // namespace

Waste::Waste(const Art& art)
    : size_(art.free_space().free.size),
      air_(flooded(art.free_space().surface)),
      least_width_(std::max(1.0, least_thickness / art.free_space().cell_size)) {
  choose_directions(art);
  weigh_cells(art);
}

void Waste::choose_directions(const Art& art) {
  std::vector<Vec3> all{Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ()};
  cut_directions_ = all;
  const auto add = [&](const Vec3& direction) {
    const auto is_known = [&](const Vec3& known) {
      return std::abs(known.dot(direction.normalized())) > std::cos(radians(2));
    };
    if (all.size() == direction_count || std::ranges::any_of(all, is_known)) return false;
    all.push_back(direction.normalized());
    return true;
  };
  constexpr size_t most_slants = 11;
  constexpr size_t most_cut_directions = 5;
  const double large = 0.04 * surface_area(art.mesh());
  for (const Facing& facing : main_facings(art.mesh(), most_slants)) {
    const bool added = add(art.frame().axes.transpose() * facing.direction);
    if (added && facing.area > large && cut_directions_.size() < most_cut_directions)
      cut_directions_.push_back(all.back());
  }
  for (const double y : {-1, 1}) {
    for (const double z : {-1, 1}) add({1, y, z});
  }
  for (const double slope : {1.0, 0.4, 2.5, 0.17, 6.0, 0.67, 1.5}) {
    for (int axis = 0; axis < 6; ++axis)
      add(Vec3::Unit(axis % 3) + Vec3::Unit((axis + 1) % 3) * (axis < 3 ? slope : -slope));
  }
  for (int i = 0; i < direction_count; ++i) directions_.row(i) = all.at(i).cast<float>();
}

void Waste::weigh_cells(const Art& art) {
  const FreeSpace& space = art.free_space();

  // A solid prop has next to no free space, and then its bulk sets the scale.
  constexpr double least_share_of_grid = 0.05;
  unit_ = 1 / std::max<double>(free_within_bounds(art).count(), least_share_of_grid * size_.prod());
  const size_t stride = size_.x() + 1;
  running_sums_.assign(stride * air_.rows.size(), 0);
  const std::vector<Cell> resting = resting_cells(art, air_);
  for (const Cell& cell : resting) {
    running_sums_[(cell.z() * size_.y() + cell.y()) * stride + cell.x() + 1] +=
        static_cast<float>(resting_weight / resting.size());
  }
  for (size_t row = 0; row < air_.rows.size(); ++row) {
    float* sums = &running_sums_[row * stride];
    for (int x = 0; x < size_.x(); ++x) {
      const float weight = space.free.rows[row][x] ? 1 : air_.rows[row][x] ? near_air_weight : 0;
      sums[x + 1] += sums[x] + weight * static_cast<float>(unit_);
    }
  }
}

double Waste::sum_within(const Bounds& bounds, std::span<const Plane> planes) const {
  const Cell first = bounds.min().array().ceil().cast<int>().max(0);
  const Cell last = bounds.max().array().floor().cast<int>().min(size_.array() - 1);
  if ((first.array() > last.array()).any()) return 0;
  using Line = Eigen::Array<float, Eigen::Dynamic, 1, 0, most_cells_a_side, 1>;
  const int count = last.y() - first.y() + 1;
  const Line y = Line::LinSpaced(count, static_cast<float>(first.y()), static_cast<float>(last.y()));

  // Each plane as x = base + y * per_y + z * per_z. One that runs along the rows is given a slight lean.
  struct Limit {
    float base, per_y, per_z;
    bool is_upper;
  };
  std::vector<Limit> limits;
  limits.reserve(planes.size());
  for (const Plane& plane : planes) {
    const double x = std::abs(plane.normal.x()) < 1e-4 ? 1e-4 : plane.normal.x();
    limits.push_back({static_cast<float>(plane.offset / x), static_cast<float>(-plane.normal.y() / x),
                      static_cast<float>(-plane.normal.z() / x), x > 0});
  }

  double sum = 0;
  const size_t stride = size_.x() + 1;
  for (int z = first.z(); z <= last.z(); ++z) {
    Line low = Line::Constant(count, static_cast<float>(first.x()));
    Line high = Line::Constant(count, static_cast<float>(last.x()));
    for (const Limit& limit : limits) {
      const float base = limit.base + limit.per_z * static_cast<float>(z);
      if (limit.is_upper) {
        high = high.min(base + limit.per_y * y);
      } else {
        low = low.max(base + limit.per_y * y);
      }
    }
    const float* row = &running_sums_[(z * size_.y() + first.y()) * stride];
    for (int i = 0; i < count; ++i, row += stride) {
      if (low[i] <= high[i])
        sum += row[static_cast<int>(high[i]) + 1] - row[static_cast<int>(low[i] + 0.9999F)];
    }
  }
  return sum;
}

Envelope Waste::thickened(const Envelope& envelope) const {
  Eigen::Index thinnest = 0;
  const float lacking = least_width_ - (envelope.high - envelope.low).minCoeff(&thinnest);
  if (lacking <= 0) return envelope;
  const Reach growth =
      (directions_.matrix() * directions_.row(thinnest).matrix().transpose()).array().abs() * (lacking / 2);
  return {envelope.low - growth, envelope.high + growth};
}

double Waste::of(const Envelope& envelope) const {
  if (envelope.empty()) return 0;
  const Envelope thick = thickened(envelope);
  const Bounds bounds = thick.bounds();
  constexpr double least_cut = 0.3;  // Cells. A plane that takes less off the bounds changes next to nothing.
  std::vector<Plane> planes;
  planes.reserve(size_t{2} * direction_count);
  for (int i = 3; i < direction_count; ++i) {
    const Vec3 direction = directions_.row(i).cast<double>();
    const double middle = direction.dot(bounds.center());
    const double half = direction.cwiseAbs().dot(bounds.sizes()) / 2 - least_cut;
    if (thick.high[i] < middle + half) planes.push_back({direction, thick.high[i]});
    if (thick.low[i] > middle - half) planes.push_back({-direction, -thick.low[i]});
  }
  return sum_within(bounds, planes);
}

double Waste::of_near_air(double cells) const { return cells * near_air_weight * unit_; }

bool Waste::is_solid(const Vec3& point) const {
  const Cell cell = nearest_cell(point);
  return air_.holds(cell) && !air_.test(cell);
}

double Waste::of(const Bounds& box) const { return sum_within(box, {}); }

double Waste::of(const Solid& solid) const { return sum_within(solid.bounds, solid.planes); }

}  // namespace hullcheck::split
