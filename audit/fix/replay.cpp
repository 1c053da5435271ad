#include "audit/fix/replay.h"

#include "audit/fix/requests.h"

namespace hullcheck {
namespace {

bool same_place(const Bounds& a, const Bounds& b) {
  if (a.isEmpty() || b.isEmpty()) return a.isEmpty() == b.isEmpty();
  const double tolerance = 1e-4 + 1e-6 * a.max().norm();  // m; a plan rounds its numbers
  return (a.min() - b.min()).norm() < tolerance && (a.max() - b.max()).norm() < tolerance;
}

// The bounds must match. The name only breaks ties, because islands are renumbered when others are removed.
std::optional<size_t> find_collider(const Body& body, const ColliderReport& wanted,
                                    const std::set<size_t>& used) {
  std::optional<size_t> found;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    if (used.contains(i) || !same_place(body.colliders[i].cooked.bounds, wanted.bounds)) continue;
    if (body.colliders[i].name == wanted.name) return i;
    if (!found && !wanted.bounds.isEmpty()) found = i;
  }
  return found;
}

std::optional<size_t> find_body(const World& world, const Reference& wanted) {
  std::optional<size_t> found;
  for (size_t body = 0; body < world.size(); ++body) {
    const Occupant& occupant = world.occupants()[body];
    const bool may_be_there =
        wanted.bounds.isEmpty() || padded(occupant.art, 0.01).contains(wanted.bounds.center());
    if (!may_be_there || !same_place(world[body].art->bounds(), wanted.bounds)) continue;
    if (occupant.name == wanted.name) return body;
    if (!found && !wanted.bounds.isEmpty()) found = body;
  }
  return found;
}

bool builds_on(const EditReport& later, const EditReport& earlier) {
  constexpr double nearly_the_same = 0.8;  // IoU of the bounds; looser than the rule for duplicates.
  const Reference& owner = earlier.action == Action::rebind ? earlier.new_body : earlier.body;
  if (later.action == Action::add || !later.before || later.body.name != owner.name) return false;
  if (earlier.after) return same_place(earlier.after->bounds, later.before->bounds);
  return earlier.before && bounds_likeness(earlier.before->bounds, later.before->bounds) > nearly_the_same;
}

}  // namespace

bool builds_on(const FixReport& later, const FixReport& earlier) {
  return std::ranges::any_of(later.edits, [&](const EditReport& edit) {
    return std::ranges::any_of(earlier.edits,
                               [&](const EditReport& other) { return builds_on(edit, other); });
  });
}

EditReport report_of(const Change& change, const World& world, const PatchedEdit& patched) {
  const Body& body = world[change.body];
  EditReport report{.action = change.action,
                    .body = {body.name, body.art->bounds()},
                    .shape = change.shape,
                    .editor_values = patched.editor_values};
  if (change.collider) report.before = report_of(body.colliders[*change.collider]);
  if (change.action == Action::add || change.action == Action::replace)
    report.after = report_of(Collider{patched.name, change.shape, cook(change.shape)});
  if (change.action == Action::rebind) {
    report.after = report.before.value_or(ColliderReport{});
    report.after->name = patched.name;
    report.new_body = {world[change.new_body].name, world[change.new_body].art->bounds()};
  }
  return report;
}

Attempt resolve(const FixReport& planned, const Revision& revision) {
  const World& world = revision.world;
  const auto stale = [] {
    return Attempt{.proposal = {.summary = "it builds on a fix that was not written"}};
  };
  Attempt attempt{.proposal = {.summary = planned.summary, .fit = planned.fit}};
  std::map<size_t, std::set<size_t>> used;
  for (const EditReport& report : planned.edits) {
    const std::optional<size_t> body = find_body(world, report.body);
    const std::optional<size_t> new_body =
        report.action == Action::rebind ? find_body(world, report.new_body) : 0;
    if (!body || !new_body) return stale();
    Change change{report.action, *body, {}, report.shape, *new_body};
    const bool adds = report.action == Action::add;
    if (report.before)
      change.collider = find_collider(world[*body], *report.before, adds ? std::set<size_t>{} : used[*body]);
    if (!adds && report.before && !change.collider) return stale();
    if (!adds) used[*body].insert(change.collider.value_or(0));
    attempt.proposal.changes.push_back(std::move(change));
  }

  const FindingReport& wanted = planned.answers.front();
  const auto likeness = [&](const Finding& finding) {
    const bool on_edited_body =
        used.contains(finding.body) || world.occupants()[finding.body].name == wanted.body;
    if (finding.rule != wanted.rule || finding.inherited || !on_edited_body) return 0;
    const auto& edited = used[finding.body];
    return 1 + (std::ranges::find_first_of(finding.colliders, edited) != finding.colliders.end() ? 2 : 0) +
           (world.occupants()[finding.body].name == wanted.body ? 1 : 0);
  };
  const auto best = std::ranges::max_element(revision.findings, {}, likeness);
  const bool is_reported = best != revision.findings.end() && likeness(*best) > 0;
  if (!is_reported && (!is_a_request(wanted.rule) || attempt.proposal.changes.empty()))
    return {.proposal = {.summary = "its finding is no longer reported"}};
  attempt.finding = is_reported ? *best : request_at(world, attempt.proposal.changes.front().body);
  return attempt;
}

}  // namespace hullcheck
