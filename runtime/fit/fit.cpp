// The body is taken through each opening, once as its art and once as its collision.
#include <fmt/ranges.h>

#include "runtime/fit/fitting.h"

namespace hullcheck::runtime {
namespace {

std::string manner_of(const WayThrough& way) {
  if (way.route.manner == Manner::hooked_round_a_jamb) return "hooked round the frame";
  if (way.route.manner == Manner::tipped_under_the_lintel) return "tilted as it passes under the lintel";
  const double lean = degrees(std::acos(std::clamp(way.route.legs.front().turn(1, 1), -1.0, 1.0)));
  if (lean < 1) return "upright";
  return std::abs(lean - 90) < 1 ? "tipped over" : fmt::format("leaning at {:.0f}°", lean);
}

// `largest` is the rectangle whose size the message has already given. In an arch, the best route may use a
// narrower rectangle that reaches higher.
std::string what_it_needs(const WayThrough& way, const Aperture& largest) {
  if (way.width == infinity) return "is too tall for the opening in every pose that was tried";
  const bool is_higher_up = way.aperture.across.length() < largest.across.length() - fit_tolerance;
  return fmt::format("needs a width of {}{}", format_length(way.width),
                     is_higher_up ? fmt::format(" at a height where there is only {}",
                                                format_length(way.aperture.across.length()))
                                  : "");
}

std::string what_the_frame_does(const Fitting& fitting) {
  const std::vector<Aperture>& left = fitting.entrance->collision;
  const std::string subject = fmt::format("{}", fmt::join(fitting.frame_culprits, " and "));
  const char* ending = fitting.frame_culprits.size() == 1 ? "s" : "";
  if (left.empty()) return fmt::format("{} seal{} the opening", subject, ending);
  return fmt::format("{} leave{} the opening only {} wide and {} high", subject, ending,
                     format_length(left.front().across.length()),
                     format_length(left.front().height.length()));
}

Mishap blame_on_collision(const Fitting& fitting) {
  const Entrance& entrance = *fitting.entrance;
  Mishap mishap{.symptom = Symptom::stuck, .colliders = fitting.culprits()};
  std::vector<std::string> causes;
  if (!fitting.own_culprit.empty()) {
    causes.push_back(fitting.own_culprit + " reaches too far beyond the mesh");
    if (!entrance.collision.empty())
      causes.back() += ", so it " + what_it_needs(fitting.collision, entrance.art.front());
  }
  if (!fitting.frame_culprits.empty()) causes.push_back(what_the_frame_does(fitting));
  mishap.what = fmt::format("its mesh goes through {}, {}, but no way was found for its collision: {}",
                            describe(entrance), manner_of(fitting.art), fmt::join(causes, ", and "));
  return mishap;
}

// Records the body moving along its route until it is through or stuck. No carriers are simulated.
void record_passage(const Stage& stage, const Fitting& fitting, Recording* recording) {
  constexpr double stride = 0.02;  // m
  const BodyShape shape(stage.body(), stage.index, moved_to(-stage.art().frame().centre));
  PhysicsWorld world(stage.settings.rate, recording);
  world.add(shape, Motion::free, fitting.poses.front());
  add_frame(world, fitting);
  for (size_t i = 1; i < fitting.poses.size(); ++i) {
    const Vec3 move = fitting.poses[i].translation() - fitting.poses[i - 1].translation();
    const int steps = static_cast<int>(std::ceil(move.norm() / stride));
    for (int step = 1; step <= std::max(steps, 1); ++step) {
      world.place(moved_to(move * (static_cast<double>(step) / std::max(steps, 1) - 1)) * fitting.poses[i]);
      if (!fitting.collision.fits() && world.penetration() > 0) return world.note("stuck");
    }
  }
  world.note(fitting.collision.fits() ? "through" : "stuck");
}

Trial trial_of(const Fitting& fitting) {
  constexpr double furthest = 100;  // m; stands in for an infinite shortfall
  const double shortfall = std::min(-fitting.collision.clearance(), furthest);
  Trial trial{.badness = shortfall, .label = "through " + describe(*fitting.entrance)};
  if (fitting.only_art_fits()) {
    trial.mishap = blame_on_collision(fitting);
    // A sealed doorway says less about this prop than a narrow one does.
    trial.badness = fitting.entrance->collision.empty() ? 2 * furthest : 4 * furthest + shortfall;
  } else if (!fitting.collision.fits()) {
    trial.mishap = {Symptom::stuck,
                    fmt::format("no way found through {}: even its mesh {}", describe(*fitting.entrance),
                                what_it_needs(fitting.art, fitting.entrance->art.front()))};
  }
  return trial;
}

ScenarioResult run_fit(const Stage& stage) {
  const auto& entrances = stage.request.entrances;
  const bool is_in_a_scene = !entrances || entrances->empty() || !entrances->front().frames.empty();
  if (std::string why = why_not_carried(stage); is_in_a_scene && !why.empty()) return skipped(std::move(why));
  if (stage.shape(stage.index).empty()) return skipped("it makes no physics body");
  if (!entrances || entrances->empty()) return skipped("there is no doorway to try; name one with --through");
  const std::vector<Fitting>& fittings = fittings_of(stage);
  if (fittings.empty()) return skipped("it is part of a doorway");
  Matrix matrix = run_matrix(stage, fittings.size(), [&](size_t trial, Recording* recording) {
    if (recording != nullptr) record_passage(stage, fittings[trial], recording);
    return trial_of(fittings[trial]);
  });

  ScenarioResult& result = matrix.result;
  const Fitting& worst = fittings[result.worst_trial];
  const Entrance& entrance = *worst.entrance;
  result.measured["opening_width"] = worst.art.aperture.across.length();
  result.measured["opening_width_by_collision"] = worst.collision.aperture.across.length();
  if (worst.art.width < infinity) result.measured["width_needed"] = worst.art.width;
  if (worst.collision.width < infinity) result.measured["width_needed_by_collision"] = worst.collision.width;
  if (matrix.failed == 0) {
    result.message = fmt::format("it goes through {}, {}", describe(entrance), manner_of(worst.collision));
    if (!worst.art.fits()) result.message += ", though its mesh cuts through the frame";
    return result;
  }
  result.message = result.mishaps.front().what;
  if (is_in_a_scene) result.mishaps.front().point = entrance.hole.space().centre;
  result.verdict = worst.only_art_fits() ? Verdict::fail : Verdict::advice;
  // A level's sealed arch may be a decoration, or the edge of the map.
  result.is_conclusive = worst.only_art_fits() && !(is_in_a_scene && entrance.collision.empty());
  if (worst.only_art_fits()) {
    if (worst.own_culprit.empty()) result.suspect = entrance.intruding_body;
    result.remedy = fmt::format("Make {} follow the mesh more closely.",
                                fmt::join(result.mishaps.front().colliders, " and "));
  } else if (worst.art.width < infinity && worst.collision.width < infinity) {
    result.remedy = fmt::format(
        "For both its mesh and its collision to pass, widen the opening by more than {}, or make the prop "
        "smaller.",
        format_length(-std::min(worst.art.clearance(), worst.collision.clearance())));
  } else {
    result.remedy = "Make the opening larger, or the prop smaller.";
  }
  return result;
}

}  // namespace

Scenario fit_scenario() {
  return {{.name = "fit", .symptoms = {Symptom::stuck}, .uses_entrances = true}, run_fit};
}

}  // namespace hullcheck::runtime
