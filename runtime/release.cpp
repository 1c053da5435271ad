#include "runtime/release.h"

#include "geometry/width.h"

namespace hullcheck::runtime {
namespace {

// How far a dropped body falls during the step in which it lands.
double landing_stride(double rate) { return std::sqrt(2 * gravity * release_height) / rate; }

// A leg or a board can end up stuck in the floor. Any engine pushes the corner of a bulkier part back out.
bool has_a_slender_part(const Body& body) {
  constexpr double slender = 0.05;  // m
  return std::ranges::any_of(blocking_solids(body),
                             [](const Solid* solid) { return thinnest_box(*solid).size.x() < slender; });
}

}  // namespace

Dropped::Dropped(const Stage& stage)
    : shape_(stage.body(), stage.index, to_mass_frame(stage.body())),
      can_be_caught_(has_a_slender_part(stage.body())) {
  shape_.list_faces();
}

bool Dropped::falls_through(const Release& release, Recording* recording) const {
  constexpr double longest_fall = 3;  // s; a tall thing takes this long to topple and lie still
  const auto& [tilt, rate, phase, with_ccd] = release;
  const double radius = shape_.bounds.diagonal().norm() / 2;
  PhysicsWorld world(rate, recording, -gravity * up);
  const Thing body = world.add(shape_, Motion::free, Transform(tilt * shape_.to_local.linear().transpose()));
  const double floor = body.lowest_point() - release_height - phase * landing_stride(rate);
  world
      .add_box({4 * radius + 2, floor_thickness, 4 * radius + 2}, Motion::fixed,
               moved_to({0, floor - floor_thickness / 2, 0}))
      .list_faces();

  constexpr double at_rest = 0.25;  // m/s; a body on the floor that is slower than this cannot tunnel
  for (int step = 0, calm = 0; step < longest_fall * rate && calm < 5; ++step) {
    const double speed = body.velocity().norm() + body.spin().norm() * radius;
    const bool may_hit = with_ccd && body.lowest_point() - floor < 2 * speed / rate;
    world.step(may_hit ? 1 + static_cast<int>(speed / rate / (floor_thickness / 3)) : 1);
    // Low speed is not enough: a corner that went in deep is pushed out over several steps, with no velocity.
    calm = speed < at_rest && world.touching() && body.lowest_point() > floor - contact_skin ? calm + 1 : 0;
    if (body.position().y() < floor - floor_thickness - radius) break;
  }
  const bool through = (can_be_caught_ ? body.lowest_point() : body.position().y()) < floor - floor_thickness;
  world.note(through ? "tunnelled" : "settled");
  return through;
}

std::string why_landing_is_left_to_ccd(const Stage& stage) {
  // A single step carries any thinner body more than half way through the floor.
  const double stopped_from = 2 * landing_stride(stage.settings.rate) - floor_thickness;
  const std::optional<Box> whole = collision_box(stage.body());
  if (!whole || whole->size.x() >= stopped_from || !meets_thickness_limits(stage.body(), stage.settings))
    return {};
  return fmt::format("anything under {} thick needs CCD to be sure of landing at this step rate",
                     format_length(stopped_from));
}

}  // namespace hullcheck::runtime
