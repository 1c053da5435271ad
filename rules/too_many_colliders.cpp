#include "rules/twins.h"

namespace hullcheck {
namespace {

constexpr Limit most_colliders{"too-many-colliders.colliders", 32, "count",
                               "The most colliders that a prop may have"};
constexpr Limit prop_size{"too-many-colliders.size", 4, "m",
                          "A body longer than this counts as level geometry, and is not checked"};

void check_count(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.colliders.size() <= settings[most_colliders]) return;
  const size_t count = std::ranges::count_if(
      twin_sets(body, settings),
      [&](const std::vector<size_t>& twins) { return body.colliders[twins.front()].blocks(); });
  const double length =
      body.art->empty() ? collision_bounds(body).sizes().maxCoeff() : body.art->frame().size.x();
  if (count <= settings[most_colliders] || length > settings[prop_size]) return;
  // A scene's static colliders are grouped by position, and cost nothing until they are touched.
  const bool is_scenery = body.is_set_up_in_editor && body.role != Role::dynamic;
  findings.push_back({
      .severity = is_scenery ? Severity::note : Severity::warning,
      .problem = fmt::format("{} is {} long and has {} colliders.", body.name, format_length(length), count),
      .advice = "Every contact and sweep tests them all. Rebuild the collision from a few larger pieces.",
      .measured = {{"colliders", count}, {"length", length}},
      .evidence = {count_of(count, "collider")},
  });
}

}  // namespace

Rule too_many_colliders_rule() {
  return {
      .name = "too-many-colliders",
      .severity = Severity::warning,
      .summary = "A prop made of very many colliders",
      .harm = "It costs frame time whenever it moves or is hit, and things catch on its seams.",
      .reports =
          "A body of prop size with more colliders than the limit, not counting duplicates. On a static body "
          "of a Godot or Unity scene, the finding is a note.",
      .silent_on = "Level geometry.",
      .remedy = "Rebuild its collision from fewer pieces. There is no automatic fix.",
      .limits = {most_colliders, prop_size},
      .badness = "colliders",
      .depends_on_use = true,
      .check_body = check_count,
  };
}

}  // namespace hullcheck
