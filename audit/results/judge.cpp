#include "audit/results/judge.h"

#include "audit/results/kinds.h"
#include "base/path_memo.h"

namespace hullcheck {
namespace {

// Shards come from other machines, so paths are compared as text, without touching the disk.
struct Keys {
  PathMemo<Path> of_path{absolute_normal};

  const Path& of_text(const std::string& path) { return of_path(path_from(path)); }
};

void count_uses(Run& run, Keys& keys) {
  std::map<Path, size_t, ByText> placements;
  for (const FileResult& file : run.files) {
    for (const PlacedFile& placed : file.placed) {
      if (placed.count > 0) placements[keys.of_path(placed.path)] = 0;
    }
  }
  if (placements.empty()) return;
  for (const FileResult& file : run.files) {
    // If another scene places this one, its placements are counted through that scene.
    if (placements.contains(keys.of_text(file.path))) continue;
    for (const PlacedFile& placed : file.placed) {
      if (placed.count > 0) placements[keys.of_path(placed.path)] += placed.count;
    }
  }
  for (FileResult& file : run.files) {
    const auto found = placements.find(keys.of_text(file.path));
    if (found == placements.end()) continue;
    for (FindingReport& finding : file.findings) finding.uses *= found->second;
    for (FindingReport& finding : file.repair.remaining) finding.uses *= found->second;
    for (FixReport& fix : file.repair.fixes) {
      for (FindingReport& finding : fix.answers) finding.uses *= found->second;
    }
  }
}

// If several scenes use an asset in the same faulty way, only the first scene reports the fault.
void count_shared_faults_once(Run& run, Keys& keys) {
  std::map<std::tuple<std::string, std::string, std::vector<std::string>, Severity, std::string>,
           std::pair<FileResult*, size_t>>
      firsts;
  for (FileResult& file : run.files) {
    std::vector<FindingReport> kept;
    for (FindingReport& finding : file.findings) {
      if (finding.other_body.empty() && !finding.colliders.empty() &&
          keys.of_text(finding.defined_in) != keys.of_text(file.path)) {
        const std::string measure = fmt::format("{:.2g}", badness_measure(finding).value_or(0));
        const auto [first, place] = firsts
                                        .try_emplace({text_of(keys.of_text(finding.defined_in)), finding.rule,
                                                      finding.colliders, finding.severity, measure},
                                                     &file, kept.size())
                                        .first->second;
        if (first != &file) {
          first->findings[place].uses += finding.uses;
          file.hidden.push_back(std::move(finding));
          continue;
        }
      }
      kept.push_back(std::move(finding));
    }
    file.findings = std::move(kept);
  }
}

void note_files_left_out(Run& run, const Coverage& coverage, Keys& keys) {
  if (std::ranges::all_of(run.files, [](const FileResult& file) { return file.placed.empty(); })) return;
  std::set<Path, ByText> accounted_for;
  for (const FileResult& file : run.files) accounted_for.insert(keys.of_text(file.path));
  for (const std::string& path : coverage.excluded) accounted_for.insert(keys.of_text(path));
  for (FileResult& file : run.files) {
    const auto is_checked = [&](const PlacedFile& placed) {
      return placed.count == 0 || accounted_for.contains(keys.of_path(placed.path));
    };
    if (std::ranges::all_of(file.placed, is_checked)) continue;
    file.notes.push_back(file.unchecked.emplace_back(
        "Some of the placed files were not part of this run, so their own faults are not reported."));
  }
}

// Drops missing-collision from a mesh that is a package's source, or that a scene gives collision. The
// package or the scene decides whether it has any.
void pair_sources(Run& run, Keys& keys) {
  std::set<Path, ByText> sources;  // Without their extensions.
  std::set<Path, ByText> solid_models;
  for (const FileResult& file : run.files) {
    for (const PlacedFile& placed : file.placed) {
      if (placed.is_given_collision) solid_models.insert(keys.of_path(placed.path));
    }
    if (file.editor_path.empty()) continue;
    if (!file.imported_from.empty())
      sources.insert(Path(keys.of_text(file.imported_from)).replace_extension());
    sources.insert(Path(keys.of_text(file.path)).replace_extension());
  }
  if (sources.empty() && solid_models.empty()) return;
  const auto is_bare = [](const FindingReport& finding) {
    return finding.rule == "missing-collision" && !finding.measured.contains("lost");
  };
  for (FileResult& file : run.files) {
    const bool is_a_source =
        file.editor_path.empty() && sources.contains(Path(keys.of_text(file.path)).replace_extension());
    if (!is_a_source && !solid_models.contains(keys.of_text(file.path))) continue;
    std::erase_if(file.findings, is_bare);
    std::erase_if(file.repair.remaining, is_bare);
  }
}

}  // namespace

size_t take_excused(std::vector<FindingReport>& findings,
                    const std::function<bool(const FindingReport&)>& is_excused) {
  std::vector<std::optional<size_t>> new_index;
  std::vector<FindingReport> kept;
  size_t shown = 0;
  for (FindingReport& finding : findings) {
    if (is_excused(finding)) {
      shown += finding.causes.empty() ? 1 : 0;
      new_index.emplace_back();
    } else {
      new_index.emplace_back(kept.size());
      kept.push_back(std::move(finding));
    }
  }
  for (FindingReport& finding : kept) {
    std::erase_if(finding.causes, [&](size_t cause) { return !new_index[cause]; });
    for (size_t& cause : finding.causes) cause = new_index[cause].value_or(0);
  }
  findings = std::move(kept);
  return shown;
}

WaiverUse& use_of(std::vector<WaiverUse>& uses, const Waiver& waiver) {
  const std::string description =
      fmt::format("{}: {} on {} ({})", waiver.origin, waiver.rule, waiver.path, waiver.reason);
  const auto found = std::ranges::find_if(
      uses, [&](const WaiverUse& use) { return use.description == description && use.body == waiver.body; });
  return found != uses.end() ? *found : uses.emplace_back(WaiverUse{description, waiver.body});
}

void apply_waivers(FileResult& result, const Applied& applied, std::vector<WaiverUse>& uses) {
  result.fail_on = applied.settings->fail_on;
  result.require_complete = applied.settings->require_complete;
  result.engine = applied.settings->import.engine;
  result.engine_origin = applied.engine_origin;
  result.rules_left_out = std::ranges::count_if(all_rules(), [&](const Rule& rule) {
    return rule.checks_assets() && applied.settings->rules.disabled.contains(rule.name);
  });
  const auto is_waived = [&](const FindingReport& finding) {
    const Waiver* waiver = applied.waiver_for(finding.rule, finding.body);
    if (waiver != nullptr) use_of(uses, *waiver).used = true;
    return waiver != nullptr;
  };
  result.may_lack_collision =
      applied.settings->rules.disabled.contains("missing-collision") ||
      std::ranges::any_of(
          result.findings,
          [&](const FindingReport& each) { return each.rule == "missing-collision" && is_waived(each); }) ||
      applied.waiver_for("missing-collision", "") != nullptr;
  result.waived = take_excused(result.findings, is_waived);
  take_excused(result.repair.remaining, is_waived);
  for (FindingReport& finding : result.findings) {
    const auto expired = std::ranges::find_if(applied.expired_waivers, [&](const Waiver& waiver) {
      return waiver.covers(finding.rule, finding.body);
    });
    if (expired != applied.expired_waivers.end())
      finding.advice += fmt::format(" Its waiver expired after {}.", expired->last_day);
  }
  for (ScenarioResult& scenario : result.scenarios) {
    const Waiver* waiver = applied.waiver_for(scenario.name, scenario.body);
    if (waiver == nullptr || scenario.verdict == Verdict::pass || scenario.verdict == Verdict::skip) continue;
    use_of(uses, *waiver).used = true;
    ++result.waived;
    scenario = {.name = scenario.name, .body = scenario.body, .message = "it is waived: " + waiver->reason};
  }
}

void set_hidden_aside(FileResult& result) {
  const auto is_hidden = [](const FindingReport& finding) { return !finding.causes.empty(); };
  std::ranges::copy_if(result.findings, std::back_inserter(result.hidden), is_hidden);
  std::erase_if(result.findings, is_hidden);
  std::erase_if(result.repair.remaining, is_hidden);
  result.findings = one_of_each_kind(std::move(result.findings));
  result.repair.remaining = one_of_each_kind(std::move(result.repair.remaining));
}

void relate_files(Run& run) {
  if (!reports_findings(run.task)) return;
  Keys keys;
  count_uses(run, keys);
  pair_sources(run, keys);
  if (run.task == Task::audit) count_shared_faults_once(run, keys);
  if (run.coverage) note_files_left_out(run, *run.coverage, keys);
}

}  // namespace hullcheck
