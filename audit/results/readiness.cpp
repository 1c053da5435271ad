#include "audit/results/readiness.h"

#include "fixers/fixer.h"

namespace hullcheck {
namespace {

bool is_fixable(const FileResult& file, Task task) {
  if (!makes_fixes(task)) {
    return std::ranges::all_of(file.findings, [](const FindingReport& finding) {
      return !is_fault(finding) || fixer_for(finding.rule) != nullptr;
    });
  }
  const auto leaves_a_fault = [](const FixReport& fix) {
    return (fix.state == FixState::offered || fix.state == FixState::dropped) &&
           std::ranges::any_of(fix.answers, is_fault);
  };
  return std::ranges::none_of(unanswered_findings(file), is_fault) &&
         std::ranges::none_of(file.repair.fixes, leaves_a_fault);
}

}  // namespace

Readiness readiness_of(const FileResult& file, Task task) {
  if (file.status == Status::unreadable) return Readiness::needs_artist;
  if (std::ranges::any_of(findings_on_disk(file), is_fault))
    return is_fixable(file, task) ? Readiness::fixable : Readiness::needs_artist;
  if (file.standing && file.standing->has_faults && !file.repair.written) return Readiness::known;
  return file.unchecked.empty() ? Readiness::ready : Readiness::partly_checked;
}

std::optional<BaselineChange> change_since_baseline(const Run& run) {
  BaselineChange change;
  bool has_baseline = false;
  for (const FileResult& file : run.files) {
    if (!file.standing || file.status != Status::audited) continue;
    has_baseline = true;
    const BaselineStanding standing = *file.standing;
    if (std::ranges::any_of(file.findings, is_fault)) {
      ++change.worse;
    } else if (standing.has_faults) {
      ++change.same;
    } else if (standing.had_faults) {
      ++change.cleared;
    }
  }
  return has_baseline ? std::optional(change) : std::nullopt;
}

}  // namespace hullcheck
