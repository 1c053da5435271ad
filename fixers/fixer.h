// What a fixer is. Each lives in one file, and is listed in catalogue.cpp against the rules that it answers.
#pragma once

#include "fixers/edit.h"
#include "rules/catalogue.h"

namespace hullcheck {

// The sizes lie well beyond the rules' limits, so that a fixed prop is not on the edge of a finding.
struct FixSettings {
  double plate_thickness = 0.05;  // m
  double rod_thickness = 0.04;    // m
  double clearance = 0.002;       // m; left between bodies where a face is trimmed
  size_t max_pieces = 8;
  size_t max_vertices = 32;
  bool generate = false;  // Make collision for meshes that have none.
};

struct FixContext {
  const Asset& asset;
  const RuleSettings& rules;
  const FixSettings& settings;
};

struct Proposal {
  Edits edits;
  // What the edits do; with no edits, why there are none, or nothing if none were asked for.
  std::string summary;
  std::string doubt;                  // Set where a person should decide, and says why.
  std::map<std::string, double> fit;  // How well new pieces follow the art.
};

using Fixer = Proposal (*)(const FixContext&, const Finding&);

// Null for a rule that has no fixer.
Fixer fixer_for(std::string_view rule);

}  // namespace hullcheck
