// The body is dropped at a tilt onto a thin floor, first without CCD and then, if it falls through, with CCD.
#include "runtime/release.h"
#include "runtime/tunnelling.h"

namespace hullcheck::runtime {
namespace {

ScenarioResult run_drop(const Stage& stage) {
  if (!may_move(stage.body()) || !stage.shape(stage.index).can_move()) return skipped("it does not move");
  if (std::string why = why_landing_is_left_to_ccd(stage); !why.empty())
    return {.message = std::move(why), .remedy = "Turn on CCD while it falls."};
  constexpr std::array tilts{10.0, 35.0};
  constexpr size_t phases = 3;
  constexpr size_t trials = 2 * tilts.size() * phases;
  // The body is tilted about the two of its axes that are closest to horizontal.
  std::array<Vec3, 3> hinges{stage.art().frame().axes.col(0), stage.art().frame().axes.col(1),
                             stage.art().frame().axes.col(2)};
  std::ranges::stable_sort(hinges, {}, [](const Vec3& axis) { return std::abs(axis.y()) > 0.7; });
  const auto angle_in = [&](size_t trial) { return tilts[trial / 2 % tilts.size()]; };
  const auto release_in = [&](size_t trial, double rate, bool with_ccd) {
    const size_t offset = trial / 2 / tilts.size();
    return Release{rotation_about(hinges[trial % 2], radians(angle_in(trial))), rate,
                   static_cast<double>(offset) / phases, with_ccd};
  };

  const Dropped dropped(stage);
  std::set<size_t> through_with_ccd;
  Matrix matrix = run_matrix(stage, trials, [&](size_t trial, Recording* recording) {
    const Release release = release_in(trial, stage.settings.rate, false);
    const bool through = dropped.falls_through(release, recording);
    if (through && dropped.falls_through(release_in(trial, release.rate, true), nullptr))
      through_with_ccd.insert(trial);
    return Trial{through ? std::optional(Mishap{Symptom::fall}) : std::nullopt, 0,
                 fmt::format("tilted {:g}° about its {} side, offset {:.2f} of a step", angle_in(trial),
                             trial % 2 == 0 ? "long" : "short", release.phase)};
  });

  ScenarioResult& result = matrix.result;
  result.measured["failed_cells_with_ccd"] = through_with_ccd.size();
  result.message = "a 4 cm floor stopped it whenever it was let go at a tilt from 1 m";
  if (matrix.failed == 0) return result;
  result.verdict = Verdict::advice;
  result.message = "it sank through a 4 cm floor when it was let go at a tilt from 1 m";
  if (!through_with_ccd.empty())
    result.message += fmt::format(", and in {} with CCD too", count_of(through_with_ccd.size(), "trial"));
  result.mishaps = {{Symptom::fall, result.message, {thinnest_collider(stage.body())}}};
  const auto floor_holds = [&](double rate) {
    for (size_t trial = 0; trial < trials; ++trial) {
      if (dropped.falls_through(release_in(trial, rate, false), nullptr)) return false;
    }
    return true;
  };
  if (stage.request.finds_remedies)
    add_tunnelling_remedy(stage, floor_holds, through_with_ccd.empty(), result);
  return result;
}

}  // namespace

Scenario drop_scenario() { return {{.name = "drop", .symptoms = {Symptom::fall}}, run_drop}; }

}  // namespace hullcheck::runtime
