// Which settings apply to a path: those of the nearest config file, then its overrides, then the flags.
#pragma once

#include "audit/config/config_file.h"

namespace hullcheck {

struct ConfigChoice {
  Path file;              // Use this one for every path.
  bool isolated = false;  // Use none.
  Assignments flags;
  Assignments without_config;  // A command's own defaults, for paths that no config file covers.
  Path as;                     // Every file gets the settings of this path.
};

struct Applied {
  std::shared_ptr<const Settings> settings;
  std::vector<Waiver> waivers;  // Those whose path matches.
  bool excluded = false;
};

// Remembers what it has read, so a new one sees changes. Throws UsageError.
class Configuration {
 public:
  explicit Configuration(ConfigChoice choice);

  Applied for_path(const Path& path);
  Assignments assignments_for(const Path& path);

  // Null where there is none.
  const ConfigFile* nearest(const Path& folder);

 private:
  Path place_of(const Path& path) const;
  const ConfigFile* governing(const Path& absolute);

  ConfigChoice choice_;
  Path current_folder_ = std::filesystem::current_path();
  std::map<std::string, std::shared_ptr<const ConfigFile>> by_folder_;
  std::shared_ptr<const ConfigFile> chosen_;
  std::map<std::string, std::shared_ptr<const Settings>> by_origins_;
};

// As in .gitignore, a pattern without a slash matches a name at any depth, and a folder matches all in it.
bool path_matches(std::string_view pattern, const std::string& relative_path);

}  // namespace hullcheck
