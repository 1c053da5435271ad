// One fault in an asset.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/vectors.h"

namespace hullcheck {

enum class Severity { note, warning, error };
std::string_view name_of(Severity severity);
std::optional<Severity> severity_named(std::string_view name);

// Where to draw the fault: a measured line, and spots on a surface.
struct Evidence {
  std::string label;       // A few words.
  std::vector<Vec3> line;  // Two points; or one, where the label goes; or none.
  std::vector<Vec3> spots;
};

struct Finding {
  std::string rule;
  std::optional<Severity> severity;  // A rule leaves it out to mean its default; run_rules fills it in.
  size_t body = 0;
  std::vector<size_t> colliders;           // Of that body.
  std::optional<size_t> other_body;        // For a fault between two bodies.
  std::string problem;                     // What is wrong, and by how much.
  std::string advice;                      // What it does in the game, and what to do.
  std::map<std::string, double> measured;  // In SI units.
  Evidence evidence;
  bool hidden = false;  // Another finding is its cause, and stands for it.
};

}  // namespace hullcheck
