#include "importers/uasset/oodle_places.h"

#include <sstream>

#include "base/files.h"
#include "base/json.h"
#include "base/os.h"
#include "base/text.h"

namespace hullcheck::uasset {
namespace {

struct InstalledEngine {
  std::string id;  // As in a project's EngineAssociation. Empty for an unregistered engine.
  Path folder;
};

// Normalises an engine id, so that "UE_5.4" matches "5.4", and a GUID matches with or without braces.
std::string plain_engine_id(std::string_view id) {
  std::string plain = lower_case(id);
  std::erase_if(plain, [](char c) { return c == '{' || c == '}' || is_space(c); });
  return plain.starts_with("ue_") ? plain.substr(3) : plain;
}

// The editor adds itself to Install.ini when it first runs, as a line "ID=FOLDER".
std::vector<InstalledEngine> registered_engines() {
  std::istringstream lines;
  try {
    lines.str(plain_utf8(read_file(os::home_folder() / ".config/Epic/UnrealEngine/Install.ini")));
  } catch (const ReadError&) {
    return {};
  }
  std::vector<InstalledEngine> engines;
  for (std::string line; std::getline(lines, line);) {
    const size_t equals = line.find('=');
    if (equals == std::string::npos || line.starts_with(';')) continue;
    const Path folder = path_from(without_trailing(line, " \r").substr(equals + 1));
    if (folder.is_absolute()) engines.push_back({plain_engine_id(line.substr(0, equals)), folder});
  }
  return engines;
}

// Epic's launcher lists all that it has installed, games too.
std::vector<InstalledEngine> launcher_engines() {
  const Path list =
      path_from(os::environment("ProgramData")) / "Epic/UnrealEngineLauncher/LauncherInstalled.dat";
  std::vector<InstalledEngine> engines;
  try {
    const Json installed = list.is_absolute() ? parse_json(plain_utf8(read_file(list))) : Json();
    for (const Json& entry : member(installed, "InstallationList")) {
      const std::string name = entry.value("AppName", "");
      const Path folder = path_from(entry.value("InstallLocation", ""));
      if (name.starts_with("UE_") && folder.is_absolute()) engines.push_back({plain_engine_id(name), folder});
    }
  } catch (const std::exception&) {
    return {};
  }
  return engines;
}

std::vector<InstalledEngine> installed_engines() {
  if (os::is_windows) return launcher_engines();
  std::vector<InstalledEngine> engines;
  if (!os::home_folder().empty()) {
    engines = registered_engines();
    engines.push_back({"", os::home_folder() / "UnrealEngine"});
  }
  for (const char* usual : {"/opt/UnrealEngine", "/opt/unreal-engine"}) engines.push_back({"", usual});
  return engines;
}

// The EngineAssociation of the nearest .uproject file. It may be a path, which is only compared and never
// followed.
std::string engine_association(const Path& package) {
  for (Path folder = folder_holding(package); folder.has_relative_path(); folder = folder.parent_path()) {
    for (const Path& entry : entries_of(folder)) {
      if (!name_ends_with(entry, ".uproject")) continue;
      try {
        const Json project = parse_json(plain_utf8(read_file(entry)));
        const Json& association = member(project, "EngineAssociation");
        return association.is_string() ? plain_engine_id(association.get<std::string>()) : "";
      } catch (const ReadError&) {
        return {};  // Any engine's decoder will do.
      }
    }
  }
  return {};
}

// Where an engine may keep the Oodle library. A built engine has it among its tools, and a source tree has a
// copy for each version of Oodle.
std::vector<Path> places_in_engine(const Path& engine) {
  constexpr const char* name = engine_oodle_file;
  std::vector<Path> places{engine / "Engine/Binaries/DotNET/AutomationTool" / name};
  for (const Path& version : entries_of(engine / "Engine/Source/Programs/Shared/EpicGames.Oodle/Sdk"))
    places.push_back(version / (os::is_windows ? "win/redist" : "linux/lib") / name);
  return places;
}

std::vector<Path> files_among(std::vector<Path> places) {
  std::erase_if(places, [&](const Path& place) { return !os::is_file(place); });
  return places;
}

}  // namespace

std::vector<Path> oodle_libraries(const Path& chosen, const Path& package) {
  if (chosen == no_oodle) return {};
  if (!chosen.empty()) return {chosen};
  const Path beside = os::own_binary().parent_path();
  std::vector<Path> libraries =
      files_among({beside / HULLCHECK_OOZ_FILE, beside / HULLCHECK_OOZ_FOLDER / HULLCHECK_OOZ_FILE});
  std::vector<InstalledEngine> engines = installed_engines();
  // Finding the project lists folders, which is worth doing only when there is a choice to make.
  if (libraries.empty() && !package.empty() && !engines.empty() && !engines.front().id.empty()) {
    const std::string wanted = engine_association(package);
    std::stable_partition(engines.begin(), engines.end(), [&](const InstalledEngine& engine) {
      return !wanted.empty() && engine.id == wanted;
    });
  }
  for (const InstalledEngine& engine : engines)
    std::ranges::move(files_among(places_in_engine(engine.folder)), std::back_inserter(libraries));
  return libraries;
}

std::string oodle_stamp(const Path& chosen) {
  std::string stamp;
  for (const Path& library : oodle_libraries(chosen, {})) stamp += text_of(library) + os::stamp_of(library);
  return stamp;
}

}  // namespace hullcheck::uasset
