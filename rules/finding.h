// One fault in an asset.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "geometry/ways.h"

namespace hullcheck {

enum class Severity { note, warning, error };
std::string_view name_of(Severity severity);
std::optional<Severity> severity_named(std::string_view name);

// Where to draw the fault: a measured line, and spots on a surface.
struct Evidence {
  std::string label;       // A few words.
  std::vector<Vec3> line;  // Two points for a line, one for the label's position, or none.
  std::vector<Vec3> spots;
};

// What rules tell their fixers, beyond which colliders are at fault.
struct Misnaming {
  size_t candidates = 0;  // How many meshes the collider could belong to; 2 means several.
};
struct Overlap {
  bool of_the_art = false;  // The render meshes run into each other too.
};
struct Ledge {
  Plane flush;  // Where the collider's side should be.
};
struct Flipped {
  TriangleList triangles;  // Indices into the collider's mesh.
};
using Diagnosis = std::variant<std::monostate, Misnaming, Overlap, Doorway, Flight, Ledge, Flipped>;

// What turns the collision into a fault: the file that it is in, or the role or scale that a scene gives it.
enum class MadeBy { file, role, scale };

struct Finding {
  std::string rule;
  std::optional<Severity> severity;  // A rule leaves it out to mean its default; the checker fills it in.
  size_t body = 0;
  std::vector<size_t> colliders;           // Indices into that body's colliders.
  std::optional<size_t> other_body;        // For a fault between two bodies.
  std::string problem;                     // What is wrong, and by how much.
  std::string advice;                      // The effect in the game, and what to do.
  std::map<std::string, double> measured;  // For reports, in SI units.
  Evidence evidence;
  Diagnosis diagnosis;

  // The checker fills in the rest.
  std::vector<size_t> causes;  // Other findings in the same list.
  bool hidden = false;         // One of its causes is reported instead.
  bool inherited = false;      // The placed definition has this fault too, and reports it.
  MadeBy made_by = MadeBy::file;
  std::string use;  // Which placement causes the fault, and how. Unused for MadeBy::file.
  size_t uses = 1;  // How many placements in this world have the fault.
};
using Findings = std::vector<Finding>;

}  // namespace hullcheck
