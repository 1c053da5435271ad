#include "geometry/islands.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

// Foliage, gizmos, effects and skies are meant to be passed through. They are open, or thin, or tiny, or
// vast.
bool looks_solid(const Art& art) {
  constexpr Interval prop_length{0.5, 20};  // m
  constexpr double least_depth = 0.05;      // m
  constexpr double lowest_obstacle = 0.3;   // m; a character steps over a plinth or a rug anyway
  constexpr double least_fill = 0.5;        // Of the art's oriented bounding box.
  if (art.empty()) return false;
  const Box& frame = art.frame();
  return frame.size.x() > prop_length.low && frame.size.x() < prop_length.high &&
         art.bounds().sizes().y() > lowest_obstacle && frame.size.z() > least_depth &&
         enclosed_volume(art.mesh()) > least_fill * frame.volume() && is_closed(art.mesh());
}

// A door may swing away from its cabinet's collision, so merely touching that collision is not enough.
bool is_held_by_others(const Body& part, const Asset& asset) {
  constexpr double touching = 0.02;  // m
  std::vector<SurfaceSample> bare = sample_by_area(part.art->mesh(), 40);
  const size_t all = bare.size();
  for (const Body& other : asset.bodies) {
    if (!padded(collision_bounds(other), touching).intersects(part.art->bounds())) continue;
    const Cover cover = cover_of(other);
    std::erase_if(
        bare, [&](const SurfaceSample& sample) { return cover.gap_to(sample.point, touching) <= touching; });
  }
  return 4 * bare.size() <= all;
}

void check_presence(const Asset& asset, const RuleSettings& /*settings*/, Findings& findings) {
  // Collision that is not bound to a mesh by name may belong to any mesh that it overlaps.
  std::vector<Bounds> loose;
  for (const Body& body : asset.bodies) {
    if (body.art->empty() || body.shares_collision) loose.push_back(padded(collision_bounds(body), 0.05));
  }
  for (size_t index = 0; index < asset.bodies.size(); ++index) {
    const Body& body = asset.bodies[index];
    if (body.art->bounds().isEmpty() || !body.colliders.empty() || body.has_unread_shapes ||
        body.role == Role::trigger || body.detail_of)
      continue;
    if (std::ranges::any_of(loose,
                            [&](const Bounds& bounds) { return bounds.intersects(body.art->bounds()); }) &&
        (!body.is_a_part || is_held_by_others(body, asset)))
      continue;
    findings.push_back({
        .severity = body.role == Role::dynamic && !body.is_changed_at_start ? Severity::error
                    : !asset.awaits_import && !body.is_set_up_in_editor && looks_solid(*body.art)
                        ? Severity::warning
                        : Severity::note,
        .body = index,
        .problem = fmt::format("{} ({}) has no collision in this file.", body.name,
                               format_size(body.art->bounds().sizes())),
        .advice = fmt::format(
            "{} `hullcheck generate` can add collision.",
            body.role == Role::dynamic ? "It is simulated, so it falls through the floor."
            : body.is_set_up_in_editor ? "Unless a script or another scene adds a shape, it collides with "
                                         "nothing. If that is not intended,"
            : asset.awaits_import
                ? "It may get collision on import, or in a scene. If not,"
                : "Unless an actor adds a shape, characters pass through it. If that is not intended,"),
        .measured = {{"size", body.art->bounds().sizes().maxCoeff()}},
        .evidence = {"no collision"},
    });
  }
}

}  // namespace

Rule missing_collision_rule() {
  return {
      .name = "missing-collision",
      .severity = Severity::note,
      .summary = "A mesh with no collision",
      .harm = "Nothing can hit it, unless the engine generates a rough hull on import.",
      .reports =
          "A mesh with no collider. The finding is an error if the body is known to be dynamic, or if a "
          "baseline says that the file had collision. It is a warning for a closed, solid mesh of 0.5 to 20 "
          "m, and over 30 cm high, in an Unreal package, because no import will add collision there. "
          "Otherwise, or if the run has levels and none places the mesh, it is a note.",
      .silent_on =
          "Meshes set to complex-as-simple or `NoCollision`; meshes that overlap collision which is not "
          "named for any one mesh; details on a larger mesh, such as a handle; the source file of a package; "
          "a body on a joint, or without gravity; a model that gets its collision from a Godot or Unity "
          "scene in the same run.",
      .remedy =
          "`generate` makes collision, and so does `fix --select missing-collision`; a plain `fix` does not.",
      .hidden_by = {"ignored-hint"},
      .check_asset = check_presence,
  };
}

}  // namespace hullcheck
