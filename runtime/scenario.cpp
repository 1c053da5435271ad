#include "runtime/scenario.h"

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

Matrix run_matrix(const Stage& stage, size_t cells,
                  const std::function<CellOutcome(size_t, Recording*)>& run) {
  Matrix matrix{.result = {.verdict = Verdict::pass}, .cells = cells};
  CellOutcome worst{.badness = -infinity};
  for (size_t cell = 0; cell < cells; ++cell) {
    CellOutcome outcome = run(cell, nullptr);
    matrix.failed += outcome.failed ? 1 : 0;
    if (std::pair(outcome.failed, outcome.badness) <= std::pair(worst.failed, worst.badness)) continue;
    worst = std::move(outcome);
    matrix.result.worst_cell = cell;
  }
  matrix.worst = worst.badness;
  matrix.result.worst = worst.label;
  matrix.result.measured = {{"cells", cells}, {"failed_cells", matrix.failed}};
  if (stage.record.wanted)
    run(std::min(stage.record.cell.value_or(matrix.result.worst_cell), cells - 1), &matrix.result.recording);
  return matrix;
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
