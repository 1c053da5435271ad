#include "rules/twins.h"

namespace hullcheck {
namespace {

void check_duplicates(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.colliders.size() < 2) return;
  for (const std::vector<size_t>& twins : twin_sets(body, settings)) {
    if (twins.size() < 2) continue;
    const Collider& kept = body.colliders[twins[0]];
    const Solid* copy = body.colliders[twins[1]].solid();
    const double overlap = kept.solid() != nullptr && copy != nullptr ? likeness(*kept.solid(), *copy) : 1;
    const std::vector<size_t> copies(twins.begin() + 1, twins.end());
    findings.push_back({
        .colliders = twins,
        .problem = fmt::format("{} {} {}: they share {} of their volume.", list_names(body, copies),
                               copies.size() == 1 ? "repeats" : "repeat", kept.name, format_share(overlap)),
        .advice = fmt::format(
            "Every contact is solved more than once, and the mass is counted again. Keep only {}.",
            kept.name),
        .measured = {{"overlap", overlap}, {"copies", copies.size()}},
        .evidence = {fmt::format("{} colliders in one place", twins.size()), {kept.cooked.bounds.center()}},
    });
  }
}

}  // namespace

Rule duplicate_collider_rule() {
  return {
      .name = "duplicate-collider",
      .severity = Severity::error,
      .summary = "The same collider twice on one body",
      .harm =
          "Contacts are doubled, sweeps catch on one copy and slide off the other, and mass is counted "
          "twice.",
      .reports =
          "Colliders of one body that share nearly all of their union, whatever their kind or vertex order, "
          "also as shells inside one node.",
      .silent_on = "Colliders of different bodies, and those with different filters or roles.",
      .remedy = "Remove the copies, keeping the better primitive.",
      .limits = {twin_likeness},
      .badness = "copies",
      .check_body = check_duplicates,
  };
}

}  // namespace hullcheck
