// What a rule is. Each lives in one file, with its limits and its explanation, and is listed in
// catalogue.cpp.
#pragma once

#include <fmt/format.h>

#include "geometry/mismatch.h"
#include "geometry/units.h"
#include "model/world.h"
#include "rules/limits.h"

namespace hullcheck {

// One of two bodies whose bounds overlap.
struct PairedBody {
  size_t index = 0;  // In its world.
  const Body* body = nullptr;
};

// One layer of one body, with how its collision and its art differ. The rules about that share one measuring.
struct BodyFit {
  const World& world;
  const Body& body;
  const Mismatch& mismatch;
};

// What a body's collision is measured by.
Mismatch mismatch_of(const Body& body);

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

  // Placing a sound asset at some scale, or in some role, can cause it.
  bool depends_on_use = false;

  // It is a fault on layers for shots or sight too, where shapes follow other needs than movement's.
  bool judges_query_layers = false;

  // It is asked about two still bodies of a Godot or Unity scene that have the same bounds.
  bool judges_scenery = false;

  // Its fault leaves nothing else to say about how that collision fits, even where it is waived.
  bool ends_fit_checks = false;

  // A rule looks at one layer of one body at a time, at all of a definition's own bodies, or at two that
  // overlap.
  void (*check_body)(const Body&, const RuleSettings&, Findings&) = nullptr;
  void (*check_fit)(const BodyFit&, const RuleSettings&, Findings&) = nullptr;
  void (*check_asset)(const Asset&, const RuleSettings&, Findings&) = nullptr;
  std::optional<Finding> (*check_pair)(PairedBody, PairedBody, const RuleSettings&) = nullptr;

  bool checks_assets() const {
    return check_body != nullptr || check_fit != nullptr || check_asset != nullptr || check_pair != nullptr;
  }
};

// The finding, with the rule's name and its final severity.
Finding signed_by(const Rule& rule, Finding finding, const RuleSettings& settings);

// The chosen colliders, with those that are islands of one mesh in one group.
std::map<int64_t, std::vector<size_t>> by_modelled_mesh(const Body& body, bool (*is_chosen)(const Collider&));

// "A", "A and B", "A, B and 3 more"
std::string list_names(const Body& body, const std::vector<size_t>& colliders);

}  // namespace hullcheck
