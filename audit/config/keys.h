// Every setting that has a key: its default, its meaning, and where it goes.
#pragma once

#include <functional>

#include "audit/config/settings.h"
#include "base/json.h"

namespace hullcheck {

struct Key {
  std::string name;  // Dotted: "rules.thin-plate.thickness".
  Json fallback;
  std::string meaning;
  std::function<void(Settings&, const Json&)> set;  // Throws UsageError, with what it expected.
  std::vector<std::string> choices;                 // Where it takes one of a few words.
  bool runs_code = false;  // No config file may then set it, since one may come with anybody's project.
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

// Puts what a named engine implies in front, where anything else wins over it.
Assignments with_engine_defaults(const Assignments& assignments);

// Later assignments win.
Settings settings_from(const Assignments& assignments);

}  // namespace hullcheck
