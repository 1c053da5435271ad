// Limits: the numbers that a studio can change. One that only its own rule needs stays in that rule's file.
#pragma once

#include <map>
#include <set>

#include "geometry/ways.h"
#include "model/together.h"
#include "rules/finding.h"

namespace hullcheck {

struct Limit {
  std::string_view key;   // "<rule>.<name>"
  double value;           // The default.
  std::string_view unit;  // "m", "m²", "share" or "count"
  std::string_view meaning;
};

struct RuleSettings {
  std::set<std::string, std::less<>> disabled;
  std::map<std::string, Severity, std::less<>> severities;
  std::map<std::string, double, std::less<>> limits;
  Character character;

  bool operator==(const RuleSettings&) const = default;
  double operator[](const Limit& limit) const {
    const auto found = limits.find(limit.key);
    return found == limits.end() ? limit.value : found->second;
  }
};

// A collider modelled exactly at a limit is within it, however its floats were rounded.
constexpr double modelling_slack = 1e-5;  // m

// Those that other rules, the fixers or the scenarios must respect too.
namespace limit {

constexpr Limit plate_thickness{"thin-plate.thickness", 0.025, "m",
                                "Least width under which a collider is a plate"};
constexpr Limit rod_thickness{"thin-rod.thickness", 0.015, "m",
                              "Width, two ways, under which a collider is a rod"};
constexpr Limit nesting_slack{"nested-collider.slack", 0.001, "m",
                              "How far a collider may stick out and still count as inside"};
constexpr Limit hull_vertices{"too-many-vertices.vertices", 255, "count",
                              "The most vertices that the engine's hulls have"};
constexpr Limit size_match{"misaligned-collider.match", 0.15, "share",
                           "How nearly sizes must agree to show a unit factor, a turn or a shift"};
constexpr Limit cover_reach{"uncovered-mesh.reach", 0.15, "m",
                            "How far from a surface collision may be and still carry it"};
constexpr Limit mesh_triangles{"too-many-triangles.triangles", 5000, "count",
                               "The most triangles of a prop's collider"};
constexpr Limit start_overlap{"start-penetration.depth", 0.005, "m", "Overlap from which a sweep is refused"};
constexpr Limit kit_depth{"swallowed-body.kit_depth", default_kit_depth, "m",
                          "How far two render meshes run into each other before they are a kit, not a scene"};

}  // namespace limit
}  // namespace hullcheck
