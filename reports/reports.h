// A run's results in each format.
#pragma once

#include "audit/results/summary.h"
#include "base/json.h"
#include "reports/terminal.h"
#include "rules/rule.h"

namespace hullcheck {

constexpr int report_schema = 1;

// Both list the worst files first. Files after the first `most_files` are only counted; 0 lists them all.
std::string text_report(const Run& run, const Palette& paint, size_t most_files = 0);
std::string markdown_report(const Run& run, size_t most_files = 0);

std::string statistics_text(const Run& run, const Palette& paint);
std::string json_report(const Run& run);
// GitHub refuses a SARIF file with more results than this, so the least harmful are left out.
constexpr size_t most_sarif_results = 25'000;
std::string sarif_report(const Run& run, size_t most_results = most_sarif_results);
std::string junit_report(const Run& run);
std::string github_report(const Run& run);
std::string csv_report(const Run& run);

// For `watch`. Each change is one line.
std::string changes_text(const std::vector<FindingChange>& changes, const Palette& paint);
std::string changes_json(const std::vector<FindingChange>& changes);

// Parts of the text report.
std::string totals_text(const Run& run, const Palette& paint);  // "12 files audited (9 clean): 2 errors."
std::string problem_text(const FindingReport& finding);         // Includes the number of placements.
std::string findings_text(const std::vector<FindingReport>& findings, const Palette& paint);
std::string measures_text(const BodyReport& body);
std::string measures_text(const ColliderReport& collider, const Palette& paint);
std::string diff_text(const FileResult& file, const Palette& paint);
std::string edit_text(const EditReport& edit, const Palette& paint);
// The edit's values as the engine's editor shows them; empty if they cannot be typed in there.
std::string_view values_text(const EditReport& edit);
// Lines on the fix's effect on volume, centre of mass and fit.
std::vector<std::string> effects_of(const FixReport& fix);
std::string diff_summary(const Summary& summary, const Palette& paint);

std::string scenarios_text(const std::vector<ScenarioResult>& scenarios, const Palette& paint);
std::string scenarios_summary(const Summary& summary, const Palette& paint);
Ink ink_of(Verdict verdict);

// For `why`. A brief text leaves out the symptoms that have no cause and did not happen.
std::string answers_text(const FileResult& file, bool is_brief, const Palette& paint);
bool has_many_answers(const Run& run);
std::string answers_summary(const Run& run, const Palette& paint);

// For the `rules` command. If `rule` is null, they list every rule.
std::string rules_as_text(const Rule* rule, const Palette& paint);
std::string rules_as_json(const Rule* rule);
std::string rules_as_markdown();

}  // namespace hullcheck
