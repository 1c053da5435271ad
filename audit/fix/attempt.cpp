#include "audit/fix/attempt.h"

#include "importers/format.h"
#include "model/layers.h"

namespace hullcheck {
namespace {

// The world restricted to the layer of the finding's colliders, so that a fixer never removes a collider on
// another layer or counts it as cover. Absent if the restriction changes nothing.
std::optional<World> on_its_layer(const Finding& finding, const World& world) {
  if (finding.colliders.empty()) return std::nullopt;
  const Collider& flagged = world[finding.body].colliders[finding.colliders.front()];
  std::optional<World> view;
  const auto narrow = [&](size_t body, const Layers& layers) {
    if (layers_of(world[body]).size() == 1 && !layers.for_queries) return;
    (view ? *view : view.emplace(world)).stand_in(body, seen_on(world[body], layers));
  };
  narrow(finding.body, flagged.layers);
  if (finding.other_body) {
    const std::vector<Collider>& others = world[*finding.other_body].colliders;
    const auto met = std::ranges::find_if(others, [&](const Collider& other) {
      return can_collide(flagged, other) && other.cooked.bounds.intersects(flagged.cooked.bounds);
    });
    if (met != others.end()) narrow(*finding.other_body, met->layers);
  }
  return view;
}

// Runs the fixer with the settings of the file that defines `body`.
Proposal propose_for(size_t body, const Finding& finding, const World& world, const Subject& subject) {
  const Fixer fixer = fixer_for(finding.rule);
  const Occupant& occupant = world.occupants()[body];
  if (!occupant.placement) return fixer({world, subject.settings().rules, subject.settings().fix}, finding);
  Settings settings = *subject.bench.settings_for(occupant.definition->site.file).settings;
  // The new pieces are scaled back into the definition's frame, and must still be thick enough there.
  const double scale = std::max(stretch_of(world.transform_of(body)).colwise().norm().maxCoeff(), 1.0);
  settings.fix.plate_thickness *= scale;
  settings.fix.rod_thickness *= scale;
  for (const Limit& least : {limit::plate_thickness, limit::rod_thickness})
    settings.rules.limits[std::string(least.key)] = scale * settings.rules[least];
  return fixer({world, settings.rules, settings.fix}, finding);
}

}  // namespace

Attempt attempt_at(const Finding& finding, const World& world, const Subject& subject) {
  if (finding.made_by == MadeBy::scale)
    return {finding,
            {.summary = "only the scale of this placement causes the fault; change the scale, or make an "
                        "asset of that size"}};
  // For a fault between two placements, only the fixer knows which body it will change. If it picks the other
  // body, run it again with that body's settings.
  const std::optional<World> view = on_its_layer(finding, world);
  Proposal proposal = propose_for(finding.body, finding, view ? *view : world, subject);
  const size_t changed = proposal.changes.empty() ? finding.body : proposal.changes.front().body;
  if (changed != finding.body && world.occupants()[changed].placement)
    proposal = propose_for(changed, finding, view ? *view : world, subject);
  proposal.changes = once_per_definition(std::move(proposal.changes), world);
  if (finding.made_by == MadeBy::role && proposal.doubt.empty())
    proposal.doubt =
        "only the role of this placement (such as dynamic) causes the fault, but the fix changes the asset "
        "wherever it is used";
  const bool is_perhaps_meant = finding.severity == Severity::note && finding.rule != regeneration &&
                                find_rule(finding.rule)->severity != Severity::note &&
                                !subject.settings().rules.severities.contains(finding.rule);
  if (is_perhaps_meant && proposal.doubt.empty())
    proposal.doubt = "the finding is only a note, about something that is often intended";
  return {finding, std::move(proposal)};
}

std::string why_forbidden(const Attempt& attempt, const World& world, const Subject& subject) {
  if (subject.applied.excluded) return "the config excludes this file";  // The plan may be older.
  const std::string& rule = attempt.finding.rule;
  for (const Change& change : attempt.proposal.changes) {
    const Occupant& occupant = world.occupants()[change.body];
    if (!occupant.definition->why_read_only.empty()) return occupant.definition->why_read_only;
    const Path& file = occupant.definition->site.file;
    if (const Path real = real_path(file);
        real != absolute_normal(file) && subject.bench.settings_for(real).excluded)
      return fmt::format("it would change {}, which the config excludes", short_name(real));
    if (!occupant.placement) continue;
    const Applied applied = subject.bench.settings_for(file);
    if (applied.excluded) return fmt::format("it would change {}, which the config excludes", file);
    if (applied.settings->rules.disabled.contains(rule))
      return fmt::format("it would change {}, whose settings leave out {}", file, rule);
    if (applied.waiver_for(rule, occupant.definition->name) != nullptr)
      return fmt::format("it would change {}, where {} is waived", file, rule);
  }
  return {};
}

std::string_view by_hand_in(const Attempt& attempt, const World& world) {
  for (const Change& change : attempt.proposal.changes) {
    const Format* format = format_of(world.occupants()[change.body].definition->site.file);
    if (format != nullptr && !format->by_hand.empty()) return format->by_hand;
  }
  return {};
}

std::set<size_t> bodies_of(const Attempt& attempt, const World& world) {
  std::set<size_t> changed;
  for (const Change& change : attempt.proposal.changes) changed.insert({change.body, owner_after(change)});
  std::set<size_t> bodies{attempt.finding.body};
  if (const std::optional<size_t> other = attempt.finding.other_body) {
    const bool is_only_met = attempt.finding.rule == "start-penetration" && !may_move(world[*other]);
    if (!is_only_met) bodies.insert(*other);
  }
  for (const size_t body : changed)
    std::ranges::copy(world.copies_of(body), std::inserter(bodies, bodies.end()));
  return bodies;
}

}  // namespace hullcheck
