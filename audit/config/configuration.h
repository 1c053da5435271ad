// Which settings apply to a path: those of the nearest config file, then its overrides, then the flags. If
// none of them names the engine, it is detected from the project.
#pragma once

#include "audit/config/config_file.h"
#include "audit/config/engine_evidence.h"
#include "base/disk.h"

namespace hullcheck {

struct ConfigChoice {
  Path file;              // Use this config file for every path.
  bool isolated = false;  // Use no config file.
  Assignments flags;
  Assignments without_config;  // A command's own defaults, for paths that no config file covers.
  Path as;                     // Every file gets the settings of this path.
  // The contents of `file` once read, so that workers need not open it.
  std::optional<std::string> file_text;
};

struct Applied {
  std::shared_ptr<const Settings> settings = std::make_shared<Settings>();
  std::vector<Waiver> waivers;          // The unexpired waivers whose path pattern matches.
  std::vector<Waiver> expired_waivers;  // Likewise, but past their last day.
  bool excluded = false;
  std::string engine_origin;  // The evidence that identified the engine; empty if there was none.

  const Waiver* waiver_for(const std::string& rule, const std::string& body) const;  // Null if there is none.
};

// Caches the files that it reads, so make a new Configuration to see changes. Throws UsageError.
class Configuration {
 public:
  explicit Configuration(ConfigChoice choice);

  const ConfigChoice& choice() const { return choice_; }
  Applied for_path(const Path& path);
  Assignments assignments_for(const Path& path);

  // The config file that applies to this folder, or null.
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
  // Keyed by the config, its matching overrides, and the detected engine.
  std::map<std::tuple<const ConfigFile*, std::vector<const Override*>, Engine>,
           std::shared_ptr<const Settings>>
      settings_;
};

// As in .gitignore, a pattern without a slash matches a name at any depth, and a pattern that matches a
// folder matches everything in it.
bool path_matches(std::string_view pattern, const std::string& relative_path);

}  // namespace hullcheck
