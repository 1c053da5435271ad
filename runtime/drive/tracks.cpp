#include "runtime/drive/tracks.h"

namespace hullcheck::runtime {
namespace {

struct RunLimits {
  double shortest = 0;    // m
  double steepest = 0.3;  // The greatest slope, relative to the strip.
};

// The stretches in which the art continues without a gap or a step. Bends are allowed.
std::vector<CarTrack> smooth_runs(const Art& art, const Strip& strip, bool is_road, const RunLimits& limits) {
  constexpr double column = 0.25;         // m
  constexpr double sharpest_kink = 0.04;  // m; how far a column may deviate from the line of the two before
  constexpr double longest_run = 300;     // m
  constexpr size_t most_runs = 3;
  const double length = strip.region.sizes().x();
  const size_t columns = 1 + static_cast<size_t>(std::min(length, longest_run) / column);
  const std::array meshes{&art.mesh()};
  const std::vector<double> relief = relief_of(meshes, strip, columns);
  const double stride = length / columns;
  const auto goes_on = [&](size_t first, size_t next) {
    if (next == columns || relief[next] == -infinity) return false;
    const double rise = relief[next] - relief[next - 1];
    const double last_rise = next - first > 1 ? relief[next - 1] - relief[next - 2] : rise;
    return std::abs(rise) < limits.steepest * stride && std::abs(rise - last_rise) < sharpest_kink;
  };

  std::vector<CarTrack> runs;
  for (size_t first = 0, end = 1; first < columns; first = end++) {
    while (relief[first] > -infinity && goes_on(first, end)) ++end;
    if (stride * (end - first) < limits.shortest - 1e-6) continue;
    CarTrack& run = runs.emplace_back(CarTrack{strip, is_road, {relief[first], relief[end - 1]}});
    run.strip.region.min().x() = strip.region.min().x() + stride * first;
    run.strip.region.max().x() = strip.region.min().x() + stride * end;
  }
  std::ranges::stable_sort(runs, std::greater(),
                           [](const CarTrack& run) { return run.strip.region.sizes().x(); });
  runs.resize(std::min(runs.size(), most_runs));
  return runs;
}

Strip strip_facing(const Art& art, const Vec3& along, const Vec3& outward) {
  const Transform to_local(axes_from(along, outward.cross(along)).transpose());
  Bounds region;
  for (const Vec3& point : art.mesh().points) region.extend(to_local * point);
  return {to_local, region};
}

// Tells a road from a curved rail. Seen from above, both have large bounds, but the rail covers little of
// them.
bool covers_its_footprint(const Mesh& mesh, double footprint) {
  constexpr double least_share = 0.3;
  double area = 0;
  for (const Triangle& triangle : mesh.triangles)
    area += std::max(area_vector(mesh.corners(triangle)).y(), 0.0);
  return area >= least_share * footprint;
}

std::vector<CarTrack> lanes_on(const Art& art, const Vec3& along, const DriveSettings& settings,
                               double shortest) {
  const Strip road = strip_facing(art, along, up);
  const double width = road.region.sizes().y();
  const int lanes = std::clamp(static_cast<int>(width / (1.5 * settings.car.z())), 1, 3);
  std::vector<CarTrack> tracks;
  for (int lane = 0; lane < lanes; ++lane) {
    const double middle = road.region.min().y() + width * (lane + 0.5) / lanes;
    Strip strip = road;
    strip.region.min().y() = middle - settings.car.z() / 2;
    strip.region.max().y() = middle + settings.car.z() / 2;
    std::ranges::move(smooth_runs(art, strip, true, {shortest}), std::back_inserter(tracks));
  }
  return tracks;
}

std::vector<CarTrack> sides_of(const Art& art, const Vec3& along, const DriveSettings& settings,
                               const RunLimits& limits) {
  constexpr double ride_height = 0.15;  // m; the car's ground clearance
  const Bounds& bounds = art.bounds();
  std::vector<CarTrack> tracks;
  for (const double side : {1, -1}) {
    Strip wall = strip_facing(art, side * along, side * along.cross(up));
    wall.region.min().y() = bounds.min().y() + std::min(ride_height, bounds.sizes().y() / 3);
    wall.region.max().y() = bounds.min().y() + settings.car.y();
    std::ranges::move(smooth_runs(art, wall, false, limits), std::back_inserter(tracks));
  }
  return tracks;
}

}  // namespace

std::vector<CarTrack> tracks_on(const Art& art, const DriveSettings& settings, double shortest) {
  constexpr double slender = 2.5;       // The least ratio of length to thickness.
  constexpr double lowest_rail = 0.15;  // m
  std::array<Vec3, 2> axes = level_axes(art);
  const auto size_along = [&](const Vec3& axis) { return extent_along(art.mesh().points, axis).length(); };
  if (size_along(axes[1]) > size_along(axes[0])) std::swap(axes[0], axes[1]);
  const double length = size_along(axes[0]);
  const double width = size_along(axes[1]);
  const double height = art.bounds().sizes().y();
  if (length < shortest) return {};
  const bool is_filled = covers_its_footprint(art.mesh(), length * width);
  // The top of anything taller is a roof.
  if (is_filled && width >= settings.car.z() && height <= settings.car.y() && length >= slender * height)
    return lanes_on(art, axes[0], settings, shortest);
  if (length < slender * width || height < lowest_rail) return {};

  std::vector<CarTrack> tracks = sides_of(art, axes[0], settings, {shortest});
  // The car is not steered, so a curve is covered by a separate run along each part of it.
  constexpr RunLimits arc{.shortest = 1.5, .steepest = 0.2};
  for (int turn = 15; turn <= 60 && !is_filled; turn += 15) {
    for (const int side : {1, -1})
      std::ranges::move(sides_of(art, rotation_about(up, radians(side * turn)) * axes[0], settings, arc),
                        std::back_inserter(tracks));
  }
  return tracks;
}

}  // namespace hullcheck::runtime
