#include "audit/results/plan.h"

#include "audit/results/json_parts.h"
#include "base/disk.h"
#include "base/errors.h"
#include "base/hash.h"
#include "base/stored_json.h"
#include "base/text.h"

namespace hullcheck {
namespace {

// At full precision, because rounding would leave a box's corners out of square.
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
  object["accepted"] = fix.state != FixState::offered;
  for (size_t i = 0; i < fix.edits.size(); ++i) {
    const EditReport& edit = fix.edits[i];
    Json& stored = object["edits"][i];
    add_bounds(stored["body_bounds"], edit.body.bounds);
    if (edit.action == Action::rebind) add_bounds(stored["new_body_bounds"], edit.new_body.bounds);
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
  refuse("it has the unknown value {}", name.dump());
}

Shape shape_from(const Json& json) {
  Shape shape{named(json.at("kind"), ShapeKind::mesh),
              {{}, json.at("triangles").get<std::vector<Triangle>>()}};
  for (const Json& point : json.at("points")) shape.mesh.points.push_back(point_from(point));
  const auto in_range = [&](const Triangle& triangle) {
    return std::ranges::max(triangle) < shape.mesh.points.size();
  };
  // An engine stores a hull as its points alone.
  const bool is_empty =
      shape.kind == ShapeKind::hull ? shape.mesh.points.empty() : shape.mesh.triangles.empty();
  if (is_empty || !all_finite(shape.mesh.points) || !std::ranges::all_of(shape.mesh.triangles, in_range))
    refuse("a shape in it is damaged");
  if (const Json& round = member(json, "round"); !round.is_null()) {
    shape.round = {point_from(round.at("bottom")), point_from(round.at("top")), round.at("bottom_radius"),
                   round.at("top_radius")};
  }
  return shape;
}

EditReport edit_from(const Json& json) {
  EditReport edit{named(json.at("action"), Action::rebind),
                  {json.at("body"), bounds_from(json.at("body_bounds"))}};
  if (const Json& collider = member(json, edit.action == Action::add ? "like" : "before");
      !collider.is_null()) {
    edit.before = {.name = collider.at("name"), .bounds = bounds_from(collider)};
  }
  if (edit.action == Action::add || edit.action == Action::replace) edit.shape = shape_from(json.at("shape"));
  if (edit.action == Action::rebind)
    edit.new_body = {json.at("new_body"), bounds_from(json.at("new_body_bounds"))};
  return edit;
}

FixReport fix_from(const Json& json) {
  const Json& finding = json.at("answers").at(0);
  FixReport fix{.body = json.at("body"),
                .answers = {{.rule = finding.at("rule"),
                             .body = finding.at("body"),
                             .problem = finding.at("message"),
                             .defined_in = finding.value("defined_in", "")}},
                .summary = json.at("summary")};
  for (const Json& edit : json.at("edits")) fix.edits.push_back(edit_from(edit));
  if (fix.edits.empty()) refuse("a fix in it has no edits");
  if (const Json& fit = member(json, "fit"); !fit.empty())
    fix.fit = {fit.at("blocked"), fit.at("covered"), fit.at("largest_gap"), fit.value("buried", 0.0)};
  fix.id = json.value("id", size_t{0});
  fix.needs = json.value("needs", std::vector<size_t>());
  return fix;
}

// Whether the file differs from the planned one only in line endings. Git changes those on Windows, and they
// do not affect a plan's edits.
bool has_other_line_ends(const Path& file, const Json& planned_hash) {
  const std::string bytes = naming_file(file, [&] { return read_file(file, any_size_mb); });
  if (bytes.find('\0') != std::string::npos) return false;
  const std::string plain = replaced(bytes, "\r\n", "\n");
  return planned_hash == hash_of(plain) || planned_hash == hash_of(replaced(plain, "\n", "\r\n"));
}

// Maps a plan's paths to where the files are now: a path under `old_folder` moves under `folder`.
struct Whereabouts {
  Path folder;
  Path old_folder;

  Path of(const Json& stored) const {
    const Path path = stored_path(stored);
    if (old_folder.empty()) return referred_to(folder, path);
    const Path moved = referred_to(folder, path.lexically_proximate(old_folder));
    return moved == "." ? Path() : moved;
  }
};

Whereabouts whereabouts_of(const Json& stored, const std::vector<Path>& folders) {
  for (const Path& folder : folders) {
    if (os::exists(Whereabouts{folder}.of(stored))) return {folder};
  }
  // An absolute path may come from another machine. Look for its trailing parts here; the hashes later
  // confirm that it is the same file.
  const Path path = stored_path(stored);
  if (!path.has_root_directory() && text_of(path).find(":/") != 1) return {};
  Path start;
  for (const Path& part : path.parent_path()) {
    start /= part;
    for (const Path& folder : folders) {
      if (os::is_file(Whereabouts{folder, start}.of(stored))) return {folder, start};
    }
  }
  return {};
}

PlannedFile file_from(const Json& json, const std::vector<Path>& folders) {
  PlannedFile file;
  std::map<size_t, std::string> rejected;
  for (const Json& entry : json.at("fixes")) {
    if (!entry.at("accepted").get<bool>()) {
      rejected[entry.value("id", size_t{0})] = entry.value("summary", "");
      continue;
    }
    FixReport& fix = file.accepted.emplace_back(fix_from(entry));
    for (const size_t needed : fix.needs) {
      if (rejected.contains(needed))
        fix.reason = fmt::format("it builds on the fix \"{}\", which was rejected", rejected[needed]);
    }
  }
  const Whereabouts now = whereabouts_of(json.at("path"), folders);
  file.input = {now.of(json.at("path")), now.of(json.at("root")), "", json.value("named", false)};
  for (const Json& scene : member(json, "scenes")) file.scenes.push_back(now.of(scene));
  if (file.accepted.empty()) return file;
  if (json.at("sources").empty()) refuse("it has no hash for {}", file.input.path);
  for (const Json& source : json.at("sources")) {
    const Path place = now.of(source.at("path"));
    const std::string hash = hash_of_file(place);
    if (source.at("hash") == hash || (!hash.empty() && has_other_line_ends(place, source.at("hash"))))
      continue;
    if (hash.empty() && os::is_file(place)) {
      file.input.problem =
          fmt::format("{} cannot be opened; is it open in another program?", place.filename());
      continue;
    }
    file.input.problem = fmt::format("{} {} since the plan was made; run `fix` again", place.filename(),
                                     hash.empty() ? "has been moved or deleted" : "has changed");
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
      sources.push_back({{"path", path_json(path_from(source.path))}, {"hash", source.hash}});
    files.push_back({{"path", path_json(path_from(file.path))},
                     {"root", path_json(path_from(file.root))},
                     {"named", file.named},
                     {"scenes", list_json(file.scenes, path_json)},
                     {"sources", sources},
                     {"fixes", fixes}});
  }
  return {{"format", "hullcheck-plan"},
          {"version", plan_version},
          {"made_in", path_json(os::current_folder())},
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
