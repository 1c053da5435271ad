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
  std::vector<Vec3> line;  // Two points; or one, where the label goes; or none.
  std::vector<Vec3> spots;
};

// What rules tell their fixers, beyond which colliders are at fault.
struct Misnaming {
  size_t candidates = 0;  // Meshes that it could be for; 2 stands for several.
};
struct Overlap {
  bool of_the_art = false;  // The render meshes run into each other too.
};
struct Ledge {
  Plane flush;  // Where the collider's side should be.
};
struct Flipped {
  TriangleList triangles;  // Of the collider's mesh.
};
using Diagnosis = std::variant<std::monostate, Misnaming, Overlap, Doorway, Flight, Ledge, Flipped>;

// What turns the collision into a fault: the file that it is in, or the role or scale that a scene gives it.
enum class MadeBy { file, role, scale };

struct Finding {
  std::string rule;
  std::optional<Severity> severity;  // A rule leaves it out to mean its default; the checker fills it in.
  size_t body = 0;
  std::vector<size_t> colliders;           // Of that body.
  std::optional<size_t> other_body;        // For a fault between two bodies.
  std::string problem;                     // What is wrong, and by how much.
  std::string advice;                      // What it does in the game, and what to do.
  std::map<std::string, double> measured;  // For reports, in SI units.
  Evidence evidence;
  Diagnosis diagnosis;

  // The checker fills in the rest.
  std::vector<size_t> causes;  // Other findings in the same list.
  bool hidden = false;         // One of its causes stands for it.
  bool inherited = false;      // A placed definition has it by itself, so it is reported there.
  MadeBy made_by = MadeBy::file;
  std::string use;  // Unless the file makes it: which placement does, and how.
  size_t uses = 1;  // How many placements in this world have it.
};
using Findings = std::vector<Finding>;

}  // namespace hullcheck
