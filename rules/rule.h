// What a rule is. Each lives in one file, with its limits and its explanation, and is listed in
// catalogue.cpp.
#pragma once

#include <fmt/format.h>

#include <set>

#include "geometry/units.h"
#include "importers/asset.h"
#include "rules/finding.h"

namespace hullcheck {

// A number that a studio can change.
struct Limit {
  std::string_view key;   // "<rule>.<name>"
  double value;           // The default.
  std::string_view unit;  // "m", "m²", "share" or "count"
  std::string_view meaning;
};

struct RuleSettings {
  std::set<std::string, std::less<>> disabled;
  std::map<std::string, Severity, std::less<>> severities;
  std::map<std::string, double, std::less<>> limits;

  double operator[](const Limit& limit) const {
    const auto found = limits.find(limit.key);
    return found == limits.end() ? limit.value : found->second;
  }
};

// A collider modelled exactly at a limit is within it, however its floats were rounded.
constexpr double modelling_slack = 1e-5;  // m

using Findings = std::vector<Finding>;

struct Rule {
  std::string_view name;
  Severity severity = Severity::warning;
  std::string_view summary;  // One line.
  std::string_view harm;     // What happens in the game.
  std::string_view reports;
  std::string_view silent_on;
  std::string_view remedy;
  std::vector<Limit> limits;

  // Rules whose finding on the same collider is the cause of this one's, and stands for both.
  std::vector<std::string_view> hidden_by;

  // The measure that grows as the fault gets worse; with a leading minus, the one that shrinks.
  std::string_view badness;

  // A rule looks at one body at a time, or else at the whole asset.
  void (*check_body)(const Body&, const RuleSettings&, Findings&) = nullptr;
  void (*check_asset)(const Asset&, const RuleSettings&, Findings&) = nullptr;
};

// "A", "A and B", "A, B and 3 more"
std::string list_names(const Body& body, const std::vector<size_t>& colliders);

}  // namespace hullcheck
