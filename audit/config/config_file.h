// One hullcheck.toml.
#pragma once

#include "audit/config/keys.h"
#include "base/files.h"

namespace hullcheck {

constexpr int config_version = 1;
constexpr const char* config_name = "hullcheck.toml";

struct Override {
  std::vector<std::string> paths;
  Assignments assignments;
};

// `path` and `body` are patterns.
struct Waiver {
  std::string rule;  // The name of a rule or a scenario.
  std::string path;
  std::string body;
  std::string reason;
  std::string origin;
  bool is_for_a_scenario = false;
  std::string last_day;  // As YYYY-MM-DD; empty if the waiver never expires.

  bool has_expired() const;  // Days end at midnight UTC, so that every machine agrees.

  bool covers(const std::string& finding_rule, const std::string& finding_body) const;
};

struct ConfigFile {
  Path path;
  Path folder;  // Absolute. Patterns are relative to it.
  Assignments assignments;
  std::vector<std::string> excludes;
  std::vector<Override> overrides;
  std::vector<Waiver> waivers;
};

// Throws UsageError, naming the line.
ConfigFile parse_config(std::string_view text, const Path& path);

// Parses the text after `--set key=` as a TOML value. If it is not valid TOML, it is taken as a string.
Json parse_value(const std::string& text);

// What `hullcheck init` writes: every key, commented.
std::string starter_config();

}  // namespace hullcheck
