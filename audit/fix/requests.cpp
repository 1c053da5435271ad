#include "audit/fix/requests.h"

namespace hullcheck {
namespace {

constexpr std::string_view missing = "missing-collision";

// Leaves out triggers and all layers but the first, because those are not meant to follow the art.
std::vector<size_t> replaceable_colliders(const Body& body) {
  std::vector<size_t> chosen;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& collider = body.colliders[i];
    if (collider.blocks() && (chosen.empty() || collider.layers == body.colliders[chosen.front()].layers))
      chosen.push_back(i);
  }
  return chosen;
}

bool may_get_collision(const Body& body, const Subject& subject) {
  const bool is_as_its_prefab = body.original && body.original->is_unchanged;
  return body.site.file == subject.file.lexically_normal() && !is_as_its_prefab &&
         !body.art->bounds().isEmpty() && body.role != Role::trigger && !body.needs_no_collider &&
         !body.is_character && !body.has_unread_shapes && body.ignored_hints.empty() &&
         subject.applied.waiver_for(std::string(missing), body.name) == nullptr;
}

std::string doubt_about(const Body& body, const Asset& asset, const Settings& settings) {
  const bool has_named_colliders =
      std::ranges::any_of(asset.bodies, [](const Body& each) { return !each.colliders.empty(); });
  if (asset.engine == Engine::unity && !body.is_set_up_in_editor && !has_named_colliders)
    return "Unity draws such colliders as meshes, unless an import script converts them; run `generate` on a "
           "prefab of this model instead";
  if (settings.import.role == Role::dynamic && body.role == Role::fixed)
    return "the file makes this body static, and hullcheck never changes a role that a file sets";
  return {};
}

}  // namespace

bool is_a_request(std::string_view rule) { return rule == missing || rule == regeneration; }

Finding request_at(const World& world, size_t body) {
  const Body& own = world[body];
  Finding request{.severity = Severity::note, .body = body, .colliders = replaceable_colliders(own)};
  request.rule = request.colliders.empty() ? missing : regeneration;
  request.problem = request.colliders.empty()
                        ? fmt::format("{} has no collision.", own.name)
                        : fmt::format("The collision of {} is regenerated, as requested.", own.name);
  return request;
}

Requests requests_for(const Subject& subject, const Revision& revision) {
  const World& world = revision.world;
  const Generation generation = subject.job.generation;
  const bool is_selected =
      subject.settings().fix.generate && !subject.settings().rules.disabled.contains(missing);
  if (subject.job.task != Task::fix || (generation == Generation::none && !is_selected)) return {};
  // The rule is asked directly, since a config may have turned it off to be rid of its notes.
  Findings bare;
  const Rule& rule = *find_rule(missing);
  if (!subject.job.is_given_collision) rule.check_asset(world.asset(), subject.settings().rules, bare);
  Requests requests;
  for (const Finding& finding : bare)
    requests[finding.body] = signed_by(rule, finding, subject.settings().rules);
  std::set<const Body*> seen;
  for (size_t body = 0; generation == Generation::replace && body < world.size(); ++body) {
    const Body& own = *world.occupants()[body].definition;
    const bool has_its_own = !replaceable_colliders(own).empty();
    const bool borrows = own.colliders.empty() && !own.detail_of && !subject.job.is_given_collision;
    if ((has_its_own || borrows) && own.site.file == world.asset().file && seen.insert(&own).second)
      requests.try_emplace(body, request_at(world, body));
  }
  std::erase_if(requests, [&](const auto& request) {
    return !may_get_collision(*world.occupants()[request.first].definition, subject);
  });
  return requests;
}

Attempt attempt_at_request(const Finding& request, const World& world, const Subject& subject) {
  Attempt attempt = attempt_at(request, world, subject);
  Proposal& proposal = attempt.proposal;
  // Once a scene has one collider, its other meshes would be read as that collider's art. So one fix must
  // give collision to all of them.
  size_t parts = 0;
  for (size_t other = 0; world[request.body].is_yet_to_be_made && other < world.asset().bodies.size();
       ++other) {
    if (other == request.body || proposal.changes.empty()) continue;
    const Proposal part = attempt_at(request_at(world, other), world, subject).proposal;
    if (part.changes.empty()) return {request, part};
    proposal.changes.insert(proposal.changes.end(), part.changes.begin(), part.changes.end());
    if (part.fit && proposal.fit && part.fit->blocked > proposal.fit->blocked) proposal.fit = part.fit;
    ++parts;
  }
  if (parts > 0) proposal.summary += fmt::format(", and collision for {}", count_of(parts, "further mesh"));
  if (proposal.doubt.empty())
    proposal.doubt = doubt_about(world[request.body], world.asset(), subject.settings());
  return attempt;
}

}  // namespace hullcheck
