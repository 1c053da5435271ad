#include "audit/batch/shards.h"
#include "audit/results/json_parts.h"
#include "importers/format.h"
#include "reports/reports.h"

namespace hullcheck {
namespace {

Json body_json(const BodyReport& body) {
  Json render;
  add_bounds(render, body.bounds);
  render["triangles"] = body.triangles;
  return {{"name", body.name},
          {"role", body.role},
          {"render", render},
          {"colliders", list_json(body.colliders, collider_json)}};
}

Json placement_json(const PlacementReport& placement) {
  return {{"name", placement.name},
          {"asset", text_of(placement.asset)},
          {"position", point_json(placement.position)},
          {"axes", list_json({placement.axes.begin(), placement.axes.end()}, point_json)},
          {"scale", point_json(placement.scale)},
          {"role", name_of(placement.role)}};
}

Json answer_json(const Answer& answer) {
  Json object{{"body", answer.body},
              {"symptom", name_of(answer.symptom)},
              {"found", answer.has_cause()},
              {"reproduced", answer.is_reproduced}};
  if (answer.has_cause()) object["cause"] = answer.cause;
  if (!answer.rule.empty()) object["rule"] = answer.rule;
  object["colliders"] = answer.colliders;
  object["evidence"] = answer.evidence;
  object["remedy"] = answer.remedy;
  object["defined_in"] = answer.defined_in;
  object["other_faults"] = answer.other_faults;
  object["scenarios"] = list_json(answer.scenarios, scenario_json);
  return object;
}

Json file_json(const FileResult& file, Task task) {
  Json object{{"path", file.path}, {"status", name_of(file.status)}};
  if (!file.cause.empty()) object["cause"] = file.cause;
  if (!file.editor_path.empty()) object["editor_path"] = file.editor_path;
  if (!file.notes.empty()) object["notes"] = file.notes;
  if (!file.unchecked.empty()) object["unchecked"] = file.unchecked;
  if (file.status == Status::audited && file.engine != Engine::any) {
    object["engine"] = name_of(file.engine);
    object["engine_from"] = file.engine_origin;
  }
  if (task == Task::inspect) {
    if (!file.units.empty()) object["units"] = file.units;
    object["bodies"] = list_json(file.bodies, body_json);
    if (is_scene_path(path_from(file.path)) || !file.placements.empty())
      object["placements"] = list_json(file.placements, placement_json);
  } else if (task == Task::sim) {
    object["scenarios"] = list_json(file.scenarios, scenario_json);
  } else if (task == Task::why) {
    object["answers"] = list_json(file.answers, answer_json);
  } else {
    object["findings"] = list_json(findings_or_cause(file), finding_json);
  }
  if (!makes_fixes(task)) return object;
  object["fixes"] = list_json(file.repair.fixes, fix_json);
  if (!file.repair.instruction.empty()) object["instruction"] = file.repair.instruction;
  if (!file.repair.script.empty()) object["script"] = file.repair.script;
  if (!file.repair.rewritten.empty()) object["rewritten"] = file.repair.rewritten;
  object["written"] = file.repair.written;
  if (!file.repair.refusal.empty()) object["refusal"] = file.repair.refusal;
  return object;
}

Json summary_json(const Run& run) {
  Summary summary = summarise(run);
  Json object{{"files", summary.audited + summary.unreadable + summary.skipped},
              {"audited", summary.audited},
              {"unreadable", summary.unreadable},
              {"skipped", summary.skipped},
              {"partly_checked", summary.partly_checked},
              {"not_read", Json::object()}};
  for (const auto& [name, kind] : summary.unread) object["not_read"][name] = kind.count;
  if (run.task == Task::sim) {
    for (const Verdict verdict : {Verdict::pass, Verdict::fail, Verdict::advice, Verdict::skip})
      object["verdicts"][name_of(verdict)] = summary.verdicts[verdict];
    object["waived"] = summary.waived;
  }
  if (!reports_findings(run.task)) return object;
  if (makes_fixes(run.task)) {
    for (const FixState state : {FixState::accepted, FixState::offered, FixState::dropped, FixState::by_hand})
      object["fixes"][name_of(state)] = summary.fixes[state];
    object["written"] = summary.written;
    object["refused"] = summary.refused;
    if (!summary.scripts.empty()) object["scripts"] = summary.scripts;
  }
  object["clean"] = summary.clean;
  object["rules_run"] = summary.rules_run;
  object["rules_available"] = summary.rules;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    object[fmt::format("{}s", name_of(severity))] = summary.by_severity[severity];
  }
  object["waived"] = summary.waived;
  object["baselined"] = summary.baselined;
  object["unused_waivers"] = summary.unused_waivers;
  object["expired_waivers"] = summary.expired_waivers;
  Json& rules = object["rules"] = Json::object();
  for (const auto& [rule, counts] : summary.by_rule) {
    size_t total = 0;
    for (const auto& [severity, count] : counts) total += count;
    rules[rule] = total;
  }
  return object;
}

}  // namespace

// Each file is one line, so that a large report is never held as a JSON tree, and is easy to search and diff.
std::string json_report(const Run& run) {
  std::string text = fmt::format("{{\n\"schema\": {},\n\"files\": [", report_schema);
  for (const FileResult& file : run.files) {
    text.append(text.ends_with('[') ? "\n" : ",\n").append(json_text(file_json(file, run.task)));
  }
  text += "\n],\n\"summary\": " + json_text(summary_json(run));
  if (run.shard.count > 0) text += ",\n\"shard\": " + json_text(shard_json(run));
  return text + "\n}\n";
}

}  // namespace hullcheck
