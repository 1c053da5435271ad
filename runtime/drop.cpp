// The body is let go at a tilt above a thin floor, with plain steps and then with CCD.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double floor_thickness = 0.04;  // m
constexpr double release_height = 1;      // m; of its lowest point
constexpr double longest_fall = 1.5;      // s

double lowest_point(const btRigidBody& body) {
  double lowest = infinity;
  const auto& compound = *static_cast<const btCompoundShape*>(body.getCollisionShape());
  for (int i = 0; i < compound.getNumChildShapes(); ++i) {
    const btTransform pose = body.getWorldTransform() * compound.getChildTransform(i);
    const auto& part = *static_cast<const btConvexShape*>(compound.getChildShape(i));
    lowest = std::min(lowest, pose(part.localGetSupportingVertex(btVector3(0, -1, 0) * pose.getBasis())).y());
  }
  return lowest;
}

// Whether it ends below the floor, or with a part stuck through it.
bool falls_through(const Stage& stage, const Mat3& tilt, double phase, bool with_ccd, Recording* recording) {
  const BodyShape& shape = stage.shape(stage.index);
  const double rate = stage.settings.rate;
  const double radius = shape.bounds.diagonal().norm() / 2;
  World world(rate, recording, -9.81 * up);
  btRigidBody& body = world.add(shape, Motion::free, Transform(tilt));
  const double landing_stride = std::sqrt(2 * 9.81 * release_height) / rate;
  const double floor = lowest_point(body) - release_height - phase * landing_stride;
  world.add_box({4 * radius + 2, floor_thickness, 4 * radius + 2}, Motion::fixed,
                moved_to({0, floor - floor_thickness / 2, 0}));

  constexpr double at_rest = 0.25;  // m/s; from here it cannot gain the speed to pass a floor that it lies on
  for (int step = 0, calm = 0; step < longest_fall * rate && calm < 5; ++step) {
    const double speed = body.getLinearVelocity().length() + body.getAngularVelocity().length() * radius;
    const bool may_hit = with_ccd && lowest_point(body) - floor < 2 * speed / rate;
    world.step(may_hit ? 1 + static_cast<int>(speed / rate / (floor_thickness / 3)) : 1);
    calm = speed < at_rest && world.touching() ? calm + 1 : 0;
    if (position_of(body).y() < floor - floor_thickness - radius) break;
  }
  const bool through = lowest_point(body) < floor - floor_thickness;
  world.note(through ? "tunnelled" : "settled");
  return through;
}

ScenarioResult run_drop(const Stage& stage) {
  if (!moves(stage.body()) || !stage.shape(stage.index).can_move()) return skipped("it does not move");
  constexpr std::array tilts{10.0, 35.0};
  constexpr size_t phases = 3;
  // It is tipped about the two of its own axes that lie nearest to level.
  std::array<Vec3, 3> hinges{stage.art().frame().axes.col(0), stage.art().frame().axes.col(1),
                             stage.art().frame().axes.col(2)};
  std::ranges::stable_sort(hinges, {}, [](const Vec3& axis) { return std::abs(axis.y()) > 0.7; });
  std::set<size_t> through_with_ccd;
  Matrix matrix = run_matrix(stage, 2 * tilts.size() * phases, [&](size_t cell, Recording* recording) {
    const double angle = tilts[cell / 2 % tilts.size()];
    const size_t offset = cell / 2 / tilts.size();
    const double phase = static_cast<double>(offset) / phases;
    const Mat3 tilt = rotation_about(hinges[cell % 2], radians(angle));
    const bool through = falls_through(stage, tilt, phase, false, recording);
    if (through && falls_through(stage, tilt, phase, true, nullptr)) through_with_ccd.insert(cell);
    return CellOutcome{through, 0,
                       fmt::format("tilted {:g}° about its {} side, offset {:.2f} of a step", angle,
                                   cell % 2 == 0 ? "long" : "short", phase)};
  });

  ScenarioResult& result = matrix.result;
  result.measured["failed_cells_with_ccd"] = through_with_ccd.size();
  result.message = "a 4 cm floor stops every tilted release from 1 m";
  if (matrix.failed > 0) {
    result.verdict = Verdict::advice;
    result.message =
        fmt::format("{} of {} releases go through a 4 cm floor, and {} with CCD: use CCD until it settles",
                    matrix.failed, matrix.cells, through_with_ccd.size());
  }
  return result;
}

}  // namespace

Scenario drop_scenario() { return {{.name = "drop"}, run_drop}; }

}  // namespace hullcheck::runtime
