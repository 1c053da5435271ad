// Running the rules on a world. A definition is checked once, and so is each distinct way of using it.
#pragma once

#include <deque>
#include <functional>

#include "rules/catalogue.h"
#include "rules/uses.h"

namespace hullcheck {

// Caches the findings of each placed definition for as long as that definition exists.
class Checker {
 public:
  // Returns a placed file's own limits. Without this function, placed files are judged by the scene's limits.
  using LimitsOf = std::function<decltype(RuleSettings::limits)(const Path&)>;
  explicit Checker(LimitsOf limits_of = {}) : limits_of_(std::move(limits_of)) {}

  // Returns findings sorted by body, then in the catalogue's order. Hidden and inherited findings are
  // included, so that a finding which a fix uncovers is not mistaken for a new one.
  // An audit shows no inherited finding, so it can skip most of them, and with them checking each placed
  // mesh.
  enum class Inherited { all, may_be_skipped };
  Findings check(const World& world, const RuleSettings& settings, const InstanceGroups& groups = {},
                 Inherited inherited = Inherited::all);

 private:
  struct CheckedUse {
    const RuleSettings* settings = nullptr;
    Mat3 stretch;
    Overrides overrides;
    Findings findings;
  };

  Findings unordered_findings(const World& world, const RuleSettings& settings, bool is_variant,
                              const InstanceGroups& groups = {}, Inherited inherited = Inherited::all);
  void leave_to_originals(const Asset& asset, const RuleSettings& settings, Inherited inherited,
                          Findings& findings);
  const Findings& findings_in_use(const Instance& instance, const Mat3& stretch,
                                  const RuleSettings& settings);
  const RuleSettings& kept(const RuleSettings& settings);

  LimitsOf limits_of_;
  std::deque<RuleSettings> settings_;  // No duplicates, so they can be compared by address.
  std::map<std::weak_ptr<const Asset>, std::deque<CheckedUse>, std::owner_less<>> uses_;
};

// Hides each finding that has a cause, unless all its causes are excused.
void hide_effects(Findings& findings, const std::function<bool(const Finding&)>& is_excused);

// The findings that a report on this asset alone would show.
Findings run_rules(const Asset& asset, const RuleSettings& settings);

}  // namespace hullcheck
