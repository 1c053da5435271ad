#include "audit/fix/verify.h"

#include <fmt/ranges.h>

#include "audit/fix/proof.h"
#include "audit/fix/replay.h"
#include "audit/fix/requests.h"
#include "audit/fix/wholeness.h"
#include "base/text.h"

namespace hullcheck {
namespace {

MassReport mass_report(const Body* body) {
  if (body == nullptr) return {};
  const Mass mass = mass_of(blocking_solids(*body));
  return {mass.volume, mass.centre, body->colliders.size()};
}

Findings by_every_rule(const World& world, RuleSettings rules, Checker& checker) {
  rules.disabled.clear();
  return checker.check(world, rules);
}

Comparison compare(Applied applied, World before, World after, Checker& checker) {
  Findings found_before = by_every_rule(before, applied.settings->rules, checker);
  Findings found_after = by_every_rule(after, applied.settings->rules, checker);
  return {std::move(applied), std::move(before), std::move(after), std::move(found_before),
          std::move(found_after)};
}

Comparison compare(const Subject& subject, const Revision& before, const Revision& after) {
  if (!subject.settings().rules.disabled.empty())
    return compare(subject.applied, before.world, after.world, subject.bench.checker);
  return {subject.applied, before.world, after.world, before.findings, after.findings};
}

// The files besides the subject in which the edits show: the changed ones, and the scenes that place them.
std::set<AssetRef> others_affected(const Subject& subject, Revision& before, const Edits& edits) {
  std::set<AssetRef> others;
  for (const Edit& edit : edits) others.insert(before.project.definition(edit.owner.file));
  for (const Path& scene : subject.job.scenes) {
    try {
      others.insert(before.project.definition(scene));
    } catch (const ReadError&) {
      continue;  // That scene's result reports the error.
    }
  }
  others.erase(before.project.definition(subject.file));
  return others;
}

// For each of these bodies of `world`, finds its first placement in `there`, and every body derived from it.
std::set<size_t> counterparts(const std::set<size_t>& bodies, const World& world, const World& there) {
  std::set<size_t> found;
  for (const size_t body : bodies) {
    const Body& definition = *world.occupants()[body].definition;
    std::set<const Body*> seen;
    for (const size_t other : there.bodies_made_from(definition)) {
      if (seen.insert(there.occupants()[other].definition).second) found.insert(other);
    }
  }
  return found;
}

// An engine fits its own primitive to a modelled mesh, so the same mesh as a hull is another solid.
bool changes_a_primitive(const Attempt& attempt, const World& world) {
  return std::ranges::any_of(attempt.proposal.changes, [&](const Change& change) {
    if (change.action != Action::replace || !change.collider) return false;
    const Collider& old = world[change.body].colliders[*change.collider];
    return old.nature == Nature::fitted && old.shape.kind != change.shape.kind;
  });
}

// Godot makes nodes for a mesh whose name asks for collision. Once the mesh has separate colliders, those
// nodes get different names.
bool renames_imported_nodes(const Attempt& attempt, const World& world) {
  return std::ranges::any_of(attempt.proposal.changes, [&](const Change& change) {
    const Body& body = world[change.body];
    if (!change.collider || body.is_set_up_in_editor) return false;
    const Nature nature = body.colliders[*change.collider].nature;
    return nature == Nature::art_itself || nature == Nature::hull_of_mesh;
  });
}

struct Judge {
  const Subject& subject;
  const Findings& reported;  // The subject's findings before the fixes.
  Comparison own;
  std::map<Path, Comparison> others{};
  FindingsByBody reported_by_body{reported};

  // Describes the harm that changing these bodies of the subject does in another file. Empty if there is
  // none.
  std::string harm_in(const Path& file, const Comparison& other, const std::set<size_t>& edited,
                      const std::set<size_t>& reshaped) const {
    std::set<size_t> bodies;
    for (const size_t body : counterparts(edited, own.before, other.before))
      std::ranges::copy(other.before.copies_of(body), std::inserter(bodies, bodies.end()));
    if (bodies.empty()) return {};
    const Balance balance = balance_for(other, bodies);
    if (const Finding* caused = balance.first_new())
      return fmt::format("it would cause {} in {}: {}", caused->rule, file, caused->problem);
    for (const Finding& finding : balance.before) {
      const bool is_its_own = !other.before.occupants()[finding.body].placement;
      if (is_its_own && is_waived(finding, other.before, other.applied) && balance.lessens(finding))
        return fmt::format("it would change {}, where {} is waived", file, finding.rule);
    }
    if (!subject.settings().simulate_fixes) return {};
    const std::string harm = harm_of_change(other, counterparts(reshaped, own.before, other.before));
    return harm.empty() ? "" : fmt::format("in {}, {}", file, harm);
  }

  // An instance that overrides a prefab's shape or mesh still inherits the prefab's new pieces, which may not
  // fit it.
  std::string doubt_about_users(const Attempt& attempt, const std::set<size_t>& edited, bool reshapes) const {
    const bool changes_the_count = std::ranges::any_of(
        attempt.proposal.changes, [](const Change& change) { return change.action != Action::replace; });
    const auto doubt_in = [&](const World& world) -> std::string {
      for (const size_t body : counterparts(edited, own.before, world)) {
        const Body& user = *world.occupants()[body].definition;
        const auto is_edited = [&](size_t i) { return own.before.occupants()[i].definition == &user; };
        if (!user.original || std::ranges::any_of(edited, is_edited)) continue;
        if (renames_imported_nodes(attempt, own.before))
          return fmt::format(
              "{} overrides nodes that the importer makes for this model, and their paths would change",
              user.site.file.filename());
        if (user.original->has_other_shapes ? changes_the_count : user.original->has_other_art && reshapes)
          return fmt::format("{} gives {} {} of its own, and would inherit this change",
                             user.site.file.filename(), user.name,
                             user.original->has_other_shapes ? "a shape" : "a mesh");
      }
      return {};
    };
    std::string doubt = doubt_in(own.before);
    for (auto other = others.begin(); doubt.empty() && other != others.end(); ++other)
      doubt = doubt_in(other->second.before);
    return doubt;
  }

  FixReport describe(const Attempt& attempt, const Balance& balance,
                     std::span<const PatchedEdit> patched) const {
    const Finding& target = attempt.finding;
    const size_t body = owner_after(attempt.proposal.changes.front());
    const std::optional<size_t> later = own.body_map[body];
    FixReport report{.state = FixState::accepted,
                     .body = own.before[body].name,
                     .answers = {report_of(target, own.before)},
                     .summary = attempt.proposal.summary,
                     .mass_before = mass_report(&own.before[body]),
                     .mass_after = mass_report(later ? &own.after[*later] : nullptr),
                     .fit = attempt.proposal.fit};
    for (const size_t index : reported_by_body.concerning(bodies_of(attempt, own.before))) {
      const Finding& finding = reported[index];
      const bool is_target = finding.rule == target.rule && finding.problem == target.problem;
      if (!finding.hidden && !finding.inherited && !is_target && finding.severity != Severity::note &&
          balance.clears(finding.rule))
        report.answers.push_back(report_of(finding, own.before));
    }
    for (size_t i = 0; i < patched.size(); ++i)
      report.edits.push_back(report_of(attempt.proposal.changes[i], own.before, patched[i]));
    return report;
  }

  FixReport operator()(const Attempt& attempt, std::span<const PatchedEdit> patched) const {
    const auto drop = [&](std::string reason) {
      if (const std::optional<UncappedFit> more = attempt.proposal.fit.value_or(Fit()).uncapped)
        reason = fmt::format("{}; {}", without_trailing(reason, "."), advice_on_cap(*more));
      return dropped_fix(own.before, attempt.finding, attempt.proposal.summary, std::move(reason));
    };
    const Balance balance = balance_for(own, bodies_of(attempt, own.before));
    const bool is_asked_for = is_a_request(attempt.finding.rule);
    if (!is_asked_for && !balance.lessens(attempt.finding)) return drop("the finding would remain");
    // Requested collision is offered even if it causes a warning, since it may be better than none.
    if (const Finding* caused = balance.first_new(is_asked_for ? Severity::error : Severity::warning))
      return drop(fmt::format("it would cause {}: {}", caused->rule, caused->problem));

    std::set<size_t> edited;
    for (const Change& change : attempt.proposal.changes) edited.insert(owner_after(change));
    std::set<size_t> reshaped = edited;
    if (!changes_a_primitive(attempt, own.before))
      std::erase_if(reshaped, [&](size_t body) { return keeps_its_solid(own, body); });
    for (const auto& [file, other] : others) {
      if (std::string elsewhere = harm_in(file, other, edited, reshaped); !elsewhere.empty())
        return drop(std::move(elsewhere));
    }

    FixReport report = describe(attempt, balance, patched);
    report.grade = reshaped.empty() ? Grade::equivalent : Grade::not_simulated;
    std::string harm;
    if (!reshaped.empty() && subject.settings().simulate_fixes) {
      const std::set<size_t> in_the_fault{attempt.finding.body,
                                          attempt.finding.other_body.value_or(attempt.finding.body)};
      Proof proof = prove(own, reshaped, in_the_fault);
      harm = std::move(proof.harm);
      if (!harm.empty() && (!is_asked_for || attempt.finding.rule == regeneration))
        return drop(std::move(harm));
      report.grade = proof.cures ? Grade::proven : Grade::not_reproduced;
      report.scenarios = std::move(proof.scenarios);
    }
    std::vector<std::string> reasons{harm, shortfall_of(attempt, report, own, balance),
                                     doubt_about_users(attempt, edited, !reshaped.empty())};
    for (const PatchedEdit& edit : patched) {
      if (std::ranges::count(reasons, edit.doubt) == 0) reasons.push_back(edit.doubt);
    }
    std::erase(reasons, "");
    report.reason = fmt::format("{}", fmt::join(reasons, "; "));
    report.partial = !report.reason.empty();
    return report;
  }
};

Edits edits_of(const std::vector<Attempt>& attempts, const World& world) {
  Edits edits;
  for (const Attempt& attempt : attempts) {
    for (const Change& change : attempt.proposal.changes) edits.push_back(edit_for(change, world));
  }
  return edits;
}

// Throws where the edits cannot be written, or do not read back.
Trial patch_and_judge(const Subject& subject, Revision& before, const std::vector<Attempt>& attempts) {
  const Edits edits = edits_of(attempts, before.world);
  const std::set<AssetRef> others = others_affected(subject, before, edits);
  Project project = before.project;
  const PatchedEdits patched = project.patch(edits);
  Trial trial{revision_of(subject, std::move(project))};

  Judge judge{subject, before.findings, compare(subject, before, trial.after)};
  for (const AssetRef& other : others) {
    const AssetRef now = trial.after.project.definition(other->file);
    if (now == other) continue;
    judge.others.emplace(other->file, compare(subject.bench.settings_for(other->file), World(other),
                                              World(now), subject.bench.checker));
  }
  std::span<const PatchedEdit> rest = patched;
  for (const Attempt& attempt : attempts) {
    if (!trial.reports.empty() && subject.bench.budget.is_spent()) break;
    trial.reports.push_back(judge(attempt, rest.first(attempt.proposal.changes.size())));
    rest = rest.subspan(attempt.proposal.changes.size());
  }
  trial.body_map = std::move(judge.own.body_map);
  return trial;
}

}  // namespace

FixReport dropped_fix(const World& world, const Finding& finding, std::string summary, std::string reason) {
  return {FixState::dropped,
          world.occupants()[finding.body].name,
          {report_of(finding, world)},
          std::move(summary),
          std::move(reason)};
}

Trial redo_fixes(const Subject& subject, Revision& before, const std::vector<Attempt>& attempts,
                 std::vector<FixReport> reports) {
  Project project = before.project;
  project.patch(edits_of(attempts, before.world));
  Trial trial{revision_of(subject, std::move(project))};
  trial.body_map = match_bodies(before.world, trial.after.world);
  trial.reports = std::move(reports);
  return trial;
}

Trial try_fixes(const Subject& subject, Revision& before, const std::vector<Attempt>& attempts) {
  try {
    return patch_and_judge(subject, before, attempts);
  } catch (const std::runtime_error& error) {
    // The error does not say whose edit it was, so each is tried alone.
    const auto drop = [&](const Attempt& attempt) {
      return dropped_fix(before.world, attempt.finding, attempt.proposal.summary, error.what());
    };
    Trial trial;
    for (const Attempt& attempt : attempts)
      trial.reports.push_back(attempts.size() == 1 ? drop(attempt)
                                                   : try_fixes(subject, before, {attempt}).reports.front());
    if (trial.all_passed()) trial.reports.back() = drop(attempts.back());
    return trial;
  }
}

}  // namespace hullcheck
