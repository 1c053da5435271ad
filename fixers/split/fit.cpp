#include "fixers/split/fit.h"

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

}  // namespace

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

std::map<std::string, double> measure_fit(const Art& art, const Solids& solids) {
  return {{"blocked", blocked_share(art, solids)},
          {"covered", covered_share(art, solids)},
          {"largest_gap", largest_gap(art, solids)}};
}

}  // namespace hullcheck
