#include "rules/rule.h"

namespace hullcheck {
namespace {

void check_hints(const Asset& asset, const RuleSettings& /*settings*/, Findings& findings) {
  for (size_t index = 0; index < asset.bodies.size(); ++index) {
    const Body& body = asset.bodies[index];
    if (body.ignored_hints.empty()) continue;
    const IgnoredHint& hint = body.ignored_hints.front();
    const size_t others = body.ignored_hints.size() - 1;
    findings.push_back({
        .body = index,
        .colliders = body.orphan ? every_collider(body) : std::vector<size_t>(),
        .problem =
            fmt::format("{} {}.{}", hint.name, hint.fault,
                        others > 0 ? fmt::format(" The engine would also ignore {} more.", others) : ""),
        .advice = fmt::format("The importer is predicted to make no collision from it. {}",
                              hint.right_name.empty() ? "Put the name on a mesh."
                                                      : fmt::format("Rename it {}.", hint.right_name)),
        .measured = {{"names", body.ignored_hints.size()}},
        .evidence = {"not imported as collision"},
    });
  }
}

}  // namespace

Rule ignored_hint_rule() {
  return {
      .name = "ignored-hint",
      .severity = Severity::warning,
      .summary = "A name meant as collision that the engine ignores",
      .harm = "The prop gets no collision, and its colliders may be drawn as art.",
      .reports =
          "A misspelt prefix, such as `UXC_`, before the name of a mesh in the file; one of Unreal's "
          "prefixes in a Godot project; a Godot suffix that is not at the end of the name, or is on an "
          "empty.",
      .silent_on =
          "Words that only start like a suffix, such as `-color`; a suffix that is followed by a number.",
      .remedy = "Rename the node.",
      .check_asset = check_hints,
  };
}

}  // namespace hullcheck
