#include "geometry/split/blocked_space.h"

#include "geometry/prop_frame.h"
#include "geometry/split/fit.h"

namespace hullcheck::split {
namespace {

// Weights are relative to a cell of free space, which weighs 1. The art's interior weighs 0, or a crate would
// be split into six walls.
constexpr float near_air_weight = 0.06F;  // Air that the ball cannot reach: filling it only looks loose.
// Burying all the resting surface is as bad as blocking this share of the free space.
constexpr double resting_weight = 0.1;

// Thinner pieces are thickened later, so they are priced at this thickness. Otherwise a piece that lay
// between two cells could close an opening at no cost.
constexpr double least_thickness = 0.04;  // m

// A direction and its mirror images in the grid's three planes. Opposite directions count as one.
std::vector<Vec3> with_its_images(Vec3 direction) {
  const double slight = std::sin(radians(1));
  direction.normalize();
  direction = (direction.array().abs() < slight).select(0, direction).normalized();
  std::vector<Vec3> all;
  for (const Vec3& signs : {Vec3(1, 1, 1), Vec3(-1, 1, 1), Vec3(1, -1, 1), Vec3(1, 1, -1)}) {
    const Vec3 image = direction.cwiseProduct(signs);
    if (std::ranges::none_of(all, [&](const Vec3& known) { return known.cross(image).norm() < slight; }))
      all.push_back(image);
  }
  return all;
}

}  // namespace

BlockedSpace::BlockedSpace(const Art& art)
    : size_(art.free_space().free.size),
      air_(flooded(art.free_space().surface)),
      least_width_(std::max(1.0, least_thickness / art.free_space().cell_size)) {
  choose_directions(art);
  weigh_cells(art);
  // Lower than visible_hover, because a piece may still grow a little when it is wrapped.
  for (const Vec3& point : resting_points(art, 0.75 * visible_hover))
    resting_.emplace_back(art.free_space().to_grid * point);
}

void BlockedSpace::choose_directions(const Art& art) {
  std::vector<Vec3> all{Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ()};
  cut_directions_ = all;
  const auto add = [&](const Vec3& direction, size_t most) {
    const std::vector<Vec3> images = with_its_images(direction);
    const auto is_known = [&](const Vec3& known) {
      return std::abs(known.dot(images.front())) > std::cos(radians(2));
    };
    if (all.size() + images.size() <= most && std::ranges::none_of(all, is_known))
      all.insert(all.end(), images.begin(), images.end());
  };
  constexpr size_t most_cut_directions = 5;  // Each adds a fifth to the time for cutting.
  const double large = 0.04 * surface_area(art.mesh());
  for (const Facing& facing : main_facings(art.mesh(), direction_count / 4)) {
    const Vec3 slant = art.frame().axes.transpose() * facing.direction;
    add(slant, direction_count / 2);
    const bool is_square = slant.cwiseAbs().maxCoeff() > std::cos(radians(2));
    if (!is_square && facing.area > large && cut_directions_.size() < most_cut_directions)
      cut_directions_.push_back(slant);
  }
  add({1, 1, 1}, direction_count);
  for (const double slope : {1.0, 0.4, 2.5, 0.17, 6.0, 0.67, 1.5}) {
    for (int axis = 0; axis < 3; ++axis)
      add(Vec3::Unit(axis) + Vec3::Unit((axis + 1) % 3) * slope, direction_count);
  }
  all.resize(direction_count, Vec3::UnitX());
  for (int i = 0; i < direction_count; ++i) directions_.row(i) = all[i].cast<float>();
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i < direction_count; ++i) {
      const Vec3 image = all[i] - 2 * all[i][axis] * Vec3::Unit(axis);
      (directions_.matrix() * image.cast<float>()).cwiseAbs().maxCoeff(&twins_.at(axis)[i]);
    }
  }
}

KDop BlockedSpace::mirrored(const KDop& envelope, const Mirror& mirror) const {
  KDop image;
  for (int i = 0; i < direction_count; ++i) {
    const int twin = twins_.at(mirror.axis)[i];
    const float along = directions_(i, mirror.axis);
    const bool keeps_its_sign =
        (directions_.row(i) * directions_.row(twin)).sum() - 2 * along * directions_(twin, mirror.axis) > 0;
    const float shift = 2 * static_cast<float>(mirror.place) * along;
    image.low[i] = shift + (keeps_its_sign ? envelope.low[twin] : -envelope.high[twin]);
    image.high[i] = shift + (keeps_its_sign ? envelope.high[twin] : -envelope.low[twin]);
  }
  return image;
}

bool BlockedSpace::is_a_copy(const KDop& copy, const KDop& original) const {
  constexpr float same_place = 0.02F;  // Cells.
  const Reach shift = directions_.matrix() * (copy.low - original.low).head<3>().matrix();
  return (copy.low - original.low - shift).abs().maxCoeff() < same_place &&
         (copy.high - original.high - shift).abs().maxCoeff() < same_place;
}

void BlockedSpace::weigh_cells(const Art& art) {
  const FreeSpace& space = art.free_space();

  // A solid prop has almost no free space, so a share of the whole grid sets the scale instead.
  constexpr double least_share_of_grid = 0.1;
  constexpr double least_volume = 0.02;  // m³; so that a hand-sized prop is seldom worth a second piece
  unit_ = 1 / std::max({static_cast<double>(free_within_bounds(art).count()),
                        least_share_of_grid * size_.prod(), least_volume / std::pow(space.cell_size, 3)});
  const size_t stride = size_.x() + 1;
  running_sums_.assign(stride * air_.rows.size(), 0);
  for (size_t row = 0; row < air_.rows.size(); ++row) {
    float* sums = &running_sums_[row * stride];
    for (int x = 0; x < size_.x(); ++x) {
      const float weight = space.free.rows[row][x] ? 1 : air_.rows[row][x] ? near_air_weight : 0;
      sums[x + 1] = sums[x] + weight * static_cast<float>(unit_);
    }
  }
  const size_t layer = stride * (size_.y() + 1);
  box_sums_.assign(layer * (size_.z() + 1), 0);
  for (int z = 0; z < size_.z(); ++z) {
    std::vector<float> in_layer(stride);
    for (int y = 0; y < size_.y(); ++y) {
      const float* row = &running_sums_[(z * size_.y() + y) * stride];
      float* sums = &box_sums_[(z + 1) * layer + (y + 1) * stride];
      for (size_t x = 0; x < stride; ++x) sums[x] = (sums - layer)[x] + (in_layer[x] += row[x]);
    }
  }
}

double BlockedSpace::sum_of_cells(const Cell& first, const Cell& last) const {
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Cell is_far(corner & 1, corner >> 1 & 1, corner >> 2);
    const Cell at = first + is_far.cwiseProduct(last - first + Cell::Ones());
    const double part = box_sums_[(at.z() * (size_.y() + 1) + at.y()) * (size_.x() + 1) + at.x()];
    sum += is_far.sum() % 2 == 1 ? part : -part;
  }
  return std::max(sum, 0.0);
}

double BlockedSpace::sum_within(const Bounds& bounds, std::span<const Plane> planes) const {
  const Cell first = bounds.min().array().ceil().cast<int>().max(0);
  const Cell last = bounds.max().array().floor().cast<int>().min(size_.array() - 1);
  if ((first.array() > last.array()).any()) return 0;
  constexpr double next_to_nothing = 1e-5;
  if (const double all = sum_of_cells(first, last); planes.empty() || all < next_to_nothing) return all;
  using Line = Eigen::Array<float, Eigen::Dynamic, 1, 0, most_cells_a_side, 1>;
  const int count = last.y() - first.y() + 1;
  const Line y = Line::LinSpaced(count, static_cast<float>(first.y()), static_cast<float>(last.y()));

  // Each plane as x = base + y * per_y + z * per_z. A plane that is parallel to the rows is tilted slightly.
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
  // Computing a slice's outline is the slow part, so in a deep region several slices share one outline.
  constexpr int most_slices = 16;
  const int depth = 1 + (last.z() - first.z()) / most_slices;
  for (int start = first.z(); start <= last.z(); start += depth) {
    const int end = std::min(start + depth - 1, last.z());
    const int z = (start + end) / 2;
    const double in_slab = sum_of_cells({first.x(), first.y(), start}, {last.x(), last.y(), end});
    if (in_slab < next_to_nothing) continue;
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
    for (int i = 0; i < count; ++i) {
      if (low[i] > high[i]) continue;
      const auto from = static_cast<int>(low[i] + 0.9999F);
      const int to = static_cast<int>(high[i]) + 1;
      const float* row = &running_sums_[(start * size_.y() + first.y() + i) * stride];
      for (int slice = start; slice <= end; ++slice, row += size_.y() * stride) sum += row[to] - row[from];
    }
  }
  return sum;
}

KDop BlockedSpace::thickened(const KDop& envelope) const {
  Eigen::Index thinnest = 0;
  const float lacking = least_width_ - (envelope.high - envelope.low).minCoeff(&thinnest);
  if (lacking <= 0) return envelope;
  const Reach growth =
      (directions_.matrix() * directions_.row(thinnest).matrix().transpose()).array().abs() * (lacking / 2);
  return {envelope.low - growth, envelope.high + growth};
}

template <class Holds>
double BlockedSpace::of_burying(const Bounds& bounds, Holds holds) const {
  const auto buried = std::ranges::count_if(
      resting_, [&](const Vec3& point) { return bounds.contains(point) && holds(point); });
  return resting_weight * static_cast<double>(buried) / std::max<double>(1, resting_.size());
}

double BlockedSpace::of(const KDop& envelope) const {
  if (envelope.empty()) return 0;
  const KDop thick = thickened(envelope);
  const Bounds bounds = thick.bounds();
  constexpr double least_cut = 0.3;  // Cells. A plane that cuts less off the AABB makes almost no difference.
  std::vector<Plane> planes;
  planes.reserve(size_t{2} * direction_count);
  for (int i = 3; i < direction_count; ++i) {
    const Vec3 direction = directions_.row(i).cast<double>();
    const double middle = direction.dot(bounds.center());
    const double half = direction.cwiseAbs().dot(bounds.sizes()) / 2 - least_cut;
    if (thick.high[i] < middle + half) planes.push_back({direction, thick.high[i]});
    if (thick.low[i] > middle - half) planes.push_back({-direction, -thick.low[i]});
  }
  const auto holds = [&](const Vec3& point) {
    const Reach along = directions_.matrix() * point.cast<float>();
    return (along - envelope.low).min(envelope.high - along).minCoeff() >= 0;
  };
  return sum_within(bounds, planes) + of_burying(envelope.bounds(), holds);
}

double BlockedSpace::of_near_air(double cells) const { return cells * near_air_weight * unit_; }

bool BlockedSpace::is_solid(const Vec3& point) const {
  const Cell cell = nearest_cell(point);
  return air_.holds(cell) && !air_.test(cell);
}

double BlockedSpace::of(const Bounds& box) const {
  return sum_within(box, {}) + of_burying(box, [](const Vec3&) { return true; });
}

double BlockedSpace::of(const Solid& solid) const {
  return sum_within(solid.bounds, solid.planes) +
         of_burying(solid.bounds, [&](const Vec3& point) { return contains(solid, point); });
}

}  // namespace hullcheck::split
