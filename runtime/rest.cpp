// A small crate is set on the body's level surfaces, and should stay where it was put.
#include "geometry/art_measures.h"
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double crate_size = 0.07;  // m; the crate fits wherever the free-space probe ball fits
// The share of trials that may fail. One ledge under a simplified hull should not fail the whole prop.
constexpr double most_unsteady = 0.2;
constexpr double floor_covering = 0.05;  // m; a rug can only be thickened upwards, up to this height

// The collider's upper surface, straight above a point inside the collider. A triangle mesh is hollow, so a
// crate that started at that point would fall to the bottom of it.
std::optional<SurfaceHit> surface_above(const Collider& collider, const Vec3& point) {
  if (!collider.blocks() || !collider.cooked.ok() || !collider.cooked.bounds.contains(point))
    return std::nullopt;
  const Mesh& mesh = collider.solid() != nullptr ? collider.solid()->surface : collider.shape.mesh;
  std::optional<SurfaceHit> nearest;
  for (const Triangle& triangle : mesh.triangles) {
    const Corners c = mesh.corners(triangle);
    const Vec3 area = area_vector(c);
    const auto is_inward = [&](int edge) {
      return (c[(edge + 1) % 3] - c[edge]).cross(point - c[edge]).y() * area.y() >= 0;
    };
    if (std::abs(area.y()) < 1e-12 || !is_inward(0) || !is_inward(1) || !is_inward(2)) continue;
    const double distance = area.dot(c[0] - point) / area.y();
    if (distance > 0 && (!nearest || distance < nearest->distance))
      nearest = {distance, point + distance * up, area.normalized()};
  }
  return nearest && nearest->normal.y() > 0 ? nearest : std::nullopt;
}

// Stairs get a ramp collider so that characters glide up them. It is accepted that nothing can then rest on
// their treads.
bool is_under_a_ramp(const Body& body, const Vec3& tread) {
  constexpr double highest_step = 0.45;  // m
  return std::ranges::any_of(body.colliders, [&](const Collider& collider) {
    const std::optional<SurfaceHit> above = surface_above(collider, tread + 1e-3 * up);
    return above && above->distance < highest_step && above->normal.y() < std::cos(radians(15));
  });
}

// How far above the spot a crate must start, to be outside every hollow collider.
double lift_out_of_meshes(const Body& body, const Vec3& spot) {
  double lift = 0;
  for (const Collider& collider : body.colliders) {
    if (collider.shape.kind != ShapeKind::mesh) continue;
    if (const std::optional<SurfaceHit> above = surface_above(collider, spot + 1e-3 * up))
      lift = std::max(lift, above->distance + 1e-3);
  }
  return lift;
}

// Whether the art is level at the spot, has room above it, and supports all four corners of the crate.
bool is_resting_spot(const Stage& stage, const SurfaceSample& spot) {
  constexpr double flatness = 0.005;  // m
  const FreeSpace& space = stage.art().free_space();
  if (spot.normal.dot(up) < std::cos(radians(10)) || !space.is_free(spot.point + space.standoff() * up))
    return false;
  // Nobody sets a crate on the edge of a door, the ridge of a roof or a leaf.
  constexpr double half_a_shelf = 0.1;  // m
  if (!is_level_round(stage.art(), spot.point, spot.normal, half_a_shelf, flatness) ||
      is_under_a_ramp(stage.body(), spot.point))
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
    const Art& art = *stage.scene[other].art;
    return !art.surface().hits(spot.point, up, crate_size).empty() ||
           art.surface().encloses(spot.point + crate_size / 2 * up);
  });
}

// The area of the most nearly horizontal face of the art's oriented box.
double footprint_of(const Art& art) {
  Eigen::Index vertical = 0;
  art.frame().axes.row(1).cwiseAbs().maxCoeff(&vertical);
  return art.frame().size[(vertical + 1) % 3] * art.frame().size[(vertical + 2) % 3];
}

std::vector<SurfaceSample> resting_spots(const Stage& stage) {
  constexpr size_t most_spots = 12;
  constexpr size_t sample_count = 400;
  std::vector<SurfaceSample> all = sample_by_area(stage.art().mesh(), sample_count);
  std::erase_if(all, [&](const SurfaceSample& spot) { return !is_resting_spot(stage, spot); });
  // A ledge on a statue or a sill on a wall is not what the prop is for.
  constexpr double least_share = 0.08;  // Of the footprint, after the margin at each edge is left out.
  if (all.size() * surface_area(stage.art().mesh()) / sample_count < least_share * footprint_of(stage.art()))
    return {};
  std::vector<SurfaceSample> spots;
  const size_t count = std::min(most_spots, all.size());
  for (size_t i = 0; i < count; ++i) spots.push_back(all[(2 * i + 1) * all.size() / (2 * count)]);
  return spots;
}

Mishap mishap_of_crate(const Stage& stage, const Vec3& spot, const Vec3& moved, bool has_landed) {
  const std::string surface = surface_at(stage.art(), spot);
  // A crate that starts deep inside a collider leaves by the nearest side, which may be the bottom.
  for (const Collider& collider : stage.body().colliders) {
    const std::optional<SurfaceHit> above = surface_above(collider, spot + crate_size / 2 * up);
    if (!above || (has_landed && moved.y() > above->distance)) continue;
    return {Symptom::hover,
            fmt::format("a crate was pushed off {}, which is buried {} deep in {}", surface,
                        format_length(above->point.y() - spot.y()), collider.name),
            {collider.name},
            spot};
  }
  if (moved.y() < (has_landed ? -2 * crate_size : 0) && moved.norm() < -1.1 * moved.y())
    return {Symptom::fall, "a crate fell through " + surface, {}, spot};
  const std::string collider = collider_at(stage.body(), spot + moved.y() * up);
  if (std::abs(moved.y()) < moved.norm() / 2 || !has_landed)
    return {
        Symptom::hover, fmt::format("a crate was pushed off {} by {}", surface, collider), {collider}, spot};
  const bool hovers = moved.y() > 0;
  return {hovers ? Symptom::hover : Symptom::fall,
          fmt::format("a crate {} {} {} {}, on {}", hovers ? "hovered" : "sank",
                      format_length(std::abs(moved.y())), hovers ? "above" : "into", surface, collider),
          {collider},
          spot};
}

ScenarioResult run_rest(const Stage& stage) {
  const std::vector<SurfaceSample> spots = resting_spots(stage);
  if (spots.empty()) return skipped("it has no level surface with room for a crate");
  constexpr std::array heights{0.001, 0.008};  // m; the heights from which the crate is dropped
  constexpr double seconds = 0.4;
  // Allow more on a large body: its collision is looser, and it is seen from too far away for a small gap to
  // show.
  const double most_moved = std::clamp(0.025 * stage.art().frame().size.x(), 0.02, 0.25);  // m
  Matrix matrix = run_matrix(stage, spots.size() * heights.size(), [&](size_t trial, Recording* recording) {
    const SurfaceSample& spot = spots[trial / heights.size()];
    const Vec3 home = spot.point + spot.normal * crate_size / 2;
    PhysicsWorld world(stage.settings.rate, recording, -gravity * up);
    const Thing crate = world.add_box(
        Vec3::Constant(crate_size), Motion::free,
        moved_to(home +
                 (lift_out_of_meshes(stage.body(), spot.point) + heights[trial % heights.size()]) * up) *
            Transform(axes_from(spot.normal, Vec3::UnitX())));
    // A hull gives one contact point a step, on which a free crate would rock and walk.
    crate.limit_turning(Vec3::Zero());
    if (!stage.shape(stage.index).empty()) world.add(stage.shape(stage.index), Motion::fixed);
    for (int step = 0; step < seconds * stage.settings.rate; ++step) world.step();
    world.note(world.touching() ? "settled" : "fell");

    const Vec3 moved = crate.position() - home;
    Vec3 excess = moved;
    const double allowed_rise = stage.art().bounds().min().y() + floor_covering - spot.point.y();
    if (moved.y() > 0 && allowed_rise > 0) excess.y() = std::max(moved.y() - allowed_rise, 0.0);
    Trial outcome{.badness = excess.norm(), .label = "set at " + format_point(spot.point)};
    // A crate that was pushed up out of a collider stands on it, even if it has not quite come down again.
    const bool has_landed = world.touching() || world.sweep(-most_moved * up);
    if (excess.norm() > most_moved) outcome.mishap = mishap_of_crate(stage, spot.point, moved, has_landed);
    return outcome;
  });

  ScenarioResult& result = matrix.result;
  result.measured["displacement"] = matrix.worst;
  result.message = matrix.failed == 0 ? "a crate stayed wherever it was put"
                                      : "a crate stayed put nearly everywhere it was tried";
  if (matrix.failed > most_unsteady * matrix.trials) {
    result.verdict = Verdict::fail;
    result.message = result.mishaps.front().what;
  }
  return result;
}

}  // namespace

Scenario rest_scenario() {
  return {{.name = "rest", .symptoms = {Symptom::hover, Symptom::fall}, .guards_fixes = true}, run_rest};
}

}  // namespace hullcheck::runtime
