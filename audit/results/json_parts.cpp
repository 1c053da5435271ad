#include "audit/results/json_parts.h"

#include <charconv>

namespace hullcheck {

// Nine significant digits. More would only show the rounding errors of the file's floats.
Json number_json(double value) {
  if (!std::isfinite(value)) return {};
  std::array<char, 32> text{};
  const auto printed =
      std::to_chars(text.data(), text.data() + text.size(), value + 0.0, std::chars_format::general, 9);
  std::from_chars(text.data(), printed.ptr, value);
  return value;
}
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

Json finding_json(const FindingReport& finding) {
  Json object{{"rule", finding.rule},         {"severity", name_of(finding.severity)},
              {"body", finding.body},         {"colliders", finding.colliders},
              {"message", finding.message()}, {"measured", measures_json(finding.measured)}};
  if (!finding.other_body.empty()) object["other_body"] = finding.other_body;
  object["defined_in"] = finding.defined_in;
  if (finding.line > 0) object["line"] = finding.line;
  object["uses"] = finding.uses;
  return object;
}

Json collider_json(const ColliderReport& collider) {
  Json object{{"name", collider.name}, {"kind", collider.kind}};
  add_bounds(object, collider.bounds);
  object["size"] = point_json(collider.size);
  object["thickness"] = number_json(collider.thickness.value_or(NAN));
  object["volume"] = number_json(collider.volume.value_or(NAN));
  if (!collider.failure.empty()) object["failure"] = collider.failure;
  if (collider.trigger) object["trigger"] = true;
  if (collider.mesh) {
    object["points"] = list_json(collider.mesh->points, point_json);
    object["triangles"] = collider.mesh->triangles;
  }
  return object;
}

namespace {

Json pose_json(const Transform& pose) {
  Json numbers = point_json(pose.translation());
  const Eigen::Quaterniond turn(pose.linear());
  for (const double part : {turn.x(), turn.y(), turn.z(), turn.w()}) numbers.push_back(number_json(part));
  return numbers;
}

Json actor_json(const Actor& actor) {
  Json object = actor.body ? Json{{"body", actor.name}} : Json{{"size", point_json(actor.size)}};
  object["poses"] = list_json(actor.poses, pose_json);
  return object;
}

}  // namespace

Json scenario_json(const ScenarioResult& scenario) {
  Json object{{"name", scenario.name},
              {"body", scenario.body},
              {"verdict", name_of(scenario.verdict)},
              {"message", scenario.message},
              {"measured", measures_json(scenario.measured)}};
  if (!scenario.worst.empty()) object["worst"] = scenario.worst;
  if (!scenario.remedy.empty()) object["remedy"] = scenario.remedy;
  if (!scenario.mishaps.empty()) {
    const Mishap& worst = scenario.mishaps.front();
    object["symptom"] = name_of(worst.symptom);
    object["colliders"] = worst.colliders;
    if (worst.point) object["point"] = point_json(*worst.point);
  }
  if (!scenario.recording.actors.empty())
    object["replay"] = {{"rate", scenario.recording.rate},
                        {"actors", list_json(scenario.recording.actors, actor_json)}};
  for (const Event& event : scenario.recording.timeline) {
    object["timeline"].push_back({{"step", event.step},
                                  {"time", number_json(event.time)},
                                  {"event", event.what},
                                  {"steps", event.steps_lasted}});
  }
  return object;
}

namespace {

Json change_json(const ScenarioChange& change) {
  return {{"before", scenario_json(change.before)}, {"after", scenario_json(change.after)}};
}

Json mass_json(const MassReport& mass) {
  return {{"volume", number_json(mass.volume)},
          {"centre_of_mass", mass.volume > 0 ? point_json(mass.centre) : Json()},
          {"pieces", mass.pieces}};
}

Json edit_json(const EditReport& edit) {
  Json object{{"action", name_of(edit.action)}, {"body", edit.body.name}};
  if (edit.before) object[edit.action == Action::add ? "like" : "before"] = collider_json(*edit.before);
  if (!edit.editor_values.empty()) object["editor_values"] = edit.editor_values;
  if (edit.after) object["after"] = collider_json(*edit.after);
  if (edit.action == Action::rebind) object["new_body"] = edit.new_body.name;
  return object;
}

}  // namespace

Json fix_json(const FixReport& fix) {
  Json object{{"rule", fix.answers.front().rule},
              {"body", fix.body},
              {"state", name_of(fix.state)},
              {"accepted", fix.state == FixState::accepted},
              {"summary", fix.summary}};
  if (!fix.reason.empty()) object["reason"] = fix.reason;
  object["answers"] = list_json(fix.answers, finding_json);
  if (fix.state == FixState::dropped) return object;
  object["partial"] = fix.partial;
  object["grade"] = name_of(fix.grade);
  object["scenarios"] = list_json(fix.scenarios, change_json);
  object["edits"] = list_json(fix.edits, edit_json);
  object["before"] = mass_json(fix.mass_before);
  object["after"] = mass_json(fix.mass_after);
  if (fix.fit)
    object["fit"] = {{"blocked", number_json(fix.fit->blocked)},
                     {"covered", number_json(fix.fit->covered)},
                     {"largest_gap", number_json(fix.fit->largest_gap)},
                     {"buried", number_json(fix.fit->buried)}};
  if (const std::optional<UncappedFit> more = fix.fit.value_or(Fit()).uncapped)
    object["fit"]["uncapped"] = {{"pieces", more->pieces},
                                 {"blocked", number_json(more->blocked)},
                                 {"buried", number_json(more->buried)}};
  object["id"] = fix.id;
  object["needs"] = fix.needs;
  return object;
}

}  // namespace hullcheck
