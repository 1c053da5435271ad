// Running the rules on a world. A definition is checked once, and so is each distinct way of using it.
#pragma once

#include <deque>
#include <functional>

#include "rules/catalogue.h"
#include "rules/uses.h"

namespace hullcheck {

// It remembers what it found in the definitions that scenes place, for as long as they exist.
class Checker {
 public:
  // A placed file is judged by its own limits. Without this function, it is judged by those of the scene.
  using LimitsOf = std::function<decltype(RuleSettings::limits)(const Path&)>;
  explicit Checker(LimitsOf limits_of = {}) : limits_of_(std::move(limits_of)) {}

  // By body, then in the catalogue's order. Hidden and inherited findings are included, so that one which
  // comes to light after a fix is not taken for new.
  Findings check(const World& world, const RuleSettings& settings, const InstanceGroups& groups = {});

 private:
  struct CheckedUse {
    const RuleSettings* settings = nullptr;
    Mat3 stretch;
    Overrides overrides;
    Findings findings;
  };

  Findings unordered_findings(const World& world, const RuleSettings& settings, bool is_variant,
                              const InstanceGroups& groups = {});
  void leave_to_originals(const Asset& asset, const RuleSettings& settings, Findings& findings);
  const Findings& findings_in_use(const Instance& instance, const Mat3& stretch,
                                  const RuleSettings& settings);
  const RuleSettings& kept(const RuleSettings& settings);

  LimitsOf limits_of_;
  std::deque<RuleSettings> settings_;  // Each once, so that they can be told apart by address.
  std::map<std::weak_ptr<const Asset>, std::deque<CheckedUse>, std::owner_less<>> uses_;
};

// Hides each finding that has a cause, unless all its causes are excused.
void hide_effects(Findings& findings, const std::function<bool(const Finding&)>& is_excused);

// What a report on this asset alone shows.
Findings run_rules(const Asset& asset, const RuleSettings& settings);

}  // namespace hullcheck
