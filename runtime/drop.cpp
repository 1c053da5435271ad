// The body is let go at a tilt above a thin floor, with plain steps and then with CCD.
#include "geometry/units.h"
#include "geometry/width.h"
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double floor_thickness = 0.04;  // m
constexpr double release_height = 1;      // m; of its lowest point
constexpr double longest_fall = 3;        // s; a tall thing takes this long to topple and lie still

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

// Bullet finds one point of contact a step on a hull, which then rocks and sinks. Given the faces of both
// sides, it finds them all.
void list_faces(btCollisionShape& shape) {
  if (shape.isPolyhedral()) static_cast<btPolyhedralConvexShape&>(shape).initializePolyhedralFeatures();
}

// How far it falls in the step that lands it.
double landing_stride(double rate) { return std::sqrt(2 * 9.81 * release_height) / rate; }

// A leg or a board can end up caught in the floor. Any engine pushes out the corner of something bulkier.
bool has_a_slender_part(const Body& body) {
  constexpr double slender = 0.05;  // m
  return std::ranges::any_of(blocking_solids(body),
                             [](const Solid* solid) { return thinnest_box(*solid).size.x() < slender; });
}

struct Dropped {
  const BodyShape& shape;
  double rate;
  bool can_be_caught;
};

// Whether it ends below the floor, or with a slender part stuck through it.
bool falls_through(const Dropped& dropped, const Mat3& tilt, double phase, bool with_ccd,
                   Recording* recording) {
  const auto& [shape, rate, can_be_caught] = dropped;
  const double radius = shape.bounds.diagonal().norm() / 2;
  PhysicsWorld world(rate, recording, -9.81 * up);
  btRigidBody& body = world.add(shape, Motion::free, Transform(tilt * shape.to_local.linear().transpose()));
  const double floor = lowest_point(body) - release_height - phase * landing_stride(rate);
  list_faces(*world
                  .add_box({4 * radius + 2, floor_thickness, 4 * radius + 2}, Motion::fixed,
                           moved_to({0, floor - floor_thickness / 2, 0}))
                  .getCollisionShape());

  constexpr double at_rest = 0.25;  // m/s; from here it cannot gain the speed to pass a floor that it lies on
  for (int step = 0, calm = 0; step < longest_fall * rate && calm < 5; ++step) {
    const double speed = body.getLinearVelocity().length() + body.getAngularVelocity().length() * radius;
    const bool may_hit = with_ccd && lowest_point(body) - floor < 2 * speed / rate;
    world.step(may_hit ? 1 + static_cast<int>(speed / rate / (floor_thickness / 3)) : 1);
    // A corner that went in deep is pushed out over several steps, and without any speed.
    calm = speed < at_rest && world.touching() && lowest_point(body) > floor - contact_skin ? calm + 1 : 0;
    if (position_of(body).y() < floor - floor_thickness - radius) break;
  }
  const bool through = (can_be_caught ? lowest_point(body) : position_of(body).y()) < floor - floor_thickness;
  world.note(through ? "tunnelled" : "settled");
  return through;
}

ScenarioResult run_drop(const Stage& stage) {
  if (!may_move(stage.body()) || !stage.shape(stage.index).can_move()) return skipped("it does not move");
  // No better collider would help something that a single step carries half way through the floor.
  const double stopped_from = 2 * landing_stride(stage.settings.rate) - floor_thickness;
  if (const std::optional<Box> whole = collision_box(stage.body());
      whole && whole->size.x() < stopped_from && meets_thickness_limits(stage.body(), stage.settings))
    return skipped(fmt::format("anything under {} thick needs CCD to be sure of landing at this step rate",
                               format_length(stopped_from)));
  constexpr std::array tilts{10.0, 35.0};
  constexpr size_t phases = 3;
  // It is tipped about the two of its own axes that lie nearest to level.
  std::array<Vec3, 3> hinges{stage.art().frame().axes.col(0), stage.art().frame().axes.col(1),
                             stage.art().frame().axes.col(2)};
  std::ranges::stable_sort(hinges, {}, [](const Vec3& axis) { return std::abs(axis.y()) > 0.7; });
  const BodyShape shape(stage.body(), stage.index, to_mass_frame(stage.body()));
  for (int i = 0; i < shape.compound().getNumChildShapes(); ++i)
    list_faces(*shape.compound().getChildShape(i));
  const Dropped dropped{shape, stage.settings.rate, has_a_slender_part(stage.body())};
  std::set<size_t> through_with_ccd;
  Matrix matrix = run_matrix(stage, 2 * tilts.size() * phases, [&](size_t cell, Recording* recording) {
    const double angle = tilts[cell / 2 % tilts.size()];
    const size_t offset = cell / 2 / tilts.size();
    const double phase = static_cast<double>(offset) / phases;
    const Mat3 tilt = rotation_about(hinges[cell % 2], radians(angle));
    const bool through = falls_through(dropped, tilt, phase, false, recording);
    if (through && falls_through(dropped, tilt, phase, true, nullptr)) through_with_ccd.insert(cell);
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
