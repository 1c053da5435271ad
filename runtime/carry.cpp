// Two people carry the body through a doorway that its art clears. The one who stands is the pivot, and the
// other steers round them on an arc. The wall is the plane x = 0.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double door_clearance = 0.1;  // m
constexpr double door_depth = 0.15;     // m
constexpr double far_end_lift = 0.7;    // m
constexpr double most_tilt = radians(35);

struct CarryPath {
  double turn;  // Degrees that each carrier steers through.
  bool lifted;
  bool on_its_side;
};
constexpr std::array<CarryPath, 6> carry_paths{{{0, false, false},
                                                {0, true, true},
                                                {40, false, true},
                                                {40, true, false},
                                                {-75, false, false},
                                                {-75, true, true}}};

std::vector<Transform> poses_along(const CarryPath& path, double length) {
  constexpr int steps_a_leg = 12;
  // The cap applies to the pose as carried, whatever the lift would give on a short prop.
  const double tilt = path.lifted ? std::min(std::asin(std::min(far_end_lift / length, 1.0)), most_tilt) : 0;
  const Transform held(rotation_about(Vec3::UnitZ(), tilt) *
                       rotation_about(Vec3::UnitX(), radians(path.on_its_side ? 90 : 0)));
  const double half = std::cos(tilt) * length / 2 + 0.3;  // To where each carrier stands.
  const auto turned_about = [](const Vec3& pivot, double angle) {
    return Transform(moved_to(pivot) * Transform(rotation_about(up, radians(angle))) * moved_to(-pivot));
  };
  std::vector<Transform> poses;
  for (int step = 0; step <= 3 * steps_a_leg; ++step) {
    const auto leg = [&](int number) {
      return std::clamp(static_cast<double>(step) / steps_a_leg - number, 0.0, 1.0);
    };
    // The front carrier stands in the door while the back one lines up; both walk; then they swap parts.
    const Transform lining_up = turned_about({half, 0, 0}, path.turn * (1 - leg(0)));
    const Transform turning_off = turned_about({-half, 0, 0}, path.turn * leg(2));
    poses.push_back(moved_to({half * (2 * leg(1) - 1), 0, 0}) * lining_up * turning_off * held);
  }
  return poses;
}

// All of the wall that the art's own box passes through.
Bounds opening_for(const std::vector<Transform>& poses, const Vec3& size) {
  Bounds opening;
  for (const Transform& pose : poses) {
    const Polyhedron art = polyhedron_of(Box{pose.translation(), pose.linear(), size});
    const double half = door_depth / 2 + door_clearance;
    opening.extend(
        bounds_of(corners_of(clipped(clipped(art, {Vec3::UnitX(), half}), {-Vec3::UnitX(), half}))));
  }
  return padded(opening, door_clearance);
}

ScenarioResult run_carry(const Stage& stage) {
  if (std::string why = why_not_carried(stage); !why.empty()) return skipped(std::move(why));
  const BodyShape shape(stage.body(), stage.index, to_prop_space(stage.art()));
  const Vec3 size = stage.art().frame().size;
  double steepest = 0;
  Matrix matrix = run_matrix(stage, carry_paths.size(), [&](size_t cell, Recording* recording) {
    const CarryPath& path = carry_paths[cell];
    const std::vector<Transform> poses = poses_along(path, size.x());
    const Bounds opening = opening_for(poses, size);
    PhysicsWorld world(stage.settings.rate, recording);
    world.add(shape, Motion::free, poses.front());
    constexpr double frame = 1;  // m of wall on every side
    for (int side = 0; side < 4; ++side) {
      const int axis = 1 + side / 2;
      Vec3 extent(door_depth, opening.sizes().y() + 2 * frame, opening.sizes().z() + 2 * frame);
      Vec3 centre(0, opening.center().y(), opening.center().z());
      extent[axis] = frame;
      centre[axis] += (side % 2 == 0 ? 1 : -1) * (opening.sizes()[axis] + frame) / 2;
      world.add_box(extent, Motion::fixed, moved_to(centre));
    }
    double deepest = 0;
    for (const Transform& pose : poses) {
      world.place(pose);
      deepest = std::max(deepest, world.penetration());
      steepest = std::max(steepest, std::asin(pose.linear()(1, 0)));
    }
    return CellOutcome{
        deepest > contact_skin, deepest,
        fmt::format("turning {:g}°, {}, {}", path.turn, path.lifted ? "far end lifted" : "level",
                    path.on_its_side ? "on its side" : "on edge")};
  });

  ScenarioResult& result = matrix.result;
  result.measured["overlap"] = matrix.worst;
  result.measured["tilt"] = steepest;
  result.message = "passes every doorway that its mesh clears by 10 cm";
  if (matrix.failed > 0) {
    result.verdict = Verdict::advice;
    result.message =
        fmt::format("sticks by {} in a doorway that its mesh clears by 10 cm", format_length(matrix.worst));
  }
  return result;
}

}  // namespace

Scenario carry_scenario() { return {{.name = "carry"}, run_carry}; }

}  // namespace hullcheck::runtime
