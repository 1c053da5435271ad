#include "runtime/scenario.h"

#include <numeric>

namespace hullcheck::runtime {

const BodyShape& Stage::shape(size_t body) const {
  const Body& wanted = scene[body];
  const auto known = shapes.find(body);
  return known != shapes.end() ? known->second
                               : shapes.try_emplace(body, wanted, body, to_mass_frame(wanted)).first->second;
}

std::string why_not_carried(const Stage& stage) {
  constexpr double shortest = 0.1;  // m; anything smaller needs CCD whatever its shape
  if (!may_move(stage.body())) return "it is static";
  if (stage.art().frame().size.x() < shortest) return "it is under 10 cm long";
  if (!stage.shape(stage.index).can_move())
    return stage.shape(stage.index).empty() ? "it makes no physics body" : "a triangle mesh cannot move";
  return {};
}

Matrix run_matrix(const Stage& stage, size_t trials, const std::function<Trial(size_t, Recording*)>& run) {
  std::vector<Trial> outcomes;
  outcomes.reserve(trials);
  for (size_t trial = 0; trial < trials; ++trial) outcomes.push_back(run(trial, nullptr));
  std::vector<size_t> worst_first(trials);
  std::iota(worst_first.begin(), worst_first.end(), 0);
  std::ranges::stable_sort(worst_first, std::greater(), [&](size_t trial) {
    return std::pair(outcomes[trial].mishap.has_value(), outcomes[trial].badness);
  });

  const Trial& worst = outcomes[worst_first.front()];
  Matrix matrix{{.verdict = Verdict::pass, .worst_trial = worst_first.front(), .worst = worst.label},
                trials,
                0,
                worst.badness};
  ScenarioResult& result = matrix.result;
  for (const size_t trial : worst_first) {
    const std::optional<Mishap>& mishap = outcomes[trial].mishap;
    if (!mishap) break;
    ++matrix.failed;
    if (std::ranges::count(result.mishaps, mishap->symptom, &Mishap::symptom) == 0)
      result.mishaps.push_back(*mishap);
  }
  result.measured = {{"cells", trials}, {"failed_cells", matrix.failed}};
  if (stage.request.records)
    run(std::min(stage.request.trial.value_or(result.worst_trial), trials - 1), &result.recording);
  return matrix;
}

std::string what_it_met(const Stage& stage, const Contact& contact) {
  if (!contact.body) return "its neighbours";
  const Body& other = stage.scene[*contact.body];
  const std::string collider = collider_at(other, contact.point);
  return collider == other.name ? collider : fmt::format("{} ({})", other.name, collider);
}

Mishap mishap_at(const Stage& stage, Symptom symptom, const Contact& contact) {
  if (!contact.body) return {symptom};
  return {.symptom = symptom,
          .colliders = {collider_at(stage.scene[*contact.body], contact.point),
                        collider_at(stage.body(), contact.point)},
          .point = contact.point};
}

Verdict verdict_on_tunnelling(const Stage& stage) {
  return meets_thickness_limits(stage.body(), stage.settings) ? Verdict::advice : Verdict::fail;
}

Transform to_prop_space(const Art& art) {
  return Transform(art.frame().axes.transpose()) * Eigen::Translation3d(-art.frame().centre);
}

bool line_is_clear(const Stage& stage, const Vec3& from, const Vec3& direction, double length) {
  const auto blocks = [&](size_t body) {
    return !stage.scene[body].art->surface().hits(from, direction, length).empty();
  };
  return !blocks(stage.index) && std::ranges::none_of(stage.neighbours, blocks);
}

}  // namespace hullcheck::runtime
