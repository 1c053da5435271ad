// A body's handle lists the indices of its copies, as in "3 17 18". A collider's handle is the index of the
// first copy and then the collider's index in that body, as in "3 0".
#include "importers/scenes/build_body.h"

#include <fmt/ranges.h>

#include <sstream>

#include "base/errors.h"

namespace hullcheck::scenes {
namespace {

std::vector<size_t> numbers_in(const Site& site) {
  std::istringstream stream(site.handle);
  return {std::istream_iterator<size_t>(stream), {}};
}

Nature nature_of(const NodeCollider& collider, const Node& node) {
  if (collider.form.kind == ShapeKind::mesh && collider.form.mesh == node.art) return Nature::art_itself;
  return collider.is_of_a_render_mesh && collider.form.kind == ShapeKind::hull ? Nature::hull_of_mesh
                                                                               : Nature::stated;
}

Collider build_collider(const Tree& tree, const BodyPlan& plan, const Member& member) {
  const NodeCollider& stated = tree[member];
  // A collider's name is its path from the body, or from the root if the collider is not below the body.
  const std::string below = tree.paths[plan.node] + "/";
  const std::string& path = tree.paths[member.node];
  std::string name = member.node == plan.node ? "" : path.substr(path.starts_with(below) ? below.size() : 0);
  name += (name.empty() || stated.name.empty() ? "" : "/") + stated.name;
  Collider collider{.name = name.empty() ? tree.nodes[member.node].name : name,
                    .shape = shape_of(stated.form, stated.frame),
                    .nature = nature_of(stated, tree.nodes[member.node]),
                    .trigger = stated.trigger,
                    .layers = stated.layers,
                    .line = stated.line};
  collider.is_two_sided = stated.is_two_sided;
  collider.is_set_in_an_engine = true;
  collider.tag = stated.tag;
  // The engine uses only a hull's points. Drop the triangles, so that a dent is not taken for modelled
  // collision.
  if (stated.form.kind == ShapeKind::hull) collider.shape.mesh.triangles.clear();
  collider.cooked = cook(collider.shape);
  return collider;
}

}  // namespace

Body build_body(const Tree& tree, const std::vector<size_t>& copies) {
  const BodyPlan& plan = tree.bodies[copies.front()];
  Body body{.name = tree.paths[plan.node],
            .site = {tree.file, fmt::format("{}", fmt::join(copies, " "))},
            .role = plan.role,
            .shares_collision = !plan.fits_its_art,
            .is_set_up_in_editor = true,
            .is_character = plan.walks,
            .is_kinematic = tree.nodes[plan.node].motion == Motion::kinematic,
            .switches_shapes = plan.walks || tree.nodes[plan.node].switches_shapes,
            .has_script = tree.nodes[plan.node].has_script,
            .is_changed_at_start = tree.nodes[plan.node].is_changed_at_start,
            .is_shard = plan.is_shard,
            .has_ccd = tree.nodes[plan.node].has_ccd,
            .prefers_boxes = tree.engine == Engine::unity,
            .is_yet_to_be_made = plan.is_yet_to_be_made,
            .line = tree.nodes[plan.node].line};
  if (plan.linkage != 0) body.joints.insert(static_cast<int64_t>(plan.linkage));
  if (tree.drops_scale && plan.role == Role::dynamic)
    body.dropped_scale = tree.nodes[plan.node].world.linear().colwise().norm();
  Mesh art;
  for (const size_t index : plan.art) {
    const Node& node = tree.nodes[index];
    if (node.art && tree.nodes[plan.node].motion != Motion::character)
      append(art, transformed(*node.art, node.world));
  }
  body.art = std::make_shared<Art>(std::move(art));
  for (const Member& member : plan.colliders) {
    Collider& collider = body.colliders.emplace_back(build_collider(tree, plan, member));
    collider.site = {tree.file, fmt::format("{} {}", copies.front(), body.colliders.size() - 1)};
    if (body.why_read_only.empty()) body.why_read_only = tree[member].why_read_only;
  }
  return body;
}

std::vector<NodeEdit> node_edits(const Tree& tree, const Edits& edits) {
  std::vector<NodeEdit> all;
  for (size_t i = 0; i < edits.size(); ++i) {
    const Edit& edit = edits[i];
    const std::vector<size_t> copies = numbers_in(edit.owner);
    const std::vector<size_t> collider = edit.site ? numbers_in(*edit.site) : std::vector<size_t>();
    if (edit.action == Action::rebind)
      refuse_to_write("a collider cannot be moved to another body of a scene");
    for (const size_t copy : copies) {
      if (copy >= tree.bodies.size() || (edit.site && collider.at(1) >= tree.bodies[copy].colliders.size()))
        refuse_to_write("the scene's bodies have changed since this fix was made");
      const BodyPlan& plan = tree.bodies[copy];
      NodeEdit& own = all.emplace_back(NodeEdit{i, edit.action, plan.node, std::nullopt, edit.local});
      if (edit.site) own.collider = plan.colliders[collider[1]];
      if (own.collider) own.body = tree[*own.collider].body;
      if (copy != copies.front())
        own.shape = transformed(edit.local, tree.nodes[plan.node].world *
                                                tree.nodes[tree.bodies[copies.front()].node].world.inverse());
    }
  }
  return all;
}

}  // namespace hullcheck::scenes
