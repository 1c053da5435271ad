#include "audit/fix/plan.h"

#include "audit/hash.h"
#include "audit/reports/json_parts.h"
#include "audit/stored_json.h"
#include "importers/read_error.h"

namespace hullcheck {
namespace {

// In full: a rounded box would no longer be square.
Json exact_json(const Vec3& point) { return {point.x(), point.y(), point.z()}; }

Json shape_json(const Shape& shape) {
  Json object{{"kind", name_of(shape.kind)},
              {"points", list_json(shape.mesh.points, exact_json)},
              {"triangles", shape.mesh.triangles}};
  if (shape.round) {
    object["round"] = {{"bottom", exact_json(shape.round->bottom)},
                       {"top", exact_json(shape.round->top)},
                       {"bottom_radius", shape.round->bottom_radius},
                       {"top_radius", shape.round->top_radius}};
  }
  return object;
}

Json planned_fix_json(const FixReport& fix) {
  Json object = fix_json(fix);
  object.erase("state");  // `accepted` alone decides.
  for (size_t i = 0; i < fix.edits.size(); ++i) {
    const EditReport& edit = fix.edits[i];
    Json& stored = object["edits"][i];
    add_bounds(stored["body_bounds"], edit.body.bounds);
    if (edit.action == Edit::Action::rebind) add_bounds(stored["new_body_bounds"], edit.new_body.bounds);
    if (!edit.shape.mesh.points.empty()) stored["shape"] = shape_json(edit.shape);
  }
  return object;
}

Vec3 point_from(const Json& json) { return Vec3(json.get<std::array<double, 3>>().data()); }
Bounds bounds_from(const Json& json) {
  return member(json, "min").is_null() ? Bounds()
                                       : Bounds(point_from(json["min"]), point_from(json.at("max")));
}

template <class Enum>
Enum named(const Json& name, Enum last) {
  for (int i = 0; i <= static_cast<int>(last); ++i) {
    if (name == name_of(static_cast<Enum>(i))) return static_cast<Enum>(i);
  }
  refuse("it has the unknown word {}", name.dump());
}

Shape shape_from(const Json& json) {
  Shape shape{named(json.at("kind"), ShapeKind::mesh),
              {{}, json.at("triangles").get<std::vector<Triangle>>()}};
  for (const Json& point : json.at("points")) shape.mesh.points.push_back(point_from(point));
  const auto in_range = [&](const Triangle& triangle) {
    return std::ranges::max(triangle) < shape.mesh.points.size();
  };
  if (shape.mesh.triangles.empty() || !all_finite(shape.mesh.points) ||
      !std::ranges::all_of(shape.mesh.triangles, in_range))
    refuse("a shape in it is damaged");
  if (const Json& round = member(json, "round"); !round.is_null()) {
    shape.round = {point_from(round.at("bottom")), point_from(round.at("top")), round.at("bottom_radius"),
                   round.at("top_radius")};
  }
  return shape;
}

EditReport edit_from(const Json& json) {
  EditReport edit{named(json.at("action"), Edit::Action::rebind),
                  {json.at("body"), bounds_from(json.at("body_bounds"))}};
  if (const Json& collider = member(json, edit.action == Edit::Action::add ? "like" : "before");
      !collider.is_null()) {
    edit.before = {.name = collider.at("name"), .bounds = bounds_from(collider)};
  }
  if (edit.action == Edit::Action::add || edit.action == Edit::Action::replace)
    edit.shape = shape_from(json.at("shape"));
  if (edit.action == Edit::Action::rebind)
    edit.new_body = {json.at("new_body"), bounds_from(json.at("new_body_bounds"))};
  return edit;
}

FixReport fix_from(const Json& json) {
  const Json& finding = json.at("answers").at(0);
  FixReport fix{
      .body = json.at("body"),
      .answers = {{.rule = finding.at("rule"), .body = finding.at("body"), .problem = finding.at("message")}},
      .summary = json.at("summary")};
  for (const Json& edit : json.at("edits")) fix.edits.push_back(edit_from(edit));
  if (fix.edits.empty()) refuse("a fix in it has no edits");
  for (const auto& [name, value] : member(json, "fit").items()) fix.fit[name] = value;
  return fix;
}

PlannedFile file_from(const Json& json, const std::vector<Path>& folders) {
  PlannedFile file;
  for (const Json& fix : json.at("fixes")) {
    if (fix.at("accepted").get<bool>()) file.accepted.push_back(fix_from(fix));
  }
  const Path path = stored_path(json.at("path"));
  std::error_code error;
  const auto found =
      std::ranges::find_if(folders, [&](const Path& folder) { return exists(folder / path, error); });
  const Path folder = found == folders.end() ? Path() : *found;
  file.input = {folder / path, folder / stored_path(json.at("root"))};
  if (file.accepted.empty()) return file;
  if (json.at("sources").empty()) refuse("it has no hash for {}", path.generic_string());
  for (const Json& source : json.at("sources")) {
    const Path place = folder / stored_path(source.at("path"));
    const std::string hash = hash_of_file(place);
    if (hash == source.at("hash")) continue;
    file.input.problem = fmt::format("{} {} since the plan was made; run `fix` again",
                                     place.filename().string(), hash.empty() ? "has gone" : "has changed");
  }
  return file;
}

}  // namespace

Json plan_json(const Run& run, const Json& settings) {
  Json files = Json::array();
  for (const FileResult& file : run.files) {
    Json fixes = Json::array();
    for (const FixReport& fix : file.repair.fixes) {
      if (can_be_planned(fix)) fixes.push_back(planned_fix_json(fix));
    }
    if (fixes.empty()) continue;
    Json sources = Json::array();
    for (const SourceHash& source : file.sources)
      sources.push_back({{"path", path_json(source.path)}, {"hash", source.hash}});
    files.push_back({{"path", path_json(file.path)},
                     {"root", path_json(file.root)},
                     {"sources", sources},
                     {"fixes", fixes}});
  }
  return {{"format", "hullcheck-plan"},
          {"version", plan_version},
          {"made_in", path_json(std::filesystem::current_path())},
          {"settings", settings.is_null() ? Json::object() : settings},
          {"files", std::move(files)}};
}

Plan parse_plan(std::string_view text, const Path& path) {
  return naming_file(path, [&] {
    const Json json = parse_stored(text, "plan", plan_version);
    Plan plan{member(json, "settings")};
    for (const Json& entry : json.at("files")) {
      PlannedFile file = file_from(entry, {Path(), path.parent_path(), stored_path(json.at("made_in"))});
      if (!file.accepted.empty()) plan.files.push_back(std::move(file));
    }
    return plan;
  });
}

Plan read_plan(const Path& path) { return parse_plan(read_stored(path), path); }

}  // namespace hullcheck
