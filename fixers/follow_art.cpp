// Fixers that shrink or extend collision to match its art. The art is assumed to be right.
#include "fixers/pieces.h"
#include "fixers/refit.h"
#include "geometry/islands.h"
#include "geometry/simplify.h"
#include "geometry/winding.h"
#include "rules/overhang.h"

namespace hullcheck {
namespace {

// A simplified copy that deviates by at most 1% of the mesh's size, and aims well under the triangle limit.
Mesh light_copy(const Mesh& mesh, const FixContext& context) {
  const auto wanted = static_cast<size_t>(context.rules[limit::mesh_triangles] / 5);
  const Mesh light = simplified(mesh, wanted, 0.01 * bounds_of(mesh.points).diagonal().norm());
  return submesh(light, every_triangle(light));
}

// The collider with each side brought in to the art in it.
std::optional<Shape> drawn_in(const Collider& collider, const Overhang& overhang, const FixContext& context) {
  const Solid& old = *collider.solid();
  std::vector<Vec3> points = overhang.art;
  // Above a character's reach, the collider keeps its height and takes the width of the art below.
  for (size_t i = 0, count = points.size(); overhang.is_cut_short && i < count; ++i)
    points.emplace_back(points[i].x(), std::min(old.bounds.max().y(), overhang.top), points[i].z());
  if (points.empty()) return std::nullopt;
  Box box = box_around(points, overhang.box.axes);
  const Vec3 growth =
      (Vec3::Constant(plate_target(context)).cwiseMin(overhang.box.size) - box.size).cwiseMax(0);
  box.size += growth;
  box.centre.y() -= (box.axes.row(1).cwiseAbs() * growth).value() / 2;  // A level plate grows downwards.
  const std::optional<Solid> hull =
      as_box(old) || !growth.isZero() ? std::nullopt : capped_hull(points, context.settings);
  return hull ? shape_of(*hull) : box_shape(box);
}

// The bare triangles of those parts of the art on which the rule found bare spots.
TriangleList bare_parts(const Body& body, const std::vector<Vec3>& spots) {
  constexpr double covered_within = 0.02;  // m
  const Mesh& mesh = body.art->mesh();
  const Cover cover = cover_of(body);
  TriangleList chosen;
  for (const TriangleList& part : find_shells(mesh)) {
    const Mesh own = submesh(mesh, part);
    const SurfaceIndex surface(own);
    const Bounds bounds = padded(bounds_of(own.points), 1e-3);
    Bounds bare;
    for (const Vec3& spot : spots) {
      if (bounds.contains(spot) && surface.nearest(spot).value_or(SurfaceHit{infinity}).distance < 1e-3)
        bare.extend(spot);
    }
    constexpr double beyond_the_spots = 1;  // m; a part may be a whole building
    for (const uint32_t i : bare.isEmpty() ? TriangleList() : part) {
      const Corners corners = mesh.corners(mesh.triangles[i]);
      if (!padded(bare, beyond_the_spots).intersects(bounds_of(corners))) continue;
      bool is_bare = false;
      sample_triangle(corners, std::max(0.1, bounds_of(corners).diagonal().norm() / 50),
                      [&](const Vec3& point) {
                        is_bare = is_bare || cover.gap_to(point, covered_within) > covered_within;
                      });
      if (is_bare) chosen.push_back(i);
    }
  }
  return chosen;
}

}  // namespace

Proposal draw_in(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  const Cover cover = cover_of(body);
  Proposal proposal{.summary = "Fit it to its mesh"};
  bool is_refitted = finding.colliders.size() > 1 && finding.colliders.size() == cover.parts().size();
  for (const Cover::Part& part : cover.parts()) {
    if (std::ranges::count(finding.colliders, part.id) == 0) continue;
    const Collider& collider = body.colliders[part.id];
    if (part.is_hollow) {
      if (cover.parts().size() > 1)
        return {.summary = "it is not clear which part of the mesh this collider is for"};
      proposal.changes.push_back(
          {Action::replace, finding.body, part.id, {ShapeKind::mesh, light_copy(body.art->mesh(), context)}});
      continue;
    }
    const Overhang overhang = overhang_of(body, cover, part, context.rules);
    if (!overhang.side) return split_along_art(context, finding.body, finding.colliders);
    const std::optional<Shape> shape =
        overhang.is_left_over ? std::nullopt : drawn_in(collider, overhang, context);
    proposal.changes.push_back(
        {shape ? Action::replace : Action::remove, finding.body, part.id, shape.value_or(Shape())});
    if (!shape && finding.colliders.size() == 1)
      proposal.summary = "Remove it: the other colliders cover the mesh";
    if (collider.cooked.round)
      proposal.doubt = "the collider may be round on purpose, and the new shape is not round";
    is_refitted &= shape && !overhang.is_cut_short;
  }
  // If every collider is too large, each also contains the others' art, so split the whole mesh afresh.
  if (is_refitted && gap_over(mismatch_of(body).bare(), 0) < 0.02)
    proposal = split_along_art(context, finding.body, finding.colliders);
  // In a scene, shapes are sized by hand with the art in view, and perhaps for gameplay reasons.
  if (body.is_set_up_in_editor && proposal.doubt.empty())
    proposal.doubt =
        "the collider may have been made larger so that it is easier to hit, or to keep players away";
  return proposal;
}

Proposal cover_bare_art(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  const bool is_most_of_it = finding.measured.at("area") > surface_area(body.art->mesh()) / 2;
  const TriangleList bare =
      is_most_of_it ? uncovered_triangles(body, {}) : bare_parts(body, finding.evidence.spots);
  if (bare.empty()) return {.summary = "it is not clear which part of the mesh to cover"};
  // Collision that also stands where no art is was made for an earlier version of the mesh.
  const Cover cover = cover_of(body);
  const auto is_stale = [&](const Cover::Part& part) {
    const Overhang overhang = part.is_hollow ? Overhang() : overhang_of(body, cover, part, context.rules);
    return overhang.is_left_over && overhang.side;
  };
  if (may_move(body) && std::ranges::any_of(cover.parts(), is_stale)) {
    std::vector<size_t> old;
    for (const Cover::Part& part : cover.parts()) old.push_back(part.id);
    Proposal anew = refit(context, finding.body, old, *body.art, every_triangle(body.art->mesh()));
    if (!anew.changes.empty()) anew.summary = "Rebuild from the mesh as " + anew.summary;
    return anew;
  }
  Proposal proposal;
  const auto is_a_mesh = [](const Collider& collider) {
    return collider.blocks() && collider.shape.kind == ShapeKind::mesh &&
           collider.nature != Nature::art_itself;
  };
  if (const auto mesh = std::ranges::find_if(body.colliders, is_a_mesh);
      mesh != body.colliders.end() && !body.prefers_boxes) {
    Shape patched = mesh->shape;
    append(patched.mesh, light_copy(submesh(body.art->mesh(), bare), context));
    proposal = {
        {{Action::replace, finding.body, static_cast<size_t>(mesh - body.colliders.begin()), patched}},
        "Add the uncovered faces to the collider's mesh"};
  } else {
    proposal = refit(context, finding.body, {}, *body.art, bare);
    if (!proposal.changes.empty()) proposal.summary = "Add the missing collision as " + proposal.summary;
    // A collider that a new piece swallows becomes that piece, and so keeps its name and its id.
    const auto swallowed = std::ranges::find(proposal.changes, Action::remove, &Change::action);
    const auto piece = std::ranges::find(proposal.changes, Action::add, &Change::action);
    if (swallowed != proposal.changes.end() && piece != proposal.changes.end() &&
        !body.colliders[swallowed->collider.value_or(0)].is_island) {
      *swallowed = {Action::replace, finding.body, swallowed->collider, piece->shape};
      proposal.changes.erase(piece);
    }
    proposal.fit.reset();  // What the other colliders block is no fault of this fix.
  }
  // A wall that stops nobody may hide a secret, or be a door that a script opens.
  if (!may_move(body) && finding.evidence.spots.size() > 1 &&
      extent_along(finding.evidence.spots, up).length() > 0.5 && body.is_set_up_in_editor)
    proposal.doubt = "players may be meant to walk through this part";
  return proposal;
}

Proposal turn_faces(const FixContext& context, const Finding& finding) {
  const size_t collider = finding.colliders.front();
  const TriangleList& flipped = std::get<Flipped>(finding.diagnosis).triangles;
  Shape shape = context.world[finding.body].colliders[collider].shape;
  shape.mesh = with_faces_turned(std::move(shape.mesh), flipped);
  return {{{Action::replace, finding.body, collider, shape}},
          "Turn " + count_of(flipped.size(), "face") + " round"};
}

Proposal simplify_mesh(const FixContext& context, const Finding& finding) {
  const size_t collider = finding.colliders.front();
  const Mesh light = light_copy(context.world[finding.body].colliders[collider].shape.mesh, context);
  return {{{Action::replace, finding.body, collider, {ShapeKind::mesh, light}}},
          "Simplify to " + count_of(light.triangles.size(), "triangle")};
}

Proposal unsquash(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  const Collider& collider = body.colliders[finding.colliders.front()];
  const bool is_the_bodys_own =
      body.role == Role::dynamic && !body.dropped_scale.value_or(Vec3::Ones()).isOnes(0.01);
  if (is_the_bodys_own || collider.solid() == nullptr)
    return {.summary = "the scale must be applied to the render mesh too, and hullcheck never changes art"};
  constexpr size_t corners = 60;  // Round to within about 4% of the radius.
  return {{{Action::replace, finding.body, finding.colliders.front(),
            hull_shape(coarsened(*collider.solid(), corners))}},
          "Replace it with a hull of the shape that the editor draws",
          "the game has used a round shape so far, and may have been tuned for it"};
}

}  // namespace hullcheck
