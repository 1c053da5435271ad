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
  size_t index = 0;  // The body's index in its world.
  const Body* body = nullptr;
};

// One layer of one body, and how its collision differs from its art. The fit rules share this measurement.
struct BodyFit {
  const World& world;
  const Body& body;
  const Mismatch& mismatch;
};

// Prepares the comparison of a body's collision with its art.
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

  // A finding of one of these rules on the same collider is the cause, and hides this rule's finding.
  std::vector<std::string_view> hidden_by;

  // The key in `Finding::measured` that grows as the fault gets worse. A leading minus means that it shrinks.
  std::string_view badness;

  // Placing a sound asset at some scale, or in some role, can cause this fault.
  bool depends_on_use = false;

  // The rule also checks query layers (for shots or sight), whose shapes have other needs than movement has.
  bool judges_query_layers = false;

  // `check_pair` is called for two static bodies of a Godot or Unity scene that have the same bounds.
  bool judges_scenery = false;

  // The rule's findings on the shards of a broken object are notes. Debris must be cheap rather than exact.
  bool spares_shards = false;

  // After a finding of this rule, even a waived one, the other fit rules skip that collision.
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

// Groups the chosen colliders by source mesh, so that the islands of one mesh are together.
std::map<int64_t, std::vector<size_t>> by_modelled_mesh(const Body& body, bool (*is_chosen)(const Collider&));

// "A", "A and B", "A, B and 3 more"
std::string list_names(const Body& body, const std::vector<size_t>& colliders);

}  // namespace hullcheck
