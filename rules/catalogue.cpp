#include "rules/catalogue.h"

namespace hullcheck {

// One line per rule. The function is defined in the rule's own file.
#define HULLCHECK_RULES(RULE)    \
  RULE(empty_cook_rule)          \
  RULE(orphan_collider_rule)     \
  RULE(ignored_hint_rule)        \
  RULE(misaligned_collider_rule) \
  RULE(duplicate_collider_rule)  \
  RULE(nested_collider_rule)     \
  RULE(bad_primitive_rule)       \
  RULE(scaled_body_rule)         \
  RULE(dynamic_trimesh_rule)     \
  RULE(non_convex_rule)          \
  RULE(unwalkable_stairs_rule)   \
  RULE(full_bounds_box_rule)     \
  RULE(blocked_opening_rule)     \
  RULE(snag_rule)                \
  RULE(oversized_collider_rule)  \
  RULE(flipped_faces_rule)       \
  RULE(thin_plate_rule)          \
  RULE(thin_rod_rule)            \
  RULE(too_many_vertices_rule)   \
  RULE(too_many_triangles_rule)  \
  RULE(too_many_colliders_rule)  \
  RULE(swallowed_body_rule)      \
  RULE(start_penetration_rule)   \
  RULE(merged_islands_rule)      \
  RULE(uncovered_mesh_rule)      \
  RULE(missing_collision_rule)   \
  RULE(unreadable_file_rule)

#define HULLCHECK_DECLARE_RULE(name) Rule name();
#define HULLCHECK_MAKE_RULE(name) name(),
HULLCHECK_RULES(HULLCHECK_DECLARE_RULE)

const std::vector<Rule>& all_rules() {
  static const std::vector<Rule> rules{HULLCHECK_RULES(HULLCHECK_MAKE_RULE)};
  return rules;
}

const Rule* find_rule(std::string_view name) {
  const auto found = std::ranges::find(all_rules(), name, &Rule::name);
  return found == all_rules().end() ? nullptr : &*found;
}

}  // namespace hullcheck
