#include "audit/fix/verify.h"

#include "audit/fix/proof.h"
#include "audit/fix/references.h"
#include "fixers/writers/by_hand.h"
#include "fixers/writers/writer.h"

namespace hullcheck {
namespace {

// Also hands each render mesh its old self, with the grids already built for it.
BodyMap match_bodies(const Asset& before, Asset& after) {
  std::multimap<std::string_view, size_t> unmatched;
  for (size_t i = 0; i < after.bodies.size(); ++i) unmatched.emplace(after.bodies[i].name, i);
  BodyMap map;
  for (const Body& body : before.bodies) {
    const auto match = unmatched.lower_bound(body.name);
    const bool found = match != unmatched.end() && match->first == body.name;
    if (!body.art->empty() && !(found && after.bodies[match->second].art->mesh() == body.art->mesh())) {
      throw WriteError(fmt::format("the art of {} would not read back the same", body.name));
    }
    map.push_back(found ? std::optional(match->second) : std::nullopt);
    if (!found) continue;
    after.bodies[match->second].art = body.art;
    unmatched.erase(match);
  }
  for (const auto& [name, body] : unmatched) {
    if (!after.bodies[body].art->empty()) throw WriteError(fmt::format("{} would read back as art", name));
  }
  return map;
}

Findings concerning(const Findings& findings, const std::set<size_t>& bodies) {
  Findings chosen;
  std::ranges::copy_if(findings, std::back_inserter(chosen), [&](const Finding& finding) {
    return bodies.contains(finding.body) || (finding.other_body && bodies.contains(*finding.other_body));
  });
  return chosen;
}

MassReport mass_report(const Body* body) {
  if (body == nullptr) return {};
  const Mass mass = mass_of(blocking_solids(*body));
  return {mass.volume, mass.centre, body->colliders.size()};
}

// Rules that are switched off still guard against new faults.
Findings by_every_rule(const Revision& revision, RuleSettings rules) {
  if (rules.disabled.empty()) return revision.findings;
  rules.disabled.clear();
  return run_rules_with_hidden(revision.asset, rules);
}

struct Judge {
  const Job& job;
  const Revision& before;
  const Revision& after;
  BodyMap body_map;
  Findings all_before = by_every_rule(before, job.settings->rules);
  Findings all_after = by_every_rule(after, job.settings->rules);

  // The bodies after that stand for these, and any that the edits made by mistake.
  std::set<size_t> mapped(const std::set<size_t>& bodies) const {
    std::vector<bool> concerned(after.asset.bodies.size(), true);
    for (size_t body = 0; body < body_map.size(); ++body) {
      if (body_map[body] && !bodies.contains(body)) concerned[*body_map[body]] = false;
    }
    std::set<size_t> result;
    for (size_t body = 0; body < concerned.size(); ++body) {
      if (concerned[body]) result.insert(body);
    }
    return result;
  }

  FixReport operator()(const Attempt& attempt, std::span<const std::string> names) const {
    const Finding& target = attempt.finding;
    const std::set<size_t> bodies = bodies_of(attempt, before.asset);
    const std::set<size_t> bodies_after = mapped(bodies);
    const Findings old = concerning(all_before, bodies);
    const Findings now = concerning(all_after, bodies_after);
    const auto count = [](const Findings& findings, const std::string& rule) {
      return std::ranges::count(findings, rule, &Finding::rule);
    };
    const auto drop = [&](std::string reason) {
      return dropped_fix(before.asset, target, attempt.proposal.summary, std::move(reason));
    };
    if (count(now, target.rule) >= count(old, target.rule)) return drop("the finding would remain");
    for (const Finding& finding : now) {
      if (count(now, finding.rule) > count(old, finding.rule))
        return drop(fmt::format("it would cause {}: {}", finding.rule, finding.problem));
    }

    const size_t body = owner_after(attempt.proposal.edits.front());
    FixReport report{
        .state = FixState::accepted,
        .body = before.asset.bodies[body].name,
        .answers = {report_of(target, before.asset)},
        .summary = attempt.proposal.summary,
        .mass_before = mass_report(&before.asset.bodies[body]),
        .mass_after = mass_report(body_map[body] ? &after.asset.bodies[*body_map[body]] : nullptr),
        .fit = attempt.proposal.fit};
    for (const Finding& finding : concerning(before.findings, bodies)) {
      const bool is_target = finding.rule == target.rule && finding.problem == target.problem;
      if (!finding.hidden && !is_target && count(now, finding.rule) == 0)
        report.answers.push_back(report_of(finding, before.asset));
    }
    for (size_t i = 0; i < names.size(); ++i)
      report.edits.push_back(report_of(attempt.proposal.edits[i], before.asset, names[i]));
    prove(report, before.asset, after.asset, body_map, attempt.proposal.edits, *job.settings);
    return report;
  }
};

}  // namespace

std::set<size_t> bodies_of(const Attempt& attempt, const Asset& asset) {
  std::set<size_t> bodies{attempt.finding.body, attempt.finding.other_body.value_or(attempt.finding.body)};
  for (const Edit& edit : attempt.proposal.edits) bodies.insert({edit.body, owner_after(edit)});
  for (const Edit& edit : attempt.proposal.edits) {
    const std::optional<Origin>& edited = asset.bodies[edit.body].origin;
    for (size_t i = 0; edited && i < asset.bodies.size(); ++i) {
      const std::optional<Origin>& other = asset.bodies[i].origin;
      if (other && other->file == edited->file && other->body == edited->body) bodies.insert(i);
    }
  }
  return bodies;
}

FixReport dropped_fix(const Asset& asset, const Finding& finding, std::string summary, std::string reason) {
  return {FixState::dropped,
          asset.bodies[finding.body].name,
          {report_of(finding, asset)},
          std::move(summary),
          std::move(reason)};
}

Trial try_fixes(const Job& job, const Revision& before, const std::vector<Attempt>& attempts) {
  Edits edits;
  for (const Attempt& attempt : attempts)
    std::ranges::copy(attempt.proposal.edits, std::back_inserter(edits));
  const WriteSettings writing{job.settings->import,
                              job.for_import ? std::nullopt : std::optional(job.input.root)};
  Trial trial{{before.files}};
  std::vector<std::string> names;
  try {
    if (!before.asset.is_package)
      names = write_edits(job.input.path, trial.after.files, before.asset, edits, writing);
    trial.after.asset = before.asset.is_package
                            ? with_edits(before.asset, edits, names)
                            : import_asset(job.input.path, trial.after.files, job.settings->import);
    trial.body_map = match_bodies(before.asset, trial.after.asset);
  } catch (const std::runtime_error& error) {
    // The error does not say whose edit it was, so each is tried alone.
    for (const Attempt& attempt : attempts) {
      trial.reports.push_back(attempts.size() == 1 ? dropped_fix(before.asset, attempt.finding,
                                                                 attempt.proposal.summary, error.what())
                                                   : try_fixes(job, before, {attempt}).reports.front());
    }
    if (trial.all_passed())
      trial.reports.back() =
          dropped_fix(before.asset, attempts.back().finding, attempts.back().proposal.summary, error.what());
    return trial;
  }

  trial.after.findings = run_rules_with_hidden(trial.after.asset, job.settings->rules);
  const Judge judge{job, before, trial.after, trial.body_map};
  std::span<const std::string> remaining_names = names;
  for (const Attempt& attempt : attempts) {
    trial.reports.push_back(judge(attempt, remaining_names.first(attempt.proposal.edits.size())));
    remaining_names = remaining_names.subspan(attempt.proposal.edits.size());
  }
  return trial;
}

}  // namespace hullcheck
