#include "audit/config/engine_evidence.h"

#include "base/disk.h"
#include "base/errors.h"
#include "base/json.h"
#include "base/text.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

constexpr std::string_view unity_settings = "ProjectSettings";

struct Marker {
  std::string_view ending;
  Engine engine;
  bool follows_whole_name = false;  // True for crate.fbx.meta; false for crate.xob.meta.
};
constexpr std::array project_markers{Marker{".uproject", Engine::unreal}, Marker{".uplugin", Engine::unreal},
                                     Marker{"project.godot", Engine::godot},
                                     Marker{".gproj", Engine::enfusion}};
constexpr std::array side_markers{Marker{".xob.meta", Engine::enfusion}, Marker{".meta", Engine::unity, true},
                                  Marker{".import", Engine::godot, true}, Marker{".uasset", Engine::unreal}};

Path side_file(const Path& asset, const Marker& marker) {
  return asset.parent_path() /
         path_from(text_of(marker.follows_whole_name ? asset.filename() : asset.stem()) +
                   std::string(marker.ending));
}

// Unreal 4 has only the legacy importer. A source build states no version, and is assumed to be current.
bool is_for_unreal_4(const Path& project_file) {
  try {
    const Json project = parse_json(plain_utf8(read_file(project_file)));
    return std::ranges::any_of(std::array{"EngineAssociation", "EngineVersion"}, [&](const char* key) {
      const Json& version = member(project, key);
      return version.is_string() && version.get<std::string>().starts_with("4.");
    });
  } catch (const std::exception&) {
    return false;  // It still marks an Unreal project.
  }
}

Engine engine_marked_by(const Path& entry) {
  if (entry.filename() == unity_settings && os::is_folder(entry)) return Engine::unity;
  for (const Marker& marker : project_markers) {
    if (name_ends_with(entry, marker.ending)) return marker.engine;
  }
  return Engine::any;
}

}  // namespace

const EngineFinder::Folder& EngineFinder::folder_at(const Path& absolute) {
  const auto [entry, is_new] = folders_.try_emplace(text_of(absolute));
  Folder& folder = entry->second;
  if (!is_new) return folder;
  if (absolute.has_relative_path()) folder.project = folder_at(absolute.parent_path()).project;
  for (const Path& path : entries_of(absolute)) {
    if (std::ranges::any_of(side_markers,
                            [&](const Marker& marker) { return name_ends_with(path, marker.ending); }))
      folder.side_files.insert(lower_case(text_of(path.filename())));
    Engine engine = engine_marked_by(path);
    // A plugin uses its project's engine version.
    const bool is_in_unreal =
        folder.project.engine == Engine::unreal || folder.project.engine == Engine::unreal_legacy;
    if (engine == Engine::any || (is_in_unreal && name_ends_with(path, ".uplugin"))) continue;
    if (engine == Engine::unreal && is_for_unreal_4(path)) engine = Engine::unreal_legacy;
    folder.project = {engine, text_of(path.lexically_proximate(os::current_folder()))};
  }
  return folder;
}

EngineEvidence EngineFinder::for_file(const Path& absolute) {
  const Folder& folder = folder_at(absolute.parent_path());
  const Format* format = format_of(absolute);
  if (format != nullptr && format->engine != Engine::any) {
    const Engine family =
        folder.project.engine == Engine::unreal_legacy ? Engine::unreal : folder.project.engine;
    return family == format->engine ? folder.project : EngineEvidence{format->engine, "the kind of file"};
  }
  if (folder.project.engine != Engine::any || folder.side_files.empty()) return folder.project;
  for (const Marker& marker : side_markers) {
    if (folder.side_files.contains(lower_case(text_of(side_file(absolute.filename(), marker)))))
      return {marker.engine, fmt::format("a {} side file", marker.ending)};
  }
  return {};
}

bool is_project_file(const Path& path) {
  return path.parent_path().filename() == unity_settings ||
         std::ranges::any_of(project_markers,
                             [&](const Marker& marker) { return name_ends_with(path, marker.ending); });
}

std::vector<Path> engine_side_files(const Path& asset) {
  std::vector<Path> files;
  for (const Marker& marker : side_markers) {
    if (!name_ends_with(asset, marker.ending)) files.push_back(side_file(asset, marker));
  }
  return files;
}

}  // namespace hullcheck
