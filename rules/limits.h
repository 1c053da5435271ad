// Limits: the numbers that a studio can change. A limit that only one rule needs is defined in that rule's
// file.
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

// Limits that other rules, the fixers or the scenarios also use.
namespace limit {

constexpr Limit plate_thickness{"thin-plate.thickness", 0.025, "m",
                                "A collider thinner than this counts as a plate"};
constexpr Limit rod_thickness{"thin-rod.thickness", 0.015, "m",
                              "A collider thinner than this in two directions counts as a rod"};
constexpr Limit nesting_slack{"nested-collider.slack", 0.001, "m",
                              "How far a collider may stick out and still count as inside"};
constexpr Limit hull_vertices{"too-many-vertices.vertices", 255, "count",
                              "The most vertices that the engine allows in a convex hull"};
constexpr Limit size_match{"misaligned-collider.match", 0.15, "share",
                           "How much the sizes of collision and mesh may differ and still match, when "
                           "looking for a unit error, a rotation or an offset"};
constexpr Limit cover_reach{"uncovered-mesh.reach", 0.15, "m",
                            "How far collision may be from a surface and still cover it"};
constexpr Limit mesh_triangles{"too-many-triangles.triangles", 5000, "count",
                               "The most triangles that a prop's collider may have"};
constexpr Limit start_overlap{"start-penetration.depth", 0.005, "m",
                              "Overlap deeper than this blocks a swept move"};
constexpr Limit kit_depth{
    "swallowed-body.kit_depth", default_kit_depth, "m",
    "Render meshes that overlap by more than this are taken for a kit of separate pieces, not a scene"};

}  // namespace limit
}  // namespace hullcheck
