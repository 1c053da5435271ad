// What a fixer is. Each lives in one file, and is listed in catalogue.cpp against the rules whose findings it
// fixes.
#pragma once

#include "geometry/split/fit.h"
#include "model/change.h"
#include "rules/catalogue.h"

namespace hullcheck {

enum class Stairs { ramp, steps };

constexpr size_t usual_pieces = 24;
constexpr size_t most_pieces_allowed = 64;

// The sizes lie well beyond the rules' limits, so that a fixed prop is not on the edge of a finding.
struct FixSettings {
  double plate_thickness = 0.05;  // m
  double rod_thickness = 0.04;    // m
  double clearance = 0.002;       // m; left between bodies where a face is trimmed
  size_t max_pieces = usual_pieces;
  size_t max_vertices = 32;
  Stairs stairs = Stairs::ramp;  // For new collision.
  // Set when the user selects rules by name. Notes are then fixed too, and missing collision is generated.
  bool generate = false;
};

struct FixContext {
  const World& world;
  const RuleSettings& rules;
  const FixSettings& settings;
};

struct Proposal {
  Changes changes;
  // What the changes do. If there are no changes, this says why, or is empty if none were needed.
  std::string summary;
  std::string doubt;       // Why a person should review the fix; empty if there is no need.
  std::optional<Fit> fit;  // How well new pieces follow the art.
};

using Fixer = Proposal (*)(const FixContext&, const Finding&);

// Used in place of a rule's name when the user asks for a body's collision to be regenerated.
constexpr std::string_view regeneration = "regenerate";

// Null for a rule that has no fixer.
Fixer fixer_for(std::string_view rule);

}  // namespace hullcheck
