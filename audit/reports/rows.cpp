// The flat list, and the two formats that are a line for each of its rows.
#include "audit/reports/rows.h"

#include <fmt/ranges.h>

#include "audit/reports/reports.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

// A cell that starts like a formula is marked as text.
std::string csv_cell(const std::string& text) {
  std::string cell = printable(text);
  const size_t start = cell.find_first_not_of(' ');
  if (start != std::string::npos && std::string_view("=+-@").find(cell[start]) != std::string_view::npos)
    cell = fmt::format("'{}", cell);
  return cell.find_first_of("\",;") == std::string::npos ? cell : '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string workflow_text(const std::string& text) {
  return replaced(replaced(printable(text), "%", "%25"), "##[", "##%5B");
}
std::string workflow_property(const std::string& text) {
  return replaced(replaced(workflow_text(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::vector<FindingReport> rows_of(const FileResult& file) {
  std::vector<FindingReport> rows = findings_or_cause(file);
  if (!file.repair.refusal.empty()) rows.push_back({.rule = "not-written", .problem = file.repair.refusal});
  for (const ScenarioResult& scenario : file.scenarios) {
    if (scenario.verdict != Verdict::fail && scenario.verdict != Verdict::advice) continue;
    rows.push_back({.rule = scenario.name,
                    .severity = scenario.verdict == Verdict::fail ? Severity::error : Severity::note,
                    .body = scenario.body,
                    .problem = scenario.body + ": " + scenario.message,
                    .measured = scenario.measured});
  }
  return rows;
}

std::string csv_report(const Run& run) {
  std::string text = "path,status,rule,severity,body,colliders,message\r\n";
  for (const FileResult& file : run.files) {
    for (const FindingReport& row : rows_of(file)) {
      text +=
          fmt::format("{},{},{},{},{},{},{}\r\n", csv_cell(file.path), name_of(file.status), row.rule,
                      name_of(row.severity), csv_cell(row.body),
                      csv_cell(fmt::format("{}", fmt::join(row.colliders, " "))), csv_cell(row.message()));
    }
  }
  return text;
}

std::string github_report(const Run& run) {
  std::string text;
  for (const FileResult& file : run.files) {
    for (const FindingReport& row : rows_of(file)) {
      text += fmt::format("::{} file={},title={}::{}\n",
                          row.severity == Severity::note ? "notice" : name_of(row.severity),
                          workflow_property(Path(file.path).lexically_normal().generic_string()), row.rule,
                          workflow_text(row.message()));
    }
  }
  return text;
}

}  // namespace hullcheck
