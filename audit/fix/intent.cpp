#include "audit/fix/intent.h"

#include "geometry/units.h"

namespace hullcheck {
namespace {

bool opens_a_doorway(const Finding& finding) {
  const auto height = finding.measured.find("opening_height");
  return finding.rule == "blocked-opening" ||
         (height != finding.measured.end() && height->second >= Character().height);
}

// How far the body's collision reaches beyond the bounds of its art, where that is more than a snug fit.
double loose_reach(const Body& body) {
  constexpr double snug = 0.2;  // Of the art's size in that direction.
  const Bounds& art = body.art->bounds();
  const Bounds collision = collision_bounds(body);
  const Vec3 beyond = (collision.max() - art.max()).cwiseMax(art.min() - collision.min());
  return (beyond.array() > snug * art.sizes().array()).select(beyond, 0).maxCoeff();
}

}  // namespace

std::string doubt_about_intent(const Finding& finding, const Body& before, const Body& after) {
  if (std::ranges::none_of(before.colliders, &Collider::is_set_in_an_engine)) return {};
  const std::string& rule = finding.rule;
  const bool follows_the_art = rule == "misaligned-collider" || rule == "full-bounds-box" ||
                               rule == "oversized-collider" || rule == "uncovered-mesh";
  if (follows_the_art && before.has_script && before.role != Role::dynamic)
    return fmt::format("{} has a script, and the game may rely on its collider as it is", before.name);
  if (opens_a_doorway(finding))
    return "it opens a doorway, which may be sealed on purpose, or hold a door that has no collision";

  constexpr double thin_art = 0.025;  // m; half the thickness that a plate is given
  if ((rule == "thin-plate" || rule == "thin-rod") && before.role == Role::dynamic &&
      (before.art->bounds().isEmpty() || (!before.art->empty() && before.art->frame().size.z() < thin_art)))
    return "so thin a prop would hover visibly; turning on CCD avoids that";

  constexpr double noticed = 0.15;  // m
  if (rule == "misaligned-collider" && !after.art->empty() && loose_reach(after) > noticed)
    return fmt::format("the collision would reach {} beyond the mesh", format_length(loose_reach(after)));
  return {};
}

}  // namespace hullcheck
