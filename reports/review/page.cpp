#include "reports/review/page.h"

#include "audit/results/readiness.h"
#include "base/text.h"
#include "reports/reports.h"
#include "reports/review/items.h"

namespace hullcheck {
namespace {

// Every "<" is escaped, so that no name from a file can close the element.
std::string data_element(const std::string& id, const std::string& json) {
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id,
                     replaced(json, "<", "\\u003c"));
}

// Returns the elements that hold the items' views and meshes, and marks the items that did not fit as
// `leftOut`.
std::string geometry_elements(std::vector<PageItem>& items, size_t geometry_bytes) {
  std::string geometry;
  std::set<std::string> included;
  for (PageItem& item : items) {
    item.json["leftOut"] = false;
    if (item.view.empty()) continue;
    std::string own = data_element("view-" + item.json["id"].get<std::string>(), item.view);
    std::vector<std::string> needed;
    for (const auto& [mesh, packed] : item.file->meshes) {
      if (included.contains(mesh) || item.view.find(mesh) == std::string::npos) continue;
      own += data_element("mesh-" + mesh, '"' + packed + '"');
      needed.push_back(mesh);
    }
    if (geometry.size() + own.size() > geometry_bytes) {
      item.json["leftOut"] = true;
      continue;
    }
    geometry += own;
    included.insert(needed.begin(), needed.end());
  }
  return geometry;
}

// The page adds these up by folder.
Json readiness_json(const Run& run) {
  if (!reports_findings(run.task)) return {};
  std::map<std::string, std::map<std::string, size_t>> by_folder;
  for (const FileResult& file : run.files) {
    if (file.status == Status::skipped) continue;
    const std::string_view state = readiness_names.at(static_cast<size_t>(readiness_of(file, run.task)));
    ++by_folder[text_of(path_from(file.path).lexically_normal().parent_path())][std::string(state)];
  }
  Json json{{"folders", by_folder}, {"isVerified", makes_fixes(run.task)}, {"baseline", nullptr}};
  if (const std::optional<BaselineChange> change = change_since_baseline(run))
    json["baseline"] = {{"worse", change->worse}, {"same", change->same}, {"cleared", change->cleared}};
  return json;
}

}  // namespace

std::string review_page(const Run& run, const Json& plan, const Json& session, size_t geometry_bytes) {
  const ListedFiles files(run);
  std::vector<PageItem> items = page_items(run.task, files);
  const std::string geometry = geometry_elements(items, geometry_bytes);
  const Summary summary = summarise(run);
  Json report{{"files", summary.audited + summary.unreadable},
              {"partlyChecked", summary.partly_checked},
              {"rulesRun", reports_findings(run.task) ? summary.rules_run : summary.rules},
              {"rules", summary.rules},
              {"conclusion", run.task == Task::sim ? scenarios_summary(summary, {}) : ""},
              {"readiness", readiness_json(run)},
              {"session", session},
              {"leftOut", std::ranges::count_if(
                              items, [](const PageItem& item) { return item.json["leftOut"] == true; })},
              {"geometryMb", geometry_bytes / megabyte},
              {"totals", Json::array()},
              {"items", Json::array()},
              {"scenes", Json::array()}};
  for (auto count = summary.by_severity.rbegin(); count != summary.by_severity.rend(); ++count)
    report["totals"].push_back({name_of(count->first), count->second});
  for (PageItem& item : items) {
    Json& list = report[item.json["isScene"] == true ? "scenes" : "items"];
    list.push_back(std::move(item.json));
  }

  std::string scripts;
  for (const char* name :
       {"three.min.js", "OrbitControls.js", "dom.js", "geometry.js", "scene.js", "overview.js", "viewer.js",
        "decisions.js", "session.js", "list.js", "summary.js", "details.js", "main.js"}) {
    scripts += fmt::format("<script>\n{}\n</script>\n", embedded_file(name));
  }
  std::string page =
      replaced(std::string(embedded_file("page.html")), "/*STYLE*/", embedded_file("page.css"));
  if (!session.is_null()) page = replaced(page, "connect-src 'none'", "connect-src 'self'");
  const std::string_view slot = "<!--DATA AND SCRIPTS-->";
  return page.replace(page.find(slot), slot.size(),
                      data_element("report", json_text(report)) + data_element("plan", json_text(plan)) +
                          geometry +
                          fmt::format("<script type=\"text/plain\" id=\"three-js-licence\">\n{}</script>\n",
                                      embedded_file("three.licence")) +
                          scripts);
}

}  // namespace hullcheck
