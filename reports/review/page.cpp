#include "reports/review/page.h"

#include "audit/results/json_parts.h"
#include "base/hash.h"
#include "base/text.h"
#include "reports/reports.h"
#include "reports/rows.h"

namespace hullcheck {
namespace {

// With no "<" left in it, no name can close the element.
std::string data_element(const std::string& id, const std::string& json) {
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id,
                     replaced(json, "<", "\\u003c"));
}

// The rank of unreadable and partly checked files, so that the page opens on something to look at.
constexpr int with_nothing_to_draw = 10;

struct Listed {
  Json item;
  const FileResult* file;
  std::string view;
  int rank;  // Worst first.
  const FixReport* fix = nullptr;
};

Listed row_of(const FileResult& file, const std::vector<FindingReport>& findings, std::string view) {
  const FindingReport& worst = *std::ranges::max_element(findings, {}, &FindingReport::severity);
  const Severity severity = worst.severity;
  Json item{{"path", file.path},        {"rule", worst.rule},  {"severity", name_of(severity)},
            {"body", findings[0].body}, {"notes", file.notes}, {"fix", nullptr}};
  if (!file.editor_path.empty()) item["notes"].push_back(file.editor_path);
  for (const FindingReport& finding : findings) {
    item["findings"].push_back({{"rule", finding.rule},
                                {"severity", name_of(finding.severity)},
                                {"problem", finding.problem},
                                {"advice", finding.advice}});
  }
  return {
      std::move(item), &file, std::move(view),
      file.status == Status::unreadable ? with_nothing_to_draw : 2 * (2 - static_cast<int>(severity)) + 1};
}

Json fix_item(const FixReport& fix, const FileResult& file) {
  Json edits = Json::array();
  for (const EditReport& edit : fix.edits)
    edits.push_back(edit_text(edit, {}) +
                    std::string(values_text(edit).empty() ? "" : ": ").append(values_text(edit)));
  Json scenarios = Json::array();
  for (const ScenarioChange& change : fix.scenarios) {
    scenarios.push_back({{"name", change.before.name},
                         {"body", change.before.body},
                         {"before", name_of(change.before.verdict)},
                         {"after", name_of(change.after.verdict)},
                         {"was", change.before.message},
                         {"now", change.after.message}});
  }
  // It holds no position in the run, so a choice outlasts changes to other files.
  const std::string key =
      hash_of(json_text({text_of(absolute_normal(path_from(file.path))), fix.body, fix.summary, edits}));
  return {{"key", key},
          {"needs", Json::array()},
          {"state", name_of(fix.state)},
          {"summary", fix.summary},
          {"reason", fix.reason},
          {"grade", name_of(fix.grade)},
          {"partial", fix.partial},
          {"edits", edits},
          {"effects", effects_of(fix)},
          {"scenarios", scenarios},
          {"written", file.repair.written && fix.state == FixState::accepted},
          {"forEditor", file.repair.is_for_editor},
          {"plan", nullptr}};
}

std::vector<Listed> rows_of_run(const Run& run, const ListedFiles& files) {
  std::vector<Listed> rows;
  size_t planned_files = 0;
  for (const FileResult& file : files) {
    size_t planned_fixes = 0;
    for (const FixReport& fix : file.repair.fixes) {
      Listed& row = rows.emplace_back(row_of(file, fix.answers, fix.view));
      row.item["body"] = fix.body;
      row.item["fix"] = fix_item(fix, file);
      if (!file.repair.instruction.empty()) row.item["notes"].push_back(file.repair.instruction);
      row.fix = &fix;
      if (!can_be_planned(fix)) continue;
      row.rank -= fix.grade == Grade::proven ? 1 : 0;
      // A plan holds the hashes of the files as they were, so it cannot apply to one that was written.
      if (!file.repair.changed_in_place) row.item["fix"]["plan"] = {planned_files, planned_fixes};
      ++planned_fixes;
    }
    planned_files += planned_fixes > 0 ? 1 : 0;
    if (file.status == Status::unreadable) rows.push_back(row_of(file, findings_or_cause(file), {}));
    for (const FindingReport& finding : makes_fixes(run.task) ? unanswered_findings(file) : file.findings)
      rows.push_back(row_of(file, {finding}, finding.view));
    if (const std::optional<FindingReport> unchecked = unchecked_row(file)) {
      Listed& row = rows.emplace_back(row_of(file, {*unchecked}, {}));
      row.item["notes"] = Json::array();  // It says them itself.
      row.rank = with_nothing_to_draw;
    }
  }
  std::ranges::stable_sort(rows, {}, &Listed::rank);
  return rows;
}

// Gives each row the id that links use, and each fix the ids of those that it builds on.
void link_rows(std::vector<Listed>& rows) {
  std::map<std::string, int> repeats;
  std::map<std::pair<const FileResult*, size_t>, std::string> id_of_fix;
  for (Listed& row : rows) {
    const std::string identity = json_text({row.item["path"], row.item["rule"], row.item["body"]});
    const std::string id = hash_of(identity + std::to_string(repeats[identity]++)).substr(0, 10);
    row.item["id"] = id;
    if (row.fix != nullptr) id_of_fix[{row.file, row.fix->id}] = id;
  }
  for (Listed& row : rows) {
    if (row.fix == nullptr) continue;
    for (const size_t needed : row.fix->needs)
      row.item["fix"]["needs"].push_back(id_of_fix[{row.file, needed}]);
  }
}

}  // namespace

std::string review_page(const Run& run, const Json& plan, size_t geometry_bytes) {
  std::string geometry;
  std::set<std::string> included;
  Json items = Json::array();
  size_t left_out = 0;
  const ListedFiles files(run);
  std::vector<Listed> rows = rows_of_run(run, files);
  link_rows(rows);
  for (Listed& row : rows) {
    std::string own = data_element("view-" + row.item["id"].get<std::string>(), row.view);
    std::vector<std::string> needed;
    for (const auto& [mesh, packed] : row.file->meshes) {
      if (included.contains(mesh) || row.view.find(mesh) == std::string::npos) continue;
      own += data_element("mesh-" + mesh, '"' + packed + '"');
      needed.push_back(mesh);
    }
    const bool fits = geometry.size() + own.size() <= geometry_bytes;
    if (!row.view.empty() && fits) {
      geometry += own;
      included.insert(needed.begin(), needed.end());
    }
    left_out += !row.view.empty() && !fits ? 1 : 0;
    row.item["leftOut"] = !row.view.empty() && !fits;
    items.push_back(std::move(row.item));
  }

  const Summary summary = summarise(run);
  const std::string plan_text = json_text(plan);
  const Json report{{"files", summary.audited + summary.unreadable},
                    {"partlyChecked", summary.partly_checked},
                    {"rulesRun", summary.rules_run},
                    {"rules", summary.rules},
                    {"leftOut", left_out},
                    {"geometryMb", geometry_bytes / megabyte},
                    {"items", std::move(items)}};
  std::string scripts;
  for (const char* name : {"three.min.js", "OrbitControls.js", "dom.js", "geometry.js", "scene.js",
                           "viewer.js", "decisions.js", "list.js", "details.js", "main.js"}) {
    scripts += fmt::format("<script>\n{}\n</script>\n", embedded_file(name));
  }
  std::string page =
      replaced(std::string(embedded_file("page.html")), "/*STYLE*/", embedded_file("page.css"));
  const std::string_view slot = "<!--DATA AND SCRIPTS-->";
  return page.replace(page.find(slot), slot.size(),
                      data_element("report", json_text(report)) + data_element("plan", plan_text) + geometry +
                          fmt::format("<script type=\"text/plain\" id=\"three-js-licence\">\n{}</script>\n",
                                      embedded_file("three.licence")) +
                          scripts);
}

}  // namespace hullcheck
