#include "importers/scenes/likeness.h"

namespace hullcheck::scenes {
namespace {

bool is_same_shape(const NodeCollider& from, const NodeCollider& to, const Transform& move) {
  return is_same_form(from.form, to.form) && is_same_place(to.frame, move * from.frame);
}

bool is_same_art(const Node& from, const Node& to, const Transform& move) {
  return is_same_mesh(from.art, to.art) && (!from.art || is_same_place(to.world, move * from.world));
}

bool is_same_grid(const Grid* a, const Grid* b) {
  const auto is_same_cell = [](const auto& p, const auto& q) {
    return p.first == q.first && p.second.matrix() == q.second.matrix();
  };
  if (a == nullptr || b == nullptr) return a == b;
  return a->library == b->library && a->layers == b->layers &&
         std::ranges::equal(a->cells, b->cells, is_same_cell);
}

// What decides how a body is judged, apart from its geometry.
auto use_of(const PlanIn& body) {
  const Node& node = body.tree.nodes[body.plan.node];
  return std::tuple(body.plan.role, body.plan.fits_its_art, node.has_script, node.is_changed_at_start,
                    node.has_ccd);
}

}  // namespace

std::optional<Transform> move_between(const PlanIn& from, const PlanIn& to) {
  if (use_of(from) != use_of(to) || !is_invertible(from.world()) || !is_invertible(to.world()))
    return std::nullopt;
  const Transform move = to.world() * from.world().inverse();
  const auto is_same_collider = [&](const Member& a, const Member& b) {
    return is_same_shape(from.tree[a], to.tree[b], move) && from.tree[a].trigger == to.tree[b].trigger &&
           from.tree[a].layers == to.tree[b].layers && from.tree[a].why_read_only == to.tree[b].why_read_only;
  };
  const auto is_same_node = [&](size_t a, size_t b) {
    return is_same_art(from.tree.nodes[a], to.tree.nodes[b], move);
  };
  const bool is_same =
      std::ranges::equal(from.plan.colliders, to.plan.colliders, is_same_collider) &&
      std::ranges::equal(from.plan.art, to.plan.art, is_same_node) &&
      is_same_grid(from.tree.nodes[from.plan.node].grid.get(), to.tree.nodes[to.plan.node].grid.get());
  return is_same ? std::optional(move) : std::nullopt;
}

Lineage::Lineage(const Tree& tree) : tree_(tree) {
  if (tree.instances.empty()) return;
  for (size_t node = 0; node < tree.nodes.size(); ++node) {
    if (const std::optional<size_t> parent = tree.nodes[node].parent)
      children_.try_emplace({*parent, tree.nodes[node].key}, node);
  }
  for (size_t body = 0; body < tree.bodies.size(); ++body) {
    body_at_[tree.bodies[body].node] = body;
    for (const Member& member : tree.bodies[body].colliders) owners_[{member.node, tree[member].key}] = body;
  }
}

Lineage::NodeMap Lineage::nodes_of(const Opened& instance) const {
  NodeMap map;
  for (const Node& node : instance.source->nodes) {
    const std::optional<size_t> parent = node.parent ? map[*node.parent] : std::nullopt;
    const auto child = parent ? children_.find({*parent, node.key}) : children_.end();
    map.push_back(map.empty()                ? instance.node
                  : child != children_.end() ? std::optional(child->second)
                                             : std::nullopt);
  }
  return map;
}

void Lineage::compare(const PlanIn& original, const NodeMap& map, Descendant& descendant) const {
  const BodyPlan& plan = tree_.bodies[descendant.body];
  descendant.move = move_between(original, {tree_, plan});
  descendant.inherited.assign(plan.colliders.size(), descendant.move.has_value());
  if (descendant.move) return;
  // The original's node may be a mere part of the body now, so each collider is compared on its own node.
  const auto move_of = [&](size_t node) {
    const Transform& was = original.tree.nodes[node].world;
    return is_invertible(was) ? Transform(tree_.nodes[map[node].value_or(0)].world * was.inverse()) : was;
  };
  const Transform move = move_of(map[original.plan.node] ? original.plan.node : 0);
  for (const Member& old : original.plan.colliders) {
    const auto now = std::ranges::find_if(plan.colliders, [&](const Member& member) {
      return member.node == map[old.node] && tree_[member].key == original.tree[old].key;
    });
    // In Unity, non-uniform scale changes a round shape's dimensions, even though nobody edited the shape.
    const bool is_kept = now != plan.colliders.end() &&
                         (is_same_shape(original.tree[old], tree_[*now], move) ||
                          (original.tree[old].form.radius > 0 && !even_scale(move.linear(), 1e-4)));
    if (is_kept) descendant.inherited[now - plan.colliders.begin()] = true;
    descendant.has_other_shapes |= !is_kept;
  }
  descendant.has_other_art = std::ranges::any_of(original.plan.art, [&](size_t node) {
    return !map[node] || !is_same_art(original.tree.nodes[node], tree_.nodes[map[node].value_or(0)], move);
  });
}

std::vector<Descendant> Lineage::descendants(const Opened& instance) const {
  const Tree& source = *instance.source;
  std::vector<Descendant> all;
  if (source.bodies.empty()) return all;
  const NodeMap map = nodes_of(instance);
  for (size_t original = 0; original < source.bodies.size(); ++original) {
    const BodyPlan& plan = source.bodies[original];
    std::optional<size_t> body;
    if (const auto same = body_at_.find(map[plan.node].value_or(SIZE_MAX)); same != body_at_.end())
      body = same->second;
    for (auto member = plan.colliders.begin(); !body && member != plan.colliders.end(); ++member) {
      const auto owner = owners_.find({map[member->node].value_or(SIZE_MAX), source[*member].key});
      if (owner != owners_.end()) body = owner->second;
    }
    if (body) compare({source, plan}, map, all.emplace_back(Descendant{original, *body}));
  }
  return all;
}

}  // namespace hullcheck::scenes
