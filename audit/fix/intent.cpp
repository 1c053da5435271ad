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

// Water and mud are made by sinking the collider of a floor, and a barrier by raising it.
bool is_only_raised_or_lowered(const Body& before, const Body& after) {
  const Bounds was = collision_bounds(before);
  const Bounds now = collision_bounds(after);
  const Vec3 shift = now.center() - was.center();
  return was.sizes().isApprox(now.sizes(), 0.01) && shift.cross(up).norm() < 0.1 * shift.norm();
}

// The colliders that the engine uses on a dynamic body. It ignores triangle meshes there.
ptrdiff_t convex_count(const Body& body) {
  return std::ranges::count_if(body.colliders, [](const Collider& collider) {
    return collider.blocks() && collider.cooked.ok() && collider.shape.kind != ShapeKind::mesh;
  });
}

// Several shapes inside one other were built with care, so the outer one is the likelier slip.
bool has_a_wrapper(const Body& body) {
  constexpr ptrdiff_t several = 3;
  return std::ranges::any_of(body.colliders, [&](const Collider& outer) {
    const auto is_inside_it = [&](const Collider& inner) {
      return &inner != &outer && inner.blocks() && outer.cooked.bounds.contains(inner.cooked.bounds);
    };
    return outer.blocks() && std::ranges::count_if(body.colliders, is_inside_it) >= several;
  });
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
    return "thicker collision would make this thin prop seem to hover; turn on continuous collision "
           "detection (CCD) instead";

  constexpr double noticed = 0.15;  // m
  if (rule == "misaligned-collider" && !after.art->empty() && loose_reach(after) > noticed)
    return fmt::format("the collision would reach {} beyond the mesh", format_length(loose_reach(after)));
  if (!before.is_set_up_in_editor) return {};

  if (rule == "misaligned-collider" && before.role != Role::dynamic &&
      is_only_raised_or_lowered(before, after))
    return "the collider may be sunk or raised on purpose, as it is for water";
  if (rule == "dynamic-trimesh" && convex_count(before) > 0)
    return "the engine ignores this collider and uses the body's other colliders, so making it solid would "
           "change how the body moves";
  if (rule == "nested-collider" && has_a_wrapper(before))
    return "several colliders lie inside one, so the outer one may be the slip";
  constexpr ptrdiff_t most_added = 16;  // More are hard to edit by hand, and things catch on their seams.
  if (const ptrdiff_t added = convex_count(after) - convex_count(before);
      rule == "full-bounds-box" && added > most_added)
    return fmt::format("it adds {} colliders to the scene, where one may be meant as a barrier", added);
  return {};
}

}  // namespace hullcheck
