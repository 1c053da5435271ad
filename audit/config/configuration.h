// Which settings apply to a path: those of the nearest config file, then its overrides, then the flags.
// Where none of them names the engine, the project does.
#pragma once

#include "audit/config/config_file.h"
#include "audit/config/engine_evidence.h"
#include "base/disk.h"

namespace hullcheck {

struct ConfigChoice {
  Path file;              // Use this one for every path.
  bool isolated = false;  // Use none.
  Assignments flags;
  Assignments without_config;            // A command's own defaults, for paths that no config file covers.
  Path as;                               // Every file gets the settings of this path.
  std::optional<std::string> file_text;  // Once `file` has been read, so that workers need not reach it.
};

struct Applied {
  std::shared_ptr<const Settings> settings = std::make_shared<Settings>();
  std::vector<Waiver> waivers;  // The unexpired waivers whose path pattern matches.
  bool excluded = false;
  std::string engine_origin;  // What showed which engine it is for; empty if nothing did.

  const Waiver* waiver_for(const std::string& rule, const std::string& body) const;  // Null if there is none.
};

// Remembers what it has read, so a new one sees changes. Throws UsageError.
class Configuration {
 public:
  explicit Configuration(ConfigChoice choice);

  const ConfigChoice& choice() const { return choice_; }
  Applied for_path(const Path& path);
  Assignments assignments_for(const Path& path);

  // Null where there is none.
  const ConfigFile* nearest(const Path& folder);

 private:
  Assignments stated_for(const Path& absolute);
  Path place_of(const Path& path) const;
  const ConfigFile* governing(const Path& absolute);

  ConfigChoice choice_;
  Path current_folder_ = os::current_folder();
  std::map<std::string, std::shared_ptr<const ConfigFile>> by_folder_;
  std::shared_ptr<const ConfigFile> chosen_;
  EngineFinder engines_;
  // By the config, which of its overrides match, and the engine that was found.
  std::map<std::tuple<const ConfigFile*, std::vector<const Override*>, Engine>,
           std::shared_ptr<const Settings>>
      settings_;
};

// As in .gitignore, a pattern without a slash matches a name at any depth, and a folder matches all in it.
bool path_matches(std::string_view pattern, const std::string& relative_path);

}  // namespace hullcheck
