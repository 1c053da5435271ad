#include "audit/fix/references.h"

#include "fixers/writers/by_hand.h"
#include "rules/twins.h"

namespace hullcheck {
namespace {

bool same_place(const Bounds& a, const Bounds& b) {
  if (a.isEmpty() || b.isEmpty()) return a.isEmpty() == b.isEmpty();
  const double tolerance = 1e-4 + 1e-6 * a.max().norm();  // m; a plan rounds its numbers
  return (a.min() - b.min()).norm() < tolerance && (a.max() - b.max()).norm() < tolerance;
}

// Place must match. Names only choose among those that do, because shells are renumbered as others go.
template <class Item, class Place>
std::optional<size_t> find_by_place(const std::vector<Item>& items, const Reference& wanted, Place place_of,
                                    const std::set<size_t>& used = {}) {
  std::optional<size_t> found;
  for (size_t i = 0; i < items.size(); ++i) {
    if (used.contains(i) || !same_place(place_of(items[i]), wanted.bounds)) continue;
    if (items[i].name == wanted.name) return i;
    if (!found && !wanted.bounds.isEmpty()) found = i;
  }
  return found;
}

std::optional<size_t> find_body(const Asset& asset, const Reference& wanted) {
  return find_by_place(asset.bodies, wanted, [](const Body& body) { return body.art->bounds(); });
}

// If the removal of a duplicate was rejected, the duplicate follows its twin.
void extend_to_twins(Edits& edits, const Asset& asset, const RuleSettings& rules) {
  const Edits planned = edits;
  for (const Edit& edit : planned) {
    if (edit.action != Edit::Action::replace) continue;
    const bool is_split = std::ranges::count(planned, Edit::Action::add, &Edit::action) > 0;
    for (const std::vector<size_t>& twins : twin_sets(asset.bodies[edit.body], rules)) {
      if (std::ranges::count(twins, edit.collider) == 0) continue;
      for (const size_t twin : twins) {
        if (std::ranges::any_of(planned, [&](const Edit& other) {
              return other.body == edit.body && other.collider == twin;
            }))
          continue;
        edits.push_back(
            {is_split ? Edit::Action::remove : Edit::Action::replace, edit.body, twin, edit.shape});
      }
    }
  }
}

}  // namespace

EditReport report_of(const Edit& edit, const Asset& asset, const std::string& name) {
  const Body& body = asset.bodies[edit.body];
  EditReport report{.action = edit.action, .body = {body.name, body.art->bounds()}, .shape = edit.shape};
  if (edit.collider) report.before = report_of(body.colliders[*edit.collider]);
  if (edit.action == Edit::Action::add || edit.action == Edit::Action::replace)
    report.after = report_of(Collider{name, edit.shape, cook(edit.shape)});
  if (asset.is_package) report.editor_values = editor_values(edit.shape);
  if (edit.action == Edit::Action::rebind) {
    report.after = report.before.value_or(ColliderReport{});
    report.after->name = name;
    report.new_body = {asset.bodies[edit.new_body].name, asset.bodies[edit.new_body].art->bounds()};
  }
  return report;
}

Attempt resolve(const FixReport& planned, const Revision& revision, const RuleSettings& rules) {
  const Asset& asset = revision.asset;
  const auto stale = [] {
    return Attempt{.proposal = {.summary = "it builds on a fix that was not written"}};
  };
  Attempt attempt{.proposal = {.summary = planned.summary, .fit = planned.fit}};
  std::map<size_t, std::set<size_t>> used;
  for (const EditReport& report : planned.edits) {
    const std::optional<size_t> body = find_body(asset, report.body);
    const std::optional<size_t> new_body =
        report.action == Edit::Action::rebind ? find_body(asset, report.new_body) : 0;
    if (!body || !new_body) return stale();
    Edit edit{report.action, *body, {}, report.shape, *new_body};
    const bool adds = report.action == Edit::Action::add;
    if (report.before) {
      edit.collider = find_by_place(
          asset.bodies[*body].colliders, {report.before->name, report.before->bounds},
          [](const Collider& collider) { return collider.cooked.bounds; },
          adds ? std::set<size_t>{} : used[*body]);
    }
    if (!adds && !edit.collider) return stale();
    if (!adds) used[*body].insert(edit.collider.value_or(0));
    attempt.proposal.edits.push_back(std::move(edit));
  }
  extend_to_twins(attempt.proposal.edits, asset, rules);

  const FindingReport& wanted = planned.answers.front();
  const auto likeness = [&](const Finding& finding) {
    const bool on_edited_body = used.contains(finding.body) || asset.bodies[finding.body].name == wanted.body;
    if (finding.rule != wanted.rule || !on_edited_body) return 0;
    const auto& edited = used[finding.body];
    return 1 + (std::ranges::find_first_of(finding.colliders, edited) != finding.colliders.end() ? 2 : 0) +
           (asset.bodies[finding.body].name == wanted.body ? 1 : 0);
  };
  const auto best = std::ranges::max_element(revision.findings, {}, likeness);
  if (best == revision.findings.end() || likeness(*best) == 0)
    return {.proposal = {.summary = "its finding is no longer reported"}};
  attempt.finding = *best;
  return attempt;
}

}  // namespace hullcheck
