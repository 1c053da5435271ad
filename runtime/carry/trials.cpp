#include "runtime/carry/trials.h"

#include <fmt/ranges.h>

#include "runtime/carry/paths.h"
#include "runtime/fit/fitting.h"
#include "runtime/release.h"

namespace hullcheck::runtime {
namespace {

constexpr double door_clearance = 0.1;  // m; between the art and a generated test doorway
constexpr double shortest_hold = 0.3;   // m; two carriers cannot stand closer together

// One trial's world, with the prop in its carriers' hands.
struct Haul {
  const Stage& stage;
  CarryRecord& record;
  BodyShape shape;
  PhysicsWorld world;
  SweptProp prop;
  Carriers carriers;

  // `to_hold` maps the file's space to the carrying space, whose X axis runs from the rear grip to the front
  // one.
  Haul(const Stage& own_stage, CarryRecord& own_record, const Transform& to_hold, double length, size_t count,
       const Stance& start, Recording* recording)
      : stage(own_stage),
        record(own_record),
        shape(stage.body(), stage.index, to_hold),
        world(stage.settings.rate, recording),
        prop(world, stage.settings.carry, stage.art().frame().size.norm() / 2, start),
        carriers(stage.settings, count, std::max(length, shortest_hold), start) {
    world.add(shape, Motion::free, start.pose());
  }

  void keep_on(const CarryInputs& inputs, double seconds) {
    for (int step = 0; step < seconds * stage.settings.rate; ++step) carriers.step(inputs, prop);
  }

  // Records the client's correction. Called by the trials in which the prop may snag.
  void count_correction() {
    record.largest_correction = std::max(record.largest_correction, carriers.largest_correction);
  }

  // The name of the prop's collider at a point in the trial's world space.
  std::string own_collider_at(const Vec3& point) const {
    return collider_at(stage.body(),
                       (prop.stance().pose() * shape.to_local).inverse(Eigen::Isometry) * point);
  }

  // Ends the trial: updates the record and checks for tunnelling, which can happen in any trial. `obstacle`
  // names what the trial put in the prop's way.
  Trial outcome(std::string label, const std::string& obstacle) {
    record.steepest_tilt = std::max(record.steepest_tilt, std::abs(prop.stance().tilt));
    record.valve_lift = std::max(record.valve_lift, prop.valve_lift);
    record.deepest_overlap = std::max(record.deepest_overlap, prop.valve_contact.depth);
    if (!prop.passed_through) return {.badness = harm::none, .label = std::move(label)};
    const std::string collider = thinnest_collider(stage.body());
    return {
        Mishap{Symptom::tunnel, fmt::format("it passed through {} as it was turned", obstacle), {collider}},
        harm::passes_through, std::move(label)};
  }
};

std::string by_carriers(size_t count) { return count == 1 ? "by one carrier" : "by two carriers"; }

Trial pick_up(const Stage& stage, CarryRecord& record, Recording* recording) {
  const Stance start{stage.art().frame().centre};
  Haul haul(stage, record, moved_to(-start.position), 0, 1, start, recording);
  for (const size_t other : stage.neighbours) haul.world.add(stage.shape(other), Motion::fixed);
  haul.keep_on({CarryInput{.view_pitch = 10}}, 0.2);
  Trial trial = haul.outcome("picked up where it stands", "a neighbour");
  const Contact& overlap = haul.prop.valve_contact;
  if (!overlap.body) return trial;
  const std::string start_place =
      fmt::format("it starts {} inside {}", format_length(overlap.depth), what_it_met(stage, overlap));
  trial.badness = haul.prop.is_frozen ? harm::freezes : harm::needs_the_valve;
  trial.mishap = mishap_at(stage, Symptom::stuck, overlap);
  trial.mishap->what =
      haul.prop.is_frozen
          ? fmt::format("it froze when it was picked up: {}, and the release valve could not free it",
                        start_place)
          : fmt::format("it needed the release valve when it was picked up: {}, and had to be lifted {}",
                        start_place, format_length(haul.prop.valve_lift));
  return trial;
}

// `doorway` is how messages name the door frame that has been added to the world.
Trial go_through(Haul& haul, const std::vector<Stance>& path, double clearance, const std::string& doorway,
                 const std::string& how) {
  constexpr double finest_stride = 0.003;  // m; at the prop's tip
  const double finest_turn =
      std::max(clearance / 3, finest_stride) / (haul.stage.art().frame().size.norm() / 2);
  const bool got_through = follow(path, finest_turn, haul.stage.settings, haul.carriers, haul.prop);
  haul.world.note(got_through ? "through" : "stuck");
  haul.count_correction();
  Trial trial = haul.outcome(fmt::format("{}, {}", by_carriers(haul.carriers.count()), how), doorway);
  if (got_through || trial.mishap) return trial;
  trial.badness = harm::sticks;
  trial.mishap = {Symptom::stuck,
                  "its carriers could not lift or tilt it far enough to get it through " + doorway};
  if (haul.prop.blocked_by || haul.prop.is_frozen) {
    const std::string collider = haul.own_collider_at(haul.prop.blocked_by ? haul.prop.blocked_by->point
                                                                           : haul.prop.valve_contact.point);
    trial.mishap = {Symptom::stuck,
                    fmt::format("it stuck in {}, where {} caught on the frame", doorway, collider),
                    {collider}};
  }
  return trial;
}

Trial through_our_doorway(const Stage& stage, CarryRecord& record, const Approach& approach, size_t count,
                          Recording* recording) {
  const Transform roll(rotation_about(Vec3::UnitX(), radians(approach.on_its_side ? 90 : 0)));
  const Vec3 size = (roll.linear() * stage.art().frame().size).cwiseAbs();
  const std::vector<Stance> path =
      path_for(approach, std::max(size.x(), shortest_hold), stage.settings.carry);
  Haul haul(stage, record, roll * to_prop_space(stage.art()), size.x(), count, path.front(), recording);
  add_frame(haul.world, doorway_for(path, size, door_clearance));
  return go_through(
      haul, path, door_clearance, "a test doorway that its mesh clears by 10 cm",
      fmt::format("turning {:g}°, {}, {}", approach.turn, approach.lifted ? "far end lifted" : "level",
                  approach.on_its_side ? "on its side" : "on edge"));
}

// The grips lie on the prop's axis that is perpendicular to the wall when the prop is half way through.
Trial through_a_real_doorway(const Stage& stage, CarryRecord& record, const Fitting& fitting, size_t count,
                             Recording* recording) {
  const Mat3 attitude = fitting.poses[fitting.poses.size() / 2].linear();
  std::vector<Stance> path;
  path.reserve(fitting.poses.size());
  for (const Transform& pose : fitting.poses)
    path.push_back(stance_of(pose * Transform(attitude.transpose())));
  const double length = extent_along(stage.art().mesh().points, attitude.row(0)).length();
  Haul haul(stage, record, Transform(attitude) * moved_to(-stage.art().frame().centre), length, count,
            path.front(), recording);
  add_frame(haul.world, fitting);
  const std::string doorway = describe(*fitting.entrance);
  Trial trial = go_through(haul, path, fitting.collision.clearance(), doorway, "through " + doorway);
  if (!trial.mishap || trial.badness != harm::sticks) return trial;
  if (fitting.collision.fits()) {
    trial.mishap = {
        Symptom::stuck,
        fmt::format("it fits through {}, but the route is too tight or too steep for its carriers", doorway)};
    return trial;
  }
  trial.mishap = {Symptom::stuck, fmt::format("it stuck in {}, which is too small for it", doorway)};
  if (!fitting.only_art_fits()) return trial;
  trial.badness = harm::only_its_collision_sticks;
  trial.mishap->colliders = fitting.culprits();
  trial.mishap->what = fmt::format("it stuck in {} because of {}, though its mesh would go through", doorway,
                                   fmt::join(trial.mishap->colliders, " and "));
  return trial;
}

// The prop swings round into a post, which should stop it. A single carrier turns the view. With two
// carriers, the front one steers.
Trial turn_to_a_post(const Stage& stage, CarryRecord& record, size_t count, double phase,
                     Recording* recording) {
  const CarrySettings& settings = stage.settings.carry;
  const Vec3& size = stage.art().frame().size;
  Haul haul(stage, record, to_prop_space(stage.art()), size.x(), count, {}, recording);
  const Vec3 pivot = haul.carriers.position(0);
  const double radius = -pivot.x() + 0.4 * size.x();
  const double clear = haul.shape.bounds.sizes().z() + 2 * stage.settings.wall;
  const double angle =
      std::atan2(clear, radius) + radians(30 + phase * settings.turn_rate / stage.settings.rate);
  const Mat3 to_post = rotation_about(up, angle);
  haul.world.add_box({stage.settings.wall, size.y() + 2, stage.settings.wall}, Motion::fixed,
                     moved_to(pivot + to_post * Vec3(radius, 0, 0)) * Transform(to_post));
  if (haul.world.penetration() < 0) {
    std::vector<Stance> arc;
    for (double heading = 0; heading < angle + radians(20); heading += radians(5))
      arc.push_back({pivot - rotation_about(up, heading) * pivot, heading});
    follow(arc, infinity, stage.settings, haul.carriers, haul.prop);
  }
  return haul.outcome(fmt::format("{}, turned into a post", by_carriers(count)),
                      fmt::format("a {} post", format_length(stage.settings.wall)));
}

// The front carrier walks off while the rear one is idle, and then looks up as far as the view goes.
Trial tow_and_lift(const Stage& stage, CarryRecord& record, Recording* recording) {
  const CarrySettings& settings = stage.settings.carry;
  Haul haul(stage, record, to_prop_space(stage.art()), stage.art().frame().size.x(), 2, {}, recording);
  haul.keep_on({CarryInput{}, CarryInput{settings.speed * Vec3::UnitX()}},
               4 * settings.leash / settings.speed);
  record.tows_started = haul.carriers.tows_started;
  constexpr int lifting_steps = 15;
  for (int step = 1; step <= lifting_steps; ++step)
    haul.carriers.step({CarryInput{}, CarryInput{.view_pitch = settings.pitch_limit * step / lifting_steps}},
                       haul.prop);
  return haul.outcome("by two carriers, one of them towed", "nothing");
}

// Snags the prop on a wall, to measure the correction that the client then receives.
Trial walk_into_a_wall(const Stage& stage, CarryRecord& record, size_t count, Recording* recording) {
  const CarrySettings& settings = stage.settings.carry;
  const double run_up = settings.speed * (2 * settings.latency + 0.2);  // m; the client sees it at full speed
  Haul haul(stage, record, to_prop_space(stage.art()), stage.art().frame().size.x(), count, {}, recording);
  const double side = 2 * haul.shape.bounds.diagonal().norm() + 2;
  haul.world.add_box({0.2, side, side}, Motion::fixed,
                     moved_to({haul.shape.bounds.max().x() + run_up + 0.1, 0, 0}));
  const CarryInput ahead{settings.speed * Vec3::UnitX()};
  // With a long latency the leash keeps holding the carriers back, so they may be slow to arrive.
  constexpr double longest_walk = 120;  // s
  for (int step = 0; !haul.prop.blocked_by && step < longest_walk * stage.settings.rate; ++step)
    haul.carriers.step({ahead, ahead}, haul.prop);
  haul.keep_on({ahead, ahead}, 2 * (settings.leash / settings.speed + settings.latency));
  haul.count_correction();
  return haul.outcome(fmt::format("{}, walked into a wall", by_carriers(count)), "a wall");
}

Trial put_down(const Stage& stage, Recording* recording) {
  const CarrySettings& settings = stage.settings.carry;
  const Mat3& axes = stage.art().frame().axes;
  const Mat3 tilt = rotation_about(axes.col(std::abs(axes(1, 2)) > 0.7 ? 1 : 2), radians(settings.tilt_cap));
  Trial trial{.badness = harm::none,
              .label = fmt::format("released at a tilt, {} CCD", settings.release_ccd ? "with" : "without")};
  if (Dropped(stage).falls_through({tilt, stage.settings.rate, 0, settings.release_ccd}, recording)) {
    trial.badness = harm::falls_on_release;
    trial.mishap = {Symptom::fall,
                    "it sank through the floor when it was " + trial.label,
                    {thinnest_collider(stage.body())}};
  }
  return trial;
}

std::vector<CarryTrial> doorway_trials(const Stage& stage, CarryRecord& record, size_t count) {
  constexpr size_t most_doorways = 2;
  const bool is_the_only_way = stage.settings.carry.carriers != 0;
  std::vector<const Fitting*> tightest;
  for (const Fitting& fitting : fittings_of(stage)) {
    // Leave out sealed doorways in the prop's own scene: `fit` reports those.
    if (!fitting.entrance->collision.empty() || fitting.entrance->frames.empty())
      tightest.push_back(&fitting);
  }
  std::ranges::stable_sort(tightest, {}, [](const Fitting* fitting) {
    return std::pair(!fitting->only_art_fits(), fitting->collision.clearance());
  });
  tightest.resize(std::min(tightest.size(), most_doorways));

  std::vector<CarryTrial> trials;
  for (const Fitting* fitting : tightest) {
    // One carrier cannot tilt a prop.
    if (count == 1 && !is_the_only_way && fitting->manner == Manner::tipped_under_the_lintel) continue;
    trials.emplace_back([&stage, &record, fitting, count](Recording* recording) {
      return through_a_real_doorway(stage, record, *fitting, count, recording);
    });
  }
  for (const Approach& approach : approaches) {
    if (!tightest.empty() || (count == 1 && approach.lifted)) continue;
    trials.emplace_back([&stage, &record, &approach, count](Recording* recording) {
      return through_our_doorway(stage, record, approach, count, recording);
    });
  }
  return trials;
}

}  // namespace

std::vector<CarryTrial> carry_trials(const Stage& stage, CarryRecord& record) {
  const CarrySettings& settings = stage.settings.carry;
  std::vector<CarryTrial> trials;
  for (const size_t count : {2, 1}) {
    if (settings.carriers != 0 && static_cast<size_t>(settings.carriers) != count) continue;
    std::ranges::move(doorway_trials(stage, record, count), std::back_inserter(trials));
    for (const double phase : {0.0, 0.5})
      trials.emplace_back(
          [&, count, phase](Recording* to) { return turn_to_a_post(stage, record, count, phase, to); });
    if (count == 2) trials.emplace_back([&](Recording* to) { return tow_and_lift(stage, record, to); });
    if (settings.latency > 0)
      trials.emplace_back([&, count](Recording* to) { return walk_into_a_wall(stage, record, count, to); });
  }
  if (!stage.neighbours.empty())
    trials.emplace_back([&](Recording* to) { return pick_up(stage, record, to); });
  trials.emplace_back([&](Recording* to) { return put_down(stage, to); });
  return trials;
}

}  // namespace hullcheck::runtime
