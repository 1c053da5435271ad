// What a fixer is. Each lives in one file, and is listed in catalogue.cpp against the rules that it answers.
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
  // Rules were asked for by name: fix their notes too, and make collision where there is none.
  bool generate = false;
};

struct FixContext {
  const World& world;
  const RuleSettings& rules;
  const FixSettings& settings;
};

struct Proposal {
  Changes changes;
  // What the changes do; with no changes, why there are none, or nothing if none were asked for.
  std::string summary;
  std::string doubt;       // Set where a person should decide, and says why.
  std::optional<Fit> fit;  // How well new pieces follow the art.
};

using Fixer = Proposal (*)(const FixContext&, const Finding&);

// Stands in the place of a rule's name, where a body's collision is made anew because the user asked.
constexpr std::string_view regeneration = "regenerate";

// Null for a rule that has no fixer.
Fixer fixer_for(std::string_view rule);

}  // namespace hullcheck
