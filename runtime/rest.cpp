// A small crate is set on the body's level surfaces, and should stay where it was put.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double crate_size = 0.07;  // m; it fits wherever the ball of the free space does
constexpr double most_moved = 0.02;  // m
// Of the spots: a ledge under a simplified hull is no fault of the whole prop.
constexpr double most_unsteady = 0.2;
constexpr double floor_covering = 0.05;  // m; a rug can only be thickened upwards, to this height

// Level art with room above it, and under all four corners of the crate.
bool is_resting_spot(const Stage& stage, const SurfaceSample& spot) {
  constexpr double flatness = 0.005;  // m
  const FreeSpace& space = stage.art().free_space();
  if (spot.normal.dot(up) < std::cos(radians(10)) || !space.is_free(spot.point + space.standoff() * up))
    return false;
  const Mat3 axes = axes_from(spot.normal, Vec3::UnitX());
  for (int corner = 0; corner < 4; ++corner) {
    constexpr double reach = 0.75 * crate_size;  // A little beyond the crate, to keep it off edges.
    const Vec3 foot =
        spot.point + axes * Vec3(flatness, corner < 2 ? -reach : reach, corner % 2 == 0 ? -reach : reach);
    if (stage.art().surface().hits(foot, -spot.normal, 2 * flatness).empty() ||
        !line_is_clear(stage, foot, spot.normal, crate_size))
      return false;
  }
  return std::ranges::none_of(stage.neighbours, [&](size_t other) {
    const Art& art = *stage.asset.bodies[other].art;
    return !art.surface().hits(spot.point, up, crate_size).empty() ||
           art.surface().encloses(spot.point + crate_size / 2 * up);
  });
}

std::vector<SurfaceSample> resting_spots(const Stage& stage) {
  constexpr size_t most_spots = 12;
  std::vector<SurfaceSample> all = sample_by_area(stage.art().mesh(), 400);
  std::erase_if(all, [&](const SurfaceSample& spot) { return !is_resting_spot(stage, spot); });
  std::vector<SurfaceSample> spots;
  const size_t count = std::min(most_spots, all.size());
  for (size_t i = 0; i < count; ++i) spots.push_back(all[(2 * i + 1) * all.size() / (2 * count)]);
  return spots;
}

ScenarioResult run_rest(const Stage& stage) {
  const std::vector<SurfaceSample> spots = resting_spots(stage);
  if (spots.empty()) return skipped("it has no level surface with room for a crate");
  constexpr std::array heights{0.001, 0.008};  // m; from which the crate is let go
  constexpr double seconds = 0.4;
  Matrix matrix = run_matrix(stage, spots.size() * heights.size(), [&](size_t cell, Recording* recording) {
    const SurfaceSample& spot = spots[cell / heights.size()];
    const Vec3 home = spot.point + spot.normal * crate_size / 2;
    World world(stage.settings.rate, recording, -9.81 * up);
    btRigidBody& crate = world.add_box(Vec3::Constant(crate_size), Motion::free,
                                       moved_to(home + heights[cell % heights.size()] * up) *
                                           Transform(axes_from(spot.normal, Vec3::UnitX())));
    // A hull gives one contact point a step, on which a free crate would rock and walk.
    crate.setAngularFactor(0);
    if (!stage.shape(stage.index).empty()) world.add(stage.shape(stage.index), Motion::fixed);
    for (int step = 0; step < seconds * stage.settings.rate; ++step) world.step();
    world.note(world.touching() ? "settled" : "fell");

    Vec3 moved = position_of(crate) - home;
    const double allowed_rise = stage.art().bounds().min().y() + floor_covering - spot.point.y();
    if (moved.y() > 0 && allowed_rise > 0) moved.y() = std::max(moved.y() - allowed_rise, 0.0);
    return CellOutcome{
        moved.norm() > most_moved, moved.norm(),
        fmt::format("set at ({:.2f}, {:.2f}, {:.2f})", spot.point.x(), spot.point.y(), spot.point.z())};
  });

  ScenarioResult& result = matrix.result;
  result.measured["displacement"] = matrix.worst;
  if (matrix.failed > most_unsteady * matrix.cells) result.verdict = Verdict::fail;
  result.message = fmt::format("a crate stays put in {} of {} tries, and ends at most {} away",
                               matrix.cells - matrix.failed, matrix.cells, format_length(matrix.worst));
  return result;
}

}  // namespace

Scenario rest_scenario() { return {{.name = "rest", .guards_fixes = true}, run_rest}; }

}  // namespace hullcheck::runtime
