#include "geometry/split/fit.h"

#include <fmt/format.h>

namespace hullcheck {
namespace {

double blocked_share(const Art& art, const Solids& solids) {
  const BitGrid free = free_within_bounds(art);
  BitGrid open = free;
  for (const Solid* solid : solids) {
    const BitGrid inside = cells_inside(art.free_space(), *solid);
    for (size_t i = 0; i < open.rows.size(); ++i) open.rows[i] &= ~inside.rows[i];
  }
  return free.count() > 0 ? 1 - static_cast<double>(open.count()) / static_cast<double>(free.count()) : 0;
}

double covered_share(const Art& art, const Solids& solids) {
  constexpr double within = 0.01;  // m
  const std::vector<SurfaceSample> samples = sample_by_area(art.mesh(), 2000);
  const auto covered = std::ranges::count_if(
      samples, [&](const SurfaceSample& sample) { return any_contains(solids, sample.point, within); });
  return static_cast<double>(covered) / std::max<double>(1, samples.size());
}

double largest_gap(const Art& art, const Solids& solids) {
  double largest = 0;
  for (const Solid* solid : solids) {
    std::vector<SurfaceSample> samples = sample_by_area(solid->surface, 100);
    for (const Vec3& corner : solid->surface.points)
      samples.push_back({corner, (corner - solid->centre).normalized()});
    for (const SurfaceSample& sample : samples) {
      if (any_contains(solids, sample.point + 1e-3 * sample.normal, 0)) continue;
      const std::optional<SurfaceHit> hit = art.surface().nearest(sample.point);
      if (hit && hit->distance > largest && !art.surface().encloses(sample.point)) largest = hit->distance;
    }
  }
  return largest;
}

double buried_share(const Art& art, const Solids& solids) {
  const std::vector<Vec3> points = resting_points(art, visible_hover);
  const auto buried =
      std::ranges::count_if(points, [&](const Vec3& point) { return any_contains(solids, point, 0); });
  return static_cast<double>(buried) / std::max<double>(1, points.size());
}

}  // namespace

std::string advice_on_cap(const UncappedFit& more) {
  return fmt::format(
      "--max-pieces {} would leave {:.1f}% of the free space blocked, and {:.1f}% of the resting surface "
      "buried",
      more.pieces, 100 * more.blocked, 100 * more.buried);
}

bool any_contains(const Solids& solids, const Vec3& point, double slack) {
  return std::ranges::any_of(solids, [&](const Solid* solid) { return contains(*solid, point, slack); });
}

BitGrid free_within_bounds(const Art& art) {
  const FreeSpace& space = art.free_space();
  const Vec3 low = space.to_grid * art.frame().centre - art.frame().size / (2 * space.cell_size);
  const Vec3 high = low + art.frame().size / space.cell_size;
  const Cell first = low.array().ceil().cast<int>();
  const Cell last = high.cast<int>();
  BitGrid within(space.free.size);
  for (int z = first.z(); z <= last.z(); ++z) {
    for (int y = first.y(); y <= last.y(); ++y)
      within.row(y, z) = space.free.row(y, z) & row_span(first.x(), last.x());
  }
  return within;
}

std::vector<Vec3> resting_points(const Art& art, double height) {
  // A prop may be tilted in its file, so find which of its axes points up.
  Eigen::Index axis = 0;
  const Vec3 upward = art.frame().axes.transpose() * up;
  upward.cwiseAbs().maxCoeff(&axis);
  const Vec3 top = art.frame().axes.col(axis) * (upward[axis] < 0 ? -1 : 1);
  const double level = std::cos(radians(10));
  TriangleList faces = every_triangle(art.mesh());
  std::erase_if(faces, [&](uint32_t face) {
    const Vec3 normal = area_vector(art.mesh().corners(art.mesh().triangles[face])).normalized();
    return std::max(normal.dot(top), normal.dot(up)) <= level;
  });
  const FreeSpace& space = art.free_space();
  std::vector<Vec3> points;
  for (const SurfaceSample& sample : sample_by_area(submesh(art.mesh(), faces), 600)) {
    const Vec3 above = sample.normal.dot(top) > level ? top : up;
    // Skip points that other art covers, such as a cushion.
    if (space.is_free(sample.point + above * space.standoff()) &&
        art.surface().hits(sample.point + above * visible_hover / 4, above, space.standoff()).empty())
      points.emplace_back(sample.point + above * height);
  }
  return points;
}

Fit measure_fit(const Art& art, const Solids& solids, const Solids& exempt) {
  Solids all = solids;
  all.insert(all.end(), exempt.begin(), exempt.end());
  return {blocked_share(art, solids), covered_share(art, all), largest_gap(art, solids),
          buried_share(art, solids)};
}

}  // namespace hullcheck
