#include "fixers/fixer.h"

namespace hullcheck {

// One line a rule. The function is defined in the fixer's own file.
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
  FIXER("missing-collision", generate_collision)

#define HULLCHECK_DECLARE_FIXER(rule, function) Proposal function(const FixContext&, const Finding&);
#define HULLCHECK_LIST_FIXER(rule, function) {rule, function},
HULLCHECK_FIXERS(HULLCHECK_DECLARE_FIXER)

Fixer fixer_for(std::string_view rule) {
  static const std::map<std::string_view, Fixer> fixers{HULLCHECK_FIXERS(HULLCHECK_LIST_FIXER)};
  const auto found = fixers.find(rule);
  return found == fixers.end() ? nullptr : found->second;
}

}  // namespace hullcheck
