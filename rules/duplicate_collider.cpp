#include "rules/twins.h"

namespace hullcheck {
namespace {

Severity severity_of_copies(const Body& body, const Collider& kept) {
  // A character's controller is often doubled by a capsule, which physics objects and rays can hit.
  if (body.is_character || is_a_crumb(body, kept)) return Severity::note;
  return body.is_set_up_in_editor && body.role != Role::dynamic ? Severity::warning : Severity::error;
}

void check_duplicates(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.colliders.size() < 2) return;
  for (const std::vector<size_t>& twins : twin_sets(body, settings)) {
    if (twins.size() < 2) continue;
    const Collider& kept = body.colliders[twins[0]];
    const Solid* copy = body.colliders[twins[1]].solid();
    const double overlap =
        kept.solid() != nullptr && copy != nullptr ? intersection_over_union(*kept.solid(), *copy) : 1;
    const std::vector<size_t> copies(twins.begin() + 1, twins.end());
    findings.push_back({
        .severity = severity_of_copies(body, kept),
        .colliders = twins,
        .problem = fmt::format("{} {} {}: they share {} of their volume.", list_names(body, copies),
                               copies.size() == 1 ? "repeats" : "repeat", kept.name, format_share(overlap)),
        .advice = fmt::format("Every contact is solved more than once{}. Keep only {}.",
                              body.is_set_up_in_editor ? "" : ", and each copy adds to the mass", kept.name),
        .measured = {{"overlap", overlap}, {"copies", copies.size()}},
        .evidence = {fmt::format("{} colliders in one place", twins.size()), {kept.cooked.bounds.center()}},
    });
  }
}

// An object that was duplicated and never moved, or one shape on both an object and its child.
std::optional<Finding> check_repeated_body(PairedBody first, PairedBody second,
                                           const RuleSettings& settings) {
  if (first.body->art->empty() && !second.body->art->empty()) std::swap(first, second);
  const Body& kept = *first.body;
  const Body& copy = *second.body;
  const auto is_repeated = [&](const Collider& own) {
    return std::ranges::any_of(kept.colliders, [&](const Collider& other) {
      return own.cooked.ok() && other.cooked.ok() && are_twins(own, other, settings[twin_likeness]);
    });
  };
  // Objects that look different are used in turn, like a door's open and shut states. Tiles are stacked in
  // layers on purpose.
  const bool is_drawn = !copy.art->empty();
  if (kept.role == Role::trigger || kept.is_kinematic || copy.is_kinematic) return std::nullopt;
  if (!kept.why_read_only.empty() || !copy.why_read_only.empty() || kept.art->empty() ||
      (is_drawn && kept.art->mesh().triangles.size() != copy.art->mesh().triangles.size()) ||
      !std::ranges::all_of(copy.colliders, is_repeated))
    return std::nullopt;
  return Finding{
      .severity = Severity::warning,
      .body = second.index,
      .colliders = every_collider(copy),
      .other_body = first.index,
      .problem = is_drawn ? fmt::format("{} is a copy of {}, in the same place.", copy.name, kept.name)
                          : fmt::format("{} repeats the collision of {}.", copy.name, kept.name),
      .advice = fmt::format("Every contact with it is solved twice. {}",
                            is_drawn ? "Delete one of the two, or move it." : "Keep only one of the two."),
      .measured = {{"copies", 1}},
      .evidence = {"2 bodies in one place", {collision_bounds(copy).center()}},
  };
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
          "Colliders of one body that fill nearly the same volume, whatever their kind or vertex order. "
          "Islands inside one node count too. In a Godot or Unity scene, duplicates on a body that is not "
          "simulated are a warning, and so is a static object that repeats another in the same place. "
          "Duplicates on a character are a note, and so are the tiny pieces of an automatic decomposition.",
      .silent_on = "Colliders on different layers, or with different roles; the cells of a GridMap.",
      .remedy = "Remove the copies, and keep the collider with the simplest shape.",
      .limits = {twin_likeness},
      .badness = "copies",
      .judges_query_layers = true,
      .judges_scenery = true,
      .check_body = check_duplicates,
      .check_pair = check_repeated_body,
  };
}

}  // namespace hullcheck
