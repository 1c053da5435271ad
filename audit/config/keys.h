// The config keys: each one's default, its meaning, and the setting that it changes.
#pragma once

#include <functional>

#include "audit/config/settings.h"
#include "base/json.h"

namespace hullcheck {

struct Key {
  std::string name;  // Dotted: "rules.thin-plate.thickness".
  Json fallback;
  std::string meaning;
  std::function<void(Settings&, const Json&)> set;  // Throws UsageError, saying what it expected.
  std::vector<std::string> choices;  // The allowed values, for a key that takes one of a few words.
  bool runs_code = false;  // If true, no config file may set the key, because a project may be untrusted.
};

const std::vector<Key>& all_keys();

// A value, and where it was given: "Art/hullcheck.toml:12", "--fail-on".
// NOLINTNEXTLINE(bugprone-exception-escape): an empty Json never reaches its constructor's throw.
struct Assignment {
  std::string key;
  Json value;
  std::string origin;
};
using Assignments = std::vector<Assignment>;

// Throws UsageError, naming the origin, for an unknown key or a value that does not suit it.
void check(const Assignment& assignment);

// Prepends the defaults of the named engine, so that any other assignment overrides them.
Assignments with_engine_defaults(const Assignments& assignments);

// Later assignments win.
Settings settings_from(const Assignments& assignments);

}  // namespace hullcheck
