#include "runtime/drive/tracks.h"

namespace hullcheck::runtime {
namespace {

constexpr double shortest_run = 3;  // m

// The runs in which the art goes on without a gap or a step. It may bend.
std::vector<CarTrack> smooth_runs(const Art& art, const Strip& strip, bool is_road) {
  constexpr double column = 0.25;         // m
  constexpr double sharpest_kink = 0.04;  // m; by which a column may leave the line of the two before it
  constexpr double steepest = 0.3;        // Of a run against the strip.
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
    return std::abs(rise) < steepest * stride && std::abs(rise - last_rise) < sharpest_kink;
  };

  std::vector<CarTrack> runs;
  for (size_t first = 0, end = 1; first < columns; first = end++) {
    while (relief[first] > -infinity && goes_on(first, end)) ++end;
    if (stride * (end - first) < shortest_run) continue;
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

}  // namespace

std::vector<CarTrack> tracks_on(const Art& art, const DriveSettings& settings) {
  constexpr double ride_height = 0.15;  // m; under the car
  constexpr double slender = 2.5;       // The least ratio of length to thickness.
  std::array<Vec3, 2> axes = level_axes(art);
  const auto size_along = [&](const Vec3& axis) { return extent_along(art.mesh().points, axis).length(); };
  if (size_along(axes[1]) > size_along(axes[0])) std::swap(axes[0], axes[1]);
  const double length = size_along(axes[0]);
  const double width = size_along(axes[1]);
  const double height = art.bounds().sizes().y();
  std::vector<CarTrack> tracks;
  if (length < shortest_run) return tracks;
  const auto add_runs = [&](const Strip& strip, bool is_road) {
    std::ranges::move(smooth_runs(art, strip, is_road), std::back_inserter(tracks));
  };

  // The top of anything taller is a roof.
  const bool is_a_road =
      width >= settings.car.z() && height <= settings.car.y() && length >= slender * height;
  if (!is_a_road && length >= slender * width && height > 2 * ride_height) {
    const double ground = art.bounds().min().y();
    for (const double side : {1, -1}) {
      Strip wall = strip_facing(art, side * axes[0], side * axes[0].cross(up));
      wall.region.min().y() = ground + ride_height;
      wall.region.max().y() = ground + settings.car.y();
      add_runs(wall, false);
    }
  }
  if (is_a_road) {
    const Strip road = strip_facing(art, axes[0], up);
    const int lanes = std::clamp(static_cast<int>(width / (1.5 * settings.car.z())), 1, 3);
    for (int lane = 0; lane < lanes; ++lane) {
      const double middle = road.region.min().y() + width * (lane + 0.5) / lanes;
      Strip strip = road;
      strip.region.min().y() = middle - settings.car.z() / 2;
      strip.region.max().y() = middle + settings.car.z() / 2;
      add_runs(strip, true);
    }
  }
  return tracks;
}

}  // namespace hullcheck::runtime
