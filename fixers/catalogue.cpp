#include "fixers/fixer.h"

namespace hullcheck {

// One line per rule. The function is defined in the fixer's own file.
#define HULLCHECK_FIXERS(FIXER)                  \
  FIXER("empty-cook", rebuild_empty)             \
  FIXER("duplicate-collider", remove_duplicates) \
  FIXER("nested-collider", remove_nested)        \
  FIXER("full-bounds-box", split_collider)       \
  FIXER("thin-plate", thicken_plate)             \
  FIXER("swallowed-body", split_swallower)       \
  FIXER("orphan-collider", rename_orphan)        \
  FIXER("misaligned-collider", realign)          \
  FIXER("bad-primitive", refit_primitive)        \
  FIXER("dynamic-trimesh", make_convex)          \
  FIXER("non-convex", make_convex)               \
  FIXER("thin-rod", thicken_rod)                 \
  FIXER("too-many-vertices", simplify_hull)      \
  FIXER("start-penetration", trim_contact)       \
  FIXER("ignored-hint", rename_hint)             \
  FIXER("scaled-body", unsquash)                 \
  FIXER("unwalkable-stairs", lay_ramp)           \
  FIXER("blocked-opening", reopen)               \
  FIXER("snag", make_flush)                      \
  FIXER("oversized-collider", draw_in)           \
  FIXER("flipped-faces", turn_faces)             \
  FIXER("too-many-triangles", simplify_mesh)     \
  FIXER("uncovered-mesh", cover_bare_art)        \
  FIXER("missing-collision", generate_collision)

#define HULLCHECK_DECLARE_FIXER(rule, function) Proposal function(const FixContext&, const Finding&);
#define HULLCHECK_LIST_FIXER(rule, function) {rule, function},
HULLCHECK_FIXERS(HULLCHECK_DECLARE_FIXER)

Fixer fixer_for(std::string_view rule) {
  static const std::map<std::string_view, Fixer> fixers{HULLCHECK_FIXERS(HULLCHECK_LIST_FIXER)};
  if (rule == regeneration) return generate_collision;
  const auto found = fixers.find(rule);
  return found == fixers.end() ? nullptr : found->second;
}

}  // namespace hullcheck
