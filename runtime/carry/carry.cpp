// The body is picked up, carried through a doorway, turned, towed and put down, as in a game about moving
// furniture.
#include "runtime/carry/carriers.h"
#include "runtime/carry/trials.h"
#include "runtime/fit/fitting.h"

namespace hullcheck::runtime {
namespace {

Verdict verdict_on_carrying(const Stage& stage, const Matrix& matrix) {
  if (matrix.failed == 0) return Verdict::pass;
  if (matrix.worst == harm::passes_through) return verdict_on_tunnelling(stage);
  return matrix.worst > harm::passes_through ? Verdict::fail : Verdict::advice;
}

std::string remedy_for_carrying(const Matrix& matrix, const SimSettings& settings) {
  if (matrix.worst == harm::passes_through)
    return fmt::format(
        "Make the game sweep the prop's rotation as well as its movement, turn the prop more slowly, or "
        "raise the physics rate above {:g} steps a second.",
        settings.rate);
  if (matrix.worst == harm::falls_on_release)
    return settings.carry.release_ccd ? "Thicken its collision."
                                      : "Turn on CCD from its release until it settles.";
  if (matrix.worst == harm::freezes || matrix.worst == harm::needs_the_valve)
    return "Move it so that it overlaps nothing at the start.";
  return matrix.result.mishaps.front().colliders.empty() ? "Make the opening larger, or the prop smaller."
                                                         : "Make the collision follow the mesh more closely.";
}

void report_on_the_settings(const CarrySettings& settings, const CarryRecord& record,
                            ScenarioResult& result) {
  if (settings.latency > 0) {
    result.measured["largest_correction"] = record.largest_correction;
    result.message += fmt::format("; at a latency of {:g} ms, the largest correction after a snag was {}",
                                  1000 * settings.latency, format_length(record.largest_correction));
  }
  if (settings.carriers == 1 || tow_lag(settings) > settings.arrival_radius) return;
  if (result.verdict == Verdict::pass) result.verdict = Verdict::advice;
  result.message += fmt::format(
      "; with these settings a towed carrier will flicker between walking and standing, because it lags by "
      "{}, which is inside the arrival radius of {}",
      format_length(tow_lag(settings)), format_length(settings.arrival_radius));
  if (!result.remedy.empty()) result.remedy += ' ';
  result.remedy += fmt::format("Set the arrival radius well under {}, or lengthen the tow ramp.",
                               format_length(tow_lag(settings)));
}

ScenarioResult run_carry(const Stage& stage) {
  if (std::string why = why_not_carried(stage); !why.empty()) return skipped(std::move(why));
  CarryRecord record;
  const std::vector<CarryTrial> trials = carry_trials(stage, record);
  Matrix matrix = run_matrix(stage, trials.size(),
                             [&](size_t trial, Recording* recording) { return trials[trial](recording); });

  ScenarioResult& result = matrix.result;
  result.measured["overlap"] = record.deepest_overlap;
  result.measured["tilt"] = record.steepest_tilt;
  result.measured["valve_lift"] = record.valve_lift;
  result.measured["tows_started"] = record.tows_started;
  result.verdict = verdict_on_carrying(stage, matrix);
  if (matrix.failed > 0) {
    result.message = result.mishaps.front().what;
    result.remedy = remedy_for_carrying(matrix, stage.settings);
    result.is_conclusive = matrix.worst == harm::only_its_collision_sticks;
  } else {
    result.message =
        fittings_of(stage).empty()
            ? "it was carried through a test doorway that its mesh clears by 10 cm; no real doorway is known"
            : "it was carried through " + describe(*fittings_of(stage).front().entrance);
  }
  report_on_the_settings(stage.settings.carry, record, result);
  return result;
}

}  // namespace

Scenario carry_scenario() {
  return {
      {.name = "carry", .symptoms = {Symptom::stuck, Symptom::tunnel, Symptom::fall}, .uses_entrances = true},
      run_carry};
}

}  // namespace hullcheck::runtime
