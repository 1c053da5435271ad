// The flat list of rows, and the two formats that print one line for each row: CSV and GitHub annotations.
#include "reports/rows.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "reports/harm.h"
#include "reports/reports.h"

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

std::string workflow_text(const std::string& text) { return replaced(printable(text), "%", "%25"); }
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
                    .colliders = scenario.mishaps.empty() ? std::vector<std::string>()
                                                          : scenario.mishaps.front().colliders,
                    .problem = fmt::format("{}: {}.", scenario.body, scenario.message),
                    .advice = scenario.remedy,
                    .measured = scenario.measured});
  }
  if (std::optional<FindingReport> row = unchecked_row(file)) rows.push_back(std::move(*row));
  return rows;
}

std::optional<FindingReport> unchecked_row(const FileResult& file) {
  if (file.unchecked.empty()) return std::nullopt;
  const bool was_read = file.status == Status::audited;
  return FindingReport{.rule = was_read ? "partly-checked" : "not-read",
                       .severity = file.require_complete ? Severity::error : Severity::note,
                       .problem = fmt::format("{}{}", was_read ? "It was only partly checked. " : "",
                                              fmt::join(file.unchecked, " "))};
}

ListedFiles::ListedFiles(const Run& run) : all_(run.files.begin(), run.files.end()) {
  for (const auto& [name, kind] : summarise(run).unread) {
    stand_ins_.push_back({.path = kind.first,
                          .status = Status::skipped,
                          .unchecked = {unread_text({{name, kind}})},
                          .require_complete = kind.require_complete});
  }
  all_.insert(all_.end(), stand_ins_.begin(), stand_ins_.end());
}

std::vector<const FileResult*> ListedFiles::worst_first() const {
  std::vector<const FileResult*> files;
  files.reserve(all_.size());
  for (const FileResult& file : all_) files.push_back(&file);
  return hullcheck::worst_first(std::move(files));
}

std::vector<FileRow> rows_by_harm(const ListedFiles& files) {
  std::vector<FileRow> rows;
  for (const FileResult& file : files) {
    for (FindingReport& row : rows_of(file)) rows.push_back({&file, std::move(row)});
  }
  std::ranges::stable_sort(rows, std::greater{}, [](const FileRow& each) { return harm_of(each.row); });
  return rows;
}

std::string unread_text(const std::map<std::string, UnreadKind>& unread) {
  std::vector<std::string> counts;
  counts.reserve(unread.size());
  for (const auto& [name, kind] : unread) counts.push_back(count_of(kind.count, name + " file"));
  return fmt::format("Files that may hold collision were not read: {}.", fmt::join(counts, ", "));
}

std::string csv_report(const Run& run) {
  std::string text = "path,status,rule,severity,body,colliders,message\r\n";
  const ListedFiles files(run);
  for (const auto& [file, row] : rows_by_harm(files)) {
    text += fmt::format("{},{},{},{},{},{},{}\r\n", csv_cell(file->path), name_of(file->status), row.rule,
                        name_of(row.severity), csv_cell(row.body),
                        csv_cell(fmt::format("{}", fmt::join(row.colliders, " "))), csv_cell(row.message()));
  }
  return text;
}

// GitHub shows a step's first ten annotations of each severity, and leaves the others in its log.
std::string github_report(const Run& run) {
  std::string text;
  const ListedFiles files(run);
  for (const auto& [file, row] : rows_by_harm(files)) {
    text += fmt::format(
        "::{} file={}{},title={}::{}\n", row.severity == Severity::note ? "notice" : name_of(row.severity),
        workflow_property(text_of(path_from(file->path).lexically_normal())),
        row.line > 0 ? fmt::format(",line={}", row.line) : "", row.rule, workflow_text(row.message()));
  }
  return text;
}

}  // namespace hullcheck
