#include "reports/review/items.h"

#include "audit/results/json_parts.h"
#include "audit/results/kinds.h"
#include "base/hash.h"
#include "reports/reports.h"

namespace hullcheck {
namespace {

// `label` is a finding's severity, or a scenario's verdict.
Json line_json(std::string_view rule, std::string_view label, const std::string& problem,
               const std::string& advice) {
  return {{"rule", rule}, {"severity", label}, {"problem", problem}, {"advice", advice}};
}

PageItem bare_item(const FileResult& file, const std::string& body, const Json& heading, std::string view) {
  Json json{{"path", file.path},
            {"rule", heading["rule"]},
            {"severity", heading["severity"]},
            {"body", body},
            {"findings", Json::array({heading})},
            {"notes", file.notes},
            {"fix", nullptr},
            {"isScene", false},
            {"detail", ""},
            {"marks", Json::array()},
            {"contents", Json::array()}};
  if (!file.editor_path.empty()) json["notes"].push_back(file.editor_path);
  return {std::move(json), &file, std::move(view)};
}

PageItem findings_item(const FileResult& file, const std::vector<FindingReport>& findings, std::string view) {
  const auto line_of = [](const FindingReport& finding) {
    return line_json(finding.rule, name_of(finding.severity), problem_text(finding), finding.advice);
  };
  const FindingReport& first = findings.front();
  const FindingReport& worst = *std::ranges::max_element(findings, {}, &FindingReport::severity);
  PageItem item = bare_item(file, first.body, line_of(worst), std::move(view));
  item.json["findings"] = list_json(findings, +line_of);
  item.harm = harm_of(worst);
  // One body can have several rows of one rule.
  if (!first.other_body.empty()) {
    item.json["detail"] = "with " + first.other_body;
  } else if (!first.colliders.empty() && first.colliders.back() != first.body) {
    item.json["detail"] = first.colliders.back();
  }
  item.body_index = first.body_index;
  if (absolute_normal(path_from(first.defined_in)) == absolute_normal(path_from(file.path))) {
    item.owned_definition = first.definition;
  } else if (!first.defined_in.empty()) {
    item.json["notes"].push_back(
        fmt::format("The collision of {} is defined in {}.", first.body, first.defined_in));
  }
  return item;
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
  // The key names only the file and the edits, so a choice outlasts changes to other files.
  const std::string key =
      hash_of(json_text({text_of(absolute_normal(path_from(file.path))), fix.body, edits}));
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

// `planned_files` counts the files that have a place in the plan so far.
void add_fixes(const FileResult& file, size_t& planned_files, std::vector<PageItem>& items) {
  size_t planned_fixes = 0;
  for (const FixReport& fix : file.repair.fixes) {
    PageItem& item = items.emplace_back(findings_item(file, fix.answers, fix.view));
    item.json["body"] = fix.body;
    item.json["fix"] = fix_item(fix, file);
    if (!file.repair.instruction.empty()) item.json["notes"].push_back(file.repair.instruction);
    item.fix = &fix;
    if (!can_be_planned(fix)) continue;
    // A plan holds the hashes of the files as they were, so it cannot apply to one that was written.
    if (!file.repair.changed_in_place) item.json["fix"]["plan"] = {planned_files, planned_fixes};
    ++planned_fixes;
  }
  planned_files += planned_fixes > 0 ? 1 : 0;
}

// A scene is fixed as if the fixes to the assets that it places were accepted. The user may yet reject those.
void add_faults_cleared_elsewhere(const FileResult& file, std::vector<PageItem>& items) {
  const auto key_of = [](const FindingReport& each) { return std::array{each.rule, each.body}; };
  std::set<std::array<std::string, 2>> listed;
  for (const FindingReport& finding : one_by_one(file.repair.remaining)) listed.insert(key_of(finding));
  for (const FixReport& fix : file.repair.fixes) {
    for (const FindingReport& answer : fix.answers) listed.insert(key_of(answer));
  }
  for (const FindingReport& finding : findings_on_disk(file)) {
    if (!is_fault(finding) || listed.contains(key_of(finding))) continue;
    items.emplace_back(findings_item(file, {finding}, finding.view))
        .json["notes"]
        .push_back(
            "Other fixes on this page clear this fault, so it has no fix of its own. It stays if you reject "
            "them.");
  }
}

Harm harm_of_verdict(Verdict verdict) {
  return {verdict == Verdict::fail     ? Severity::error
          : verdict == Verdict::advice ? Severity::warning
                                       : Severity::note};
}

void add_scenarios(const FileResult& file, std::vector<PageItem>& items) {
  for (size_t i = 0; i < file.scenarios.size(); ++i) {
    const ScenarioResult& scenario = file.scenarios[i];
    const bool is_drawn = i < file.scenario_views.size() && !file.scenario_views[i].empty();
    // A folder has thousands of passes and skips. The summary counts them.
    if (!file.named && !is_drawn) continue;
    const Json line = line_json(scenario.name, name_of(scenario.verdict),
                                fmt::format("{}: {}.", scenario.body, scenario.message), scenario.remedy);
    PageItem& item =
        items.emplace_back(bare_item(file, scenario.body, line, is_drawn ? file.scenario_views[i] : ""));
    item.harm = harm_of_verdict(scenario.verdict);
    if (!scenario.worst.empty())
      item.json["notes"].push_back(fmt::format("The replay shows this trial: {}.", scenario.worst));
  }
}

void add_answers(const FileResult& file, std::vector<PageItem>& items) {
  for (const Answer& answer : file.answers) {
    if (answer.view.empty()) continue;
    const Verdict verdict = answer.has_cause()     ? Verdict::fail
                            : answer.is_reproduced ? Verdict::advice
                                                   : Verdict::pass;
    const std::string cause = answer.has_cause() ? answer.cause : "No cause was found.";
    const Json line =
        line_json(name_of(answer.symptom), name_of(verdict), cause + " " + answer.evidence, answer.remedy);
    PageItem& item = items.emplace_back(bare_item(file, answer.body, line, answer.view));
    item.harm = harm_of_verdict(verdict);
    if (!answer.rule.empty())
      item.json["notes"].push_back(fmt::format("The rule {} reports this.", answer.rule));
    if (answer.has_cause() && answer.defined_in != file.path)
      item.json["notes"].push_back(fmt::format("The collision is defined in {}.", answer.defined_in));
  }
}

PageItem overview_item(const FileResult& file) {
  PageItem item = bare_item(file, text_of(path_from(file.path).filename()), line_json("", "", "", ""),
                            file.overview.view);
  item.json["findings"] = Json::array();
  return item;
}

// For `inspect`. Its bodies are in the same order as those of the overview.
PageItem contents_item(const FileResult& file) {
  constexpr size_t most_listed = 500;  // A level is better read in the picture than in a list.
  PageItem item = overview_item(file);
  for (const BodyReport& body : std::span(file.bodies).first(std::min(file.bodies.size(), most_listed))) {
    Json colliders = Json::array();
    for (const ColliderReport& collider : body.colliders)
      colliders.push_back(
          fmt::format("{} ({}): {}", collider.name, collider.kind, measures_text(collider, {})));
    item.json["contents"].push_back(
        {{"name", body.name}, {"measures", measures_text(body)}, {"colliders", colliders}});
  }
  if (file.bodies.size() > most_listed)
    item.json["notes"].push_back(fmt::format("All {} bodies are drawn, and the first {} are listed.",
                                             file.bodies.size(), most_listed));
  if (!file.units.empty()) item.json["notes"].push_back(file.units);
  return item;
}

void give_id(PageItem& item, std::map<std::string, int>& repeats) {
  const std::string identity = json_text({item.json["path"], item.json["rule"], item.json["body"]});
  item.json["id"] = hash_of(identity + std::to_string(repeats[identity]++)).substr(0, 10);
}

// Tells each fix the ids of the rows whose fixes it builds on.
void link_fixes(std::vector<PageItem>& items) {
  std::map<std::pair<const FileResult*, size_t>, Json> id_of_fix;
  for (const PageItem& item : items) {
    if (item.fix != nullptr) id_of_fix[{item.file, item.fix->id}] = item.json["id"];
  }
  for (PageItem& item : items) {
    if (item.fix == nullptr) continue;
    for (const size_t needed : item.fix->needs)
      item.json["fix"]["needs"].push_back(id_of_fix[{item.file, needed}]);
  }
}

// A scene marks its own findings on one body each, and those of the assets that it places on every placement.
std::vector<PageItem> marked_scenes(const ListedFiles& files, const std::vector<PageItem>& items) {
  std::multimap<std::string_view, size_t> by_definition;
  std::multimap<const FileResult*, size_t> by_file;
  for (size_t i = 0; i < items.size(); ++i) {
    if (!items[i].owned_definition.empty()) by_definition.emplace(items[i].owned_definition, i);
    if (!items[i].view.empty()) by_file.emplace(items[i].file, i);
  }
  std::vector<PageItem> scenes;
  for (const FileResult& file : files) {
    if (file.overview.view.empty()) continue;
    std::map<size_t, std::vector<size_t>> shapes_by_item;
    for (auto [own, end] = by_file.equal_range(&file); own != end; ++own) shapes_by_item[own->second];
    for (size_t shape = 0; shape < file.overview.definitions.size(); ++shape) {
      for (auto [each, end] = by_definition.equal_range(file.overview.definitions[shape]); each != end;
           ++each) {
        if (items[each->second].file != &file) shapes_by_item[each->second].push_back(shape);
      }
    }
    if (shapes_by_item.empty()) continue;
    PageItem& scene = scenes.emplace_back(overview_item(file));
    scene.json["isScene"] = true;
    scene.harm = items[shapes_by_item.begin()->first].harm;
    for (const auto& [index, shapes] : shapes_by_item) {
      const PageItem& marked = items[index];
      scene.json["marks"].push_back({{"item", marked.json["id"]},
                                     {"shapes", shapes},
                                     {"body", shapes.empty() ? Json(marked.body_index) : Json()}});
    }
  }
  std::ranges::stable_sort(scenes, std::greater{}, &PageItem::harm);
  return scenes;
}

}  // namespace

std::vector<PageItem> page_items(Task task, const ListedFiles& files) {
  std::vector<PageItem> items;
  size_t planned_files = 0;
  for (const FileResult& file : files) {
    add_fixes(file, planned_files, items);
    if (makes_fixes(task)) add_faults_cleared_elsewhere(file, items);
    add_scenarios(file, items);
    add_answers(file, items);
    if (task == Task::inspect && file.status == Status::audited) items.push_back(contents_item(file));
    if (file.status == Status::unreadable) items.push_back(findings_item(file, findings_or_cause(file), {}));
    for (const FindingReport& finding : makes_fixes(task) ? unanswered_findings(file) : file.findings)
      items.push_back(findings_item(file, {finding}, finding.view));
    if (const std::optional<FindingReport> unchecked = unchecked_row(file))
      items.emplace_back(findings_item(file, {*unchecked}, {})).json["notes"] = Json::array();
  }
  // Rows with nothing to draw go last, so that the page opens on a picture.
  std::ranges::stable_sort(items, std::greater{},
                           [](const PageItem& item) { return std::pair(!item.view.empty(), item.harm); });
  std::map<std::string, int> repeats;
  for (PageItem& item : items) give_id(item, repeats);
  link_fixes(items);
  if (!reports_findings(task)) return items;
  for (PageItem& scene : marked_scenes(files, items)) give_id(items.emplace_back(std::move(scene)), repeats);
  return items;
}

}  // namespace hullcheck
