#include "audit/reports/reports.h"

namespace hullcheck {
namespace {

// Nine digits: more would show only the rounding in the file's floats.
Json number_json(double value) {
  return std::isfinite(value) ? Json(std::stod(fmt::format("{:.9g}", value + 0.0))) : Json();
}
Json number_json(const std::optional<double>& value) { return value ? number_json(*value) : Json(); }
Json point_json(const Vec3& point) {
  return {number_json(point.x()), number_json(point.y()), number_json(point.z())};
}

void add_bounds(Json& object, const Bounds& bounds) {
  object["min"] = bounds.isEmpty() ? Json() : point_json(bounds.min());
  object["max"] = bounds.isEmpty() ? Json() : point_json(bounds.max());
}

Json measures_json(const Measures& measures) {
  Json object = Json::object();
  for (const auto& [name, value] : measures) object[name] = number_json(value);
  return object;
}

template <class Item>
Json list_json(const std::vector<Item>& items, Json (*convert)(const Item&)) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

Json finding_json(const FindingReport& finding) {
  Json object{{"rule", finding.rule},         {"severity", name_of(finding.severity)},
              {"body", finding.body},         {"colliders", finding.colliders},
              {"message", finding.message()}, {"measured", measures_json(finding.measured)}};
  if (!finding.other_body.empty()) object["other_body"] = finding.other_body;
  return object;
}

Json collider_json(const ColliderReport& collider) {
  Json object{{"name", collider.name}, {"kind", collider.kind}};
  add_bounds(object, collider.bounds);
  object["thickness"] = number_json(collider.thickness);
  object["volume"] = number_json(collider.volume);
  if (!collider.failure.empty()) object["failure"] = collider.failure;
  if (collider.trigger) object["trigger"] = true;
  return object;
}

Json body_json(const BodyReport& body) {
  Json render;
  add_bounds(render, body.bounds);
  render["triangles"] = body.triangles;
  return {{"name", body.name},
          {"role", body.role},
          {"render", render},
          {"colliders", list_json(body.colliders, collider_json)}};
}

Json file_json(const FileResult& file, Task task) {
  Json object{{"path", file.path}, {"status", name_of(file.status)}};
  if (!file.cause.empty()) object["cause"] = file.cause;
  if (task == Task::inspect) {
    if (!file.units.empty()) object["units"] = file.units;
    object["bodies"] = list_json(file.bodies, body_json);
  } else {
    object["findings"] = list_json(findings_or_cause(file), finding_json);
  }
  return object;
}

Json summary_json(const Run& run) {
  Summary summary = summarise(run);
  Json object{{"files", summary.audited + summary.unreadable + summary.skipped},
              {"audited", summary.audited},
              {"unreadable", summary.unreadable},
              {"skipped", summary.skipped}};
  if (run.task == Task::inspect) return object;
  object["clean"] = summary.clean;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    object[fmt::format("{}s", name_of(severity))] = summary.by_severity[severity];
  }
  Json& rules = object["rules"] = Json::object();
  for (const auto& [rule, counts] : summary.by_rule) {
    size_t total = 0;
    for (const auto& [severity, count] : counts) total += count;
    rules[rule] = total;
  }
  return object;
}

}  // namespace

// A line for each file, so that a large report is never held as a tree, and can be searched and compared.
std::string json_report(const Run& run) {
  std::string text = fmt::format("{{\n\"schema\": {},\n\"files\": [", report_schema);
  for (const FileResult& file : run.files) {
    text.append(text.ends_with('[') ? "\n" : ",\n").append(json_text(file_json(file, run.task)));
  }
  return text + "\n],\n\"summary\": " + json_text(summary_json(run)) + "\n}\n";
}

}  // namespace hullcheck
