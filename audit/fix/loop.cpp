#include "audit/fix/loop.h"

#include "audit/fix/references.h"
#include "fixers/writers/writer.h"

namespace hullcheck {
namespace {

// Every kept fix lowers the count of findings, hidden ones included, so the loop ends.
struct Loop {
  const Job& job;
  Revision current;
  MeshStore& meshes;
  std::vector<FixReport> kept{};
  // By finding. An entry stands until a later fix changes something near its body.
  std::map<std::string, std::pair<Bounds, FixReport>> dropped{};

  std::string key_of(const Finding& finding) const {
    return fmt::format("{} {} {}", finding.rule, fmt::join(reach_of({finding.body}).min(), ","),
                       finding.problem);
  }

  // How far changes to these bodies can matter.
  Bounds reach_of(const std::set<size_t>& bodies) const {
    Bounds bounds;
    for (const size_t index : bodies) {
      const Body& body = current.asset.bodies[index];
      bounds.extend(body.art->bounds()).extend(collision_bounds(body));
    }
    return padded(bounds, 2 * job.settings->fix.plate_thickness);
  }

  bool is_waived(const Finding& finding) const {
    return std::ranges::any_of(job.waivers, [&](const Waiver& waiver) {
      return waiver.covers(finding.rule, current.asset.bodies[finding.body].name);
    });
  }

  void drop(const Finding& finding, FixReport report) {
    if (job.draw) report.view = finding_view(finding, current.asset, meshes);
    dropped[key_of(finding)] = {reach_of({finding.body}), std::move(report)};
  }

  // The first fixable finding of each body, for bodies that are clear of each other. One re-reading verifies
  // them all.
  std::vector<Attempt> next_round(bool with_doubtful) {
    std::vector<Attempt> attempts;
    std::set<size_t> busy;
    std::vector<Bounds> claimed;
    const auto is_claimed = [&](const std::set<size_t>& bodies) {
      const Bounds reach = reach_of(bodies);
      return std::ranges::find_first_of(bodies, busy) != bodies.end() ||
             std::ranges::any_of(claimed, [&](const Bounds& other) { return other.intersects(reach); });
    };
    for (const Rule& rule : all_rules()) {
      const Fixer fixer = fixer_for(rule.name);
      for (const Finding& finding : current.findings) {
        if (fixer == nullptr || finding.rule != rule.name || finding.hidden ||
            dropped.contains(key_of(finding)))
          continue;
        if (is_waived(finding)) continue;
        Attempt attempt{finding};
        if (is_claimed(bodies_of(attempt, current.asset))) continue;
        attempt.proposal = fixer({current.asset, job.settings->rules, job.settings->fix}, finding);
        if (attempt.proposal.edits.empty() && !attempt.proposal.summary.empty())
          drop(finding, dropped_fix(current.asset, finding, "", attempt.proposal.summary));
        const std::set<size_t> bodies = bodies_of(attempt, current.asset);
        if (attempt.proposal.edits.empty() || (!attempt.proposal.doubt.empty() && !with_doubtful) ||
            is_claimed(bodies))
          continue;
        busy.insert(bodies.begin(), bodies.end());
        claimed.push_back(reach_of(bodies));
        attempts.push_back(std::move(attempt));
      }
    }
    return attempts;
  }

  void verify(std::vector<Attempt> attempts, FixState state) {
    while (!attempts.empty()) {
      Trial trial = try_fixes(job, current, attempts);
      const bool passed = trial.all_passed();
      std::vector<Attempt> survivors;
      for (size_t i = 0; i < attempts.size(); ++i) {
        FixReport& report = trial.reports[i];
        if (report.state == FixState::dropped) {
          drop(attempts[i].finding, std::move(report));
        } else if (!passed) {
          survivors.push_back(std::move(attempts[i]));
        } else {
          const Bounds reach = reach_of(bodies_of(attempts[i], current.asset));
          if (job.task == Task::fix)
            std::erase_if(dropped, [&](const auto& entry) { return entry.second.first.intersects(reach); });
          if (job.draw)
            report.view = fix_view({attempts[i], report, current.asset, trial.after.asset, trial.body_map},
                                   job.settings->sim, meshes);
          report.state = state;
          if (state == FixState::offered)
            report.reason = attempts[i].proposal.doubt.empty() ? "it builds on a fix that waits for review"
                                                               : attempts[i].proposal.doubt;
          kept.push_back(std::move(report));
        }
      }
      if (passed) current = std::move(trial.after);
      attempts = std::move(survivors);
    }
  }

  void run(bool with_doubtful, FixState state) {
    for (auto round = next_round(with_doubtful); !round.empty(); round = next_round(with_doubtful))
      verify(std::move(round), state);
  }

  void replay(const FixReport& planned) {
    Attempt attempt = resolve(planned, current, job.settings->rules);
    if (attempt.proposal.edits.empty()) {
      kept.push_back(
          {FixState::dropped, planned.body, planned.answers, planned.summary, attempt.proposal.summary});
    } else {
      verify({std::move(attempt)}, FixState::accepted);
    }
  }
};

// Side files first: they only grow, so the old main file stays valid until it is replaced.
std::vector<FileOutput> changed_files(const SourceFiles& original, const SourceFiles& fixed,
                                      const Path& main_file) {
  std::vector<FileOutput> outputs;
  for (const auto& [path, bytes] : fixed.all()) {
    const auto old = original.all().find(path);
    if (old == original.all().end() || (old->second != bytes && *old->second != *bytes))
      outputs.push_back({path.generic_string(), *bytes});
  }
  const auto order = [&](const FileOutput& output) {
    return std::pair(is_asset_path(output.path), output.path == main_file.lexically_normal());
  };
  std::ranges::stable_sort(outputs, {}, order);
  return outputs;
}

}  // namespace

Repair repair(const Job& job, const Revision& original, MeshStore& meshes) {
  Loop loop{job, original, meshes};
  if (job.task == Task::fix) loop.run(job.settings->accept_all, FixState::accepted);
  for (const FixReport& planned : job.planned) loop.replay(planned);

  Repair result{.remaining = report_findings(job, loop.current, meshes),
                .outputs = changed_files(original.files, loop.current.files, job.input.path)};
  if (!result.outputs.empty() || job.for_import) {
    for (const Path& path : side_files_of(job.input.path, loop.current.files, job.settings->import.limits))
      result.side_files.push_back(path.generic_string());
  }
  if (job.task == Task::fix && !job.settings->accept_all) loop.run(true, FixState::offered);
  result.fixes = std::move(loop.kept);
  for (auto& [key, entry] : loop.dropped) result.fixes.push_back(std::move(entry.second));
  return result;
}

}  // namespace hullcheck
