#include "audit/play/symptoms.h"

namespace hullcheck {

const SymptomInfo& info_on(Symptom symptom) {
  static const std::map<Symptom, SymptomInfo> table{
      {Symptom::grab,
       {.certain = {"empty-cook", "orphan-collider", "ignored-hint", "dynamic-trimesh", "swallowed-body",
                    "misaligned-collider", "missing-collision"},
        .possible = {"bad-primitive", "scaled-body", "flipped-faces", "uncovered-mesh", "start-penetration"},
        .needs_a_solid_body = true,
        .elsewhere = "Check that the grab's trace channel collides with the body's layer. Also run `why` on "
                     "the level that places the body: a neighbour may be in the way."}},
      {Symptom::tunnel,
       {.certain = {"empty-cook", "orphan-collider", "ignored-hint", "dynamic-trimesh", "thin-plate",
                    "thin-rod", "flipped-faces", "misaligned-collider", "uncovered-mesh",
                    "missing-collision"},
        .needs_a_solid_body = true,
        .elsewhere =
            "Check that the game moves the body by sweeps or by velocity, and does not teleport it."}},
      {Symptom::launch,
       {.certain = {"swallowed-body", "start-penetration"},
        .possible = {"misaligned-collider", "full-bounds-box", "oversized-collider", "scaled-body",
                     "non-convex"},
        .elsewhere =
            "A body is thrown when it starts inside another. Run `why` on the level that places it, and "
            "check where scripts spawn it."}},
      {Symptom::hover,
       {.certain = {"full-bounds-box", "misaligned-collider", "non-convex"},
        .possible = {"oversized-collider", "bad-primitive", "scaled-body", "merged-islands"},
        .elsewhere = "Check the engine's contact offset, and the collision of the thing that it touches."}},
      {Symptom::stuck,
       {.certain = {"swallowed-body", "start-penetration", "blocked-opening", "unwalkable-stairs",
                    "oversized-collider", "full-bounds-box"},
        .possible = {"misaligned-collider", "non-convex"},
        .elsewhere = "Check for other collision near the place where it sticks. Run `why` on the whole "
                     "level, or give it a doorway with --through."}},
      {Symptom::snag,
       {.certain = {"snag"},
        .possible = {"oversized-collider", "uncovered-mesh", "misaligned-collider"},
        .elsewhere = "Engines also produce ghost contacts at flush seams. To avoid them, use one collider "
                     "for the whole surface."}},
      {Symptom::fall,
       {.certain = {"empty-cook", "orphan-collider", "ignored-hint", "dynamic-trimesh", "flipped-faces",
                    "misaligned-collider", "uncovered-mesh", "thin-rod", "missing-collision"},
        .possible = {"thin-plate", "bad-primitive", "scaled-body"},
        .needs_a_solid_body = true,
        .elsewhere = "Run `why` on the floor too, and check that the body and the floor are on layers that "
                     "collide."}}};
  return table.at(symptom);
}

}  // namespace hullcheck
