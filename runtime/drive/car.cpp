#include "runtime/drive/car.h"

namespace hullcheck::runtime {
namespace {

constexpr double car_standoff = 0.003;  // m; a sweep that starts in contact would be stopped at once
constexpr double overrun = 1.5;         // m; past the end of a piece, onto the next one

constexpr double head_on = 60;  // Degrees; between the surface and what the car hits

// Whether the art has the same obstruction. Collision may approximate a bend in the art with corners, but a
// bend in the art does not excuse a step that the car hits head on.
bool is_in_the_art(const Obstruction& obstruction, double turn) {
  constexpr double flat_over_a_gap = 0.02;  // m
  if (obstruction.ledge == infinity) return obstruction.art_relief > flat_over_a_gap;
  return (turn > head_on ? obstruction.art_steps : obstruction.art_relief) > obstruction.ledge / 2;
}

class Car {
 public:
  Car(const Course& course, const CarTrack& track, const CarRun& run, Recording* recording)
      : course_(course),
        settings_(course.stage.settings),
        track_(track),
        run_(run),
        world_(settings_.rate, recording),
        along_(run.direction * track.strip.to_local.linear().row(0)),
        surface_(track.outward()),
        heading_(std::cos(radians(run.angle)) * along_ - std::sin(radians(run.angle)) * surface_),
        axes_(axes_from(heading_, surface_.cross(heading_))) {
    const Bounds& region = track.strip.region;
    const Vec3& car = settings_.drive.car;
    size_ = {car.x(), region.sizes().y(), track.is_road ? car.y() : car.z()};
    // The car's leading corner starts near the beginning of the run, a little away from the art.
    const bool forwards = run.direction > 0;
    const double lead_in =
        (run.starts_early ? -1 : 0.3) + run.phase * std::min(run.speed / settings_.rate, 0.5);  // m
    const Vec3 corner = track.strip.to_local.inverse(Eigen::Isometry) *
                        Vec3((forwards ? region.min().x() : region.max().x()) + run.direction * lead_in,
                             region.center().y(), track.ends.at(forwards ? 0 : 1) + landing_height);
    position_ = corner + axes_ * Vec3(-size_.x(), 0, size_.z()) / 2;
    finish_ = along_.dot(position_) + region.sizes().x() - lead_in + overrun;
    world_.add_box(size_, Motion::free, pose());
    for (const size_t piece : course.solid) world_.add(course.stage.shape(piece), Motion::fixed);
  }

  CarOutcome drive() {
    if (world_.penetration() > 0 || !advance(-2 * landing_height * surface_)) return {};
    enter_contact();
    const double longest = 3 * (finish_ - along_.dot(position_)) / run_.speed;  // s
    for (int step = 0; step < longest * settings_.rate && along_.dot(position_) < finish_ && !has_ended_;
         ++step) {
      take_a_step();
      world_.place(pose());
    }
    return outcome_;
  }

 private:
  static constexpr double landing_height = 0.5;  // m

  Transform pose() const { return moved_to(position_) * Transform(axes_); }

  // Sweeps the car, and stops it just short of what it hits.
  std::optional<Hit> advance(const Vec3& move) {
    world_.hold(pose());
    std::optional<Hit> hit = world_.sweep(move);
    position_ += hit ? Vec3(hit->fraction * move + car_standoff * hit->normal) : move;
    return hit;
  }

  // A contact bounces the car once, when the contact begins.
  void enter_contact() {
    constexpr double restitution = 0.2;
    bounce_ = restitution * run_.speed * std::sin(radians(run_.angle));
    outcome_.hits = 1;
    is_in_contact_ = true;
    world_.note("scrape entered");
  }

  void take_a_step() {
    constexpr int most_slides = 6;
    constexpr double grip = 0.05;   // s; the time constant with which the tyres damp a bounce
    constexpr double parted = 0.5;  // m; a game's contact lasts until the car is this far away
    Vec3 move = (run_.speed * heading_ + bounce_ * surface_) / settings_.rate;
    bounce_ *= std::exp(-1 / (settings_.rate * grip));
    bool has_touched = false;
    for (int slide = 0; slide < most_slides && !has_ended_; ++slide) {
      const std::optional<Hit> hit = advance(move);
      if (!hit) break;
      has_touched = true;
      move *= 1 - hit->fraction;
      if (meet(*hit)) move -= std::min(move.dot(hit->normal), 0.0) * hit->normal;
    }
    if (has_touched) return;
    world_.hold(pose());
    if (is_in_contact_ && !world_.sweep(-parted * surface_)) {
      world_.note("scrape left");
      is_in_contact_ = false;
      has_ended_ = true;  // The rail has ended, or bends away.
    }
  }

  // Handles a hit. Returns false if the car rides over a low ledge, and true if the hit deflects or stops it.
  bool meet(const Hit& hit) {
    const double turn = degrees(std::acos(std::clamp(hit.normal.dot(surface_), -1.0, 1.0)));
    if (turn < gentle_bend || hit.normal.dot(along_) > surface_.dot(along_)) {
      if (turn < gentle_bend && (hit.point - position_).dot(heading_) > 0.49 * size_.x())
        surface_ = hit.normal;
      return true;
    }
    if (rides_over()) return false;
    const Obstruction obstruction = obstruction_at(course_, track_, hit.point, along_, surface_);
    if (obstruction.ledge < settings_.drive.ledge) return true;
    has_ended_ = true;
    if (is_in_the_art(obstruction, turn)) {
      world_.note("met something that the mesh has too");
      return true;
    }
    strike(hit, turn, obstruction);
    return true;
  }

  bool rides_over() {
    constexpr double ahead = 0.3;  // m
    const Vec3 clear = position_ + (settings_.drive.ledge - car_standoff) * surface_;
    world_.hold(moved_to(clear) * Transform(axes_));
    if (world_.sweep(ahead * (along_ - along_.dot(surface_) * surface_).normalized())) return false;
    position_ = clear + 2 * car_standoff * along_ + car_standoff * surface_;
    return true;
  }

  // A point inside the collider to blame: the collider that was struck, or a sunken collider just before it.
  Contact culprit_of(const Hit& hit, const Obstruction& obstruction) {
    constexpr double skin = 0.005;  // m
    constexpr double before = 0.1;  // m
    const std::optional<Hit> dent = obstruction.follows_a_dent
                                        ? world_.trace(hit.point - before * along_ + before * surface_,
                                                       -2 * (before + obstruction.ledge) * surface_)
                                        : std::nullopt;
    const Hit& blamed = dent ? *dent : hit;
    return {0, blamed.point - skin * blamed.normal, blamed.body};
  }

  void strike(const Hit& hit, double turn, const Obstruction& obstruction) {
    constexpr double thrown_from = 3;  // m/s, away from the surface
    const Stage& stage = course_.stage;
    const Contact culprit = culprit_of(hit, obstruction);
    outcome_.culprit = culprit.body.value_or(stage.index);
    const std::string collider = collider_at(stage.scene[outcome_.culprit], culprit.point);
    const bool is_gap = obstruction.ledge == infinity;
    const double thrown_at = run_.speed * std::sin(radians(turn)) * std::cos(radians(turn));
    ++outcome_.hits;
    if (!is_gap) outcome_.ledge = obstruction.ledge;
    const std::string effect = turn > head_on ? "was stopped dead"
                               : thrown_at > thrown_from
                                   ? fmt::format("was thrown off at {:.0f} m/s", thrown_at)
                                   : "counted a second hit in one scrape";
    world_.note(turn > head_on ? "stopped" : "struck");
    const std::string name = outcome_.culprit == stage.index ? collider : what_it_met(stage, culprit);
    const std::string cause =
        is_gap ? fmt::format("the collision has a gap before {}, and the mesh has none", name)
               : fmt::format("{} {} a {} ledge that the mesh does not have", name,
                             obstruction.follows_a_dent ? "is set back, which leaves" : "makes",
                             format_length(obstruction.ledge));
    outcome_.mishap = {Symptom::snag,
                       fmt::format("a car at {:.0f} km/h {} on {}, at {}: {}", 3.6 * run_.speed, effect,
                                   side_facing(track_.outward()), format_point(hit.point), cause),
                       {collider},
                       hit.point};
  }

  const Course& course_;
  const SimSettings& settings_;
  const CarTrack& track_;
  CarRun run_;
  PhysicsWorld world_;
  Vec3 along_;
  Vec3 surface_;  // The normal of the surface that the car slides along.
  Vec3 heading_;
  Mat3 axes_;  // The car's axes: forwards, across the track's strip, and away from the surface.
  Vec3 size_;
  Vec3 position_;
  double finish_ = 0;
  double bounce_ = 0;  // m/s
  bool is_in_contact_ = false;
  bool has_ended_ = false;
  CarOutcome outcome_;
};

}  // namespace

CarOutcome drive_a_car(const Course& course, const CarTrack& track, const CarRun& run, Recording* recording) {
  CarOutcome outcome = Car(course, track, run, recording).drive();
  if (outcome.hits > 0 || !run.starts_early) return outcome;
  // The early start found no piece before this one, so start on this piece instead.
  return Car(course, track, {run.speed, run.angle, run.direction, run.phase}, recording).drive();
}

}  // namespace hullcheck::runtime
