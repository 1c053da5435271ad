// A moving body's art is every mesh that moves with it. A static body has no such link, so its art is grouped
// as an artist would group it: the body's meshes, or else the unclaimed meshes of the nearest ancestor that
// has any.
#include "importers/scenes/bodies.h"

#include "geometry/disjoint_sets.h"
#include "model/parts.h"

namespace hullcheck::scenes {
namespace {

constexpr double longest_prop = 6;  // m; the parts of anything longer are separate objects
// The AABB IoU above which collision and art are paired by position alone.
constexpr double alike_enough = 0.5;
// How many ancestors a body searches for art. Higher nodes are the game level itself.
constexpr size_t most_levels = 3;

// The unpaired meshes and bodies that a node collects from its descendants.
struct Loose {
  std::vector<std::vector<size_t>> art;  // The meshes that no body has taken, grouped by child.
  // The bodies with no art, each with the number of levels that it has been passed up.
  std::vector<std::pair<size_t, size_t>> bodies;
  std::vector<size_t> drawn_statics;  // The static bodies among the node's direct children.
  bool has_drawn_body = false;
};

struct SpareMesh {
  size_t node = 0;
  Vec3 centre;  // In world space.
};

// The areas of the box's sides that face along X, Y and Z.
Vec3 side_areas(const Bounds& box) {
  const Vec3 size = box.sizes();
  return {size.y() * size.z(), size.x() * size.z(), size.x() * size.y()};
}

class BodyPlanner {
 public:
  explicit BodyPlanner(const Tree& tree) : tree_(tree), plans_(tree.nodes.size()), loose_(tree.nodes.size()) {
    for (size_t node = 0; node < tree.nodes.size(); ++node) {
      for (size_t slot = 0; slot < tree.nodes[node].colliders.size(); ++slot)
        plans_[tree[{node, slot}].body].colliders.push_back({node, slot});
    }
    for (const Opened& instance : tree.instances) instance_roots_.insert(instance.node);
    for (const auto& [a, b] : tree.joints) jointed_.insert({a, b});
  }

  std::vector<BodyPlan> plan() {
    for (size_t node = tree_.nodes.size(); node-- > 0;) visit(node);
    std::vector<BodyPlan> bodies;
    for (size_t node = 0; node < plans_.size(); ++node) {
      BodyPlan& plan = plans_[node];
      const Motion motion = tree_.nodes[node].motion;
      // Three kinds of body need no collider: a kinematic body and one without gravity, which are ways to
      // move things by script, and a body that a joint holds up.
      const bool lacks_shapes = !plan.art.empty() && (motion == Motion::dynamic || motion == Motion::fixed) &&
                                !tree_.nodes[node].has_idle_shapes && !tree_.nodes[node].has_unknown_shapes &&
                                !jointed_.contains(node) && tree_.nodes[node].has_gravity;
      if (plan.colliders.empty() && !lacks_shapes && !tree_.nodes[node].grid) continue;
      plan.node = node;
      plan.role = motion == Motion::dynamic ? Role::dynamic : Role::fixed;
      if (!plan.colliders.empty() && !is_solid(node)) plan.role = Role::trigger;
      if (plan.role == Role::trigger) plan.art.clear();
      std::ranges::sort(plan.art);
      std::ranges::sort(plan.colliders, {},
                        [](const Member& each) { return std::pair(each.node, each.slot); });
      plan.walks = walks(plan);
      plan.fits_its_art &= !plan.walks && !has_unknown(plan.art) && !tree_.nodes[node].has_unknown_shapes;
      bodies.push_back(std::move(plan));
    }
    return bodies;
  }

 private:
  bool is_solid(size_t body) const {
    return std::ranges::any_of(plans_[body].colliders,
                               [&](const Member& each) { return !tree_[each].trigger; });
  }

  // A rigid body that is kept upright and has a round collider is treated as a character.
  bool walks(const BodyPlan& plan) const {
    const auto is_round = [&](const Member& each) { return tree_[each].form.radius > 0; };
    const Node& node = tree_.nodes[plan.node];
    return node.motion == Motion::character ||
           (node.stays_upright && std::ranges::any_of(plan.colliders, is_round));
  }

  bool has_unknown(const std::vector<size_t>& art) const {
    return std::ranges::any_of(art, [&](size_t node) { return tree_.nodes[node].has_unknown_art; });
  }

  // From world space to the node's axes, unscaled. Measuring there makes a prefab's bodies independent of its
  // rotation.
  Transform to_axes_of(size_t node) const {
    const Transform& world = tree_.nodes[node].world;
    if (!is_invertible(world)) return Transform::Identity();
    return Eigen::Scaling(Vec3(world.linear().colwise().norm())) * world.inverse();
  }

  Bounds art_bounds(const std::vector<size_t>& art, const Transform& to_axes) {
    Bounds bounds;
    for (const size_t index : art) {
      const Node& node = tree_.nodes[index];
      if (!node.art) continue;
      const auto [known, is_new] = mesh_bounds_.try_emplace(node.art.get());
      if (is_new) known->second = bounds_of(node.art->points);
      bounds.extend(transformed(known->second, to_axes * node.world));
    }
    return bounds;
  }

  Bounds shape_bounds(size_t body, const Transform& to_axes) const {
    Bounds bounds;
    for (const Member& each : plans_[body].colliders) {
      if (!tree_[each].trigger) bounds.extend(bounds_in(tree_[each].form, to_axes * tree_[each].frame));
    }
    return bounds;
  }

  // A laser sight or a pointer is drawn as a needle that reaches far past its body's collision.
  std::vector<size_t> without_beams(std::vector<size_t> art, size_t body) {
    constexpr double shortest_beam = 2;  // m
    constexpr double slenderness = 200;  // Length over width. A spear or a fishing rod is stouter.
    const auto is_a_beam = [&](size_t mesh) {
      const Transform to_axes = to_axes_of(mesh);
      const Bounds bounds = art_bounds({mesh}, to_axes);
      if (bounds.isEmpty()) return false;
      Vec3 size = bounds.sizes();
      std::sort(size.begin(), size.end());
      return size.z() >= shortest_beam && size.z() > slenderness * size.y() &&
             !shape_bounds(body, to_axes).contains(bounds.center());
    };
    if (art.size() > 1 && is_solid(body) && !std::ranges::all_of(art, is_a_beam))
      std::erase_if(art, is_a_beam);
    return art;
  }

  static bool is_prop_sized(const Bounds& bounds) {
    return bounds.isEmpty() || bounds.sizes().maxCoeff() <= longest_prop;
  }

  static std::vector<size_t> all_of(const std::vector<std::vector<size_t>>& groups) {
    std::vector<size_t> all;
    for (const std::vector<size_t>& group : groups) all.insert(all.end(), group.begin(), group.end());
    return all;
  }

  void merge(size_t body, size_t into) {
    if (body == into) return;
    std::ranges::move(std::exchange(plans_[body].colliders, {}), std::back_inserter(plans_[into].colliders));
  }

  // If a static body's node has a mesh, the body takes only those child meshes whose centres are within the
  // AABB of its collision.
  void take_art_of_static(size_t node, Loose& loose) {
    constexpr double near = 0.05;  // m
    const Transform to_axes = to_axes_of(node);
    Bounds own = shape_bounds(node, to_axes);
    Bounds all = own;
    for (const auto& [body, levels] : loose.bodies) all.extend(shape_bounds(body, to_axes));
    if (is_prop_sized(all)) {
      for (const auto& [body, levels] : std::exchange(loose.bodies, {})) merge(body, node);
      own = all;
    }
    for (const size_t mesh : all_of(std::exchange(loose.art, {}))) {
      const Bounds bounds = art_bounds({mesh}, to_axes);
      if (!tree_.nodes[node].draws() || mesh == node || bounds.isEmpty() ||
          padded(own, near).contains(bounds.center()))
        plans_[node].art.push_back(mesh);
    }
  }

  // Gives the node's spare meshes to the bodies below it that have none.
  void pair_up(size_t node, Loose& loose) {
    const Transform to_axes = to_axes_of(node);
    const std::vector<size_t> art = all_of(loose.art);
    const Bounds drawn = art_bounds(art, to_axes);
    Bounds solid;
    for (const auto& [body, levels] : loose.bodies) solid.extend(shape_bounds(body, to_axes));
    const bool is_one_thing = tree_.nodes[node].draws() || (loose.art.size() == 1 && !loose.has_drawn_body) ||
                              (!drawn.isEmpty() && bounds_likeness(drawn, solid) > alike_enough);
    if (is_one_thing && (loose.bodies.size() == 1 || is_prop_sized(drawn))) {
      const size_t first = std::ranges::min(loose.bodies).first;
      for (const auto& [body, levels] : loose.bodies) merge(body, first);
      plans_[first].art = art;
      loose.art.clear();
    }
    for (std::vector<size_t>& group : loose.art) {
      const Bounds bounds = art_bounds(group, to_axes);
      for (const auto& [body, levels] : loose.bodies) {
        if (!group.empty() && !bounds.isEmpty() && plans_[body].art.empty() &&
            bounds_likeness(bounds, shape_bounds(body, to_axes)) > alike_enough)
          plans_[body].art = std::exchange(group, {});
      }
    }
    loose.bodies.clear();
    loose.has_drawn_body = true;
  }

  // Every static sibling is compared with every unclaimed mesh, so each mesh's centre is found only once.
  std::vector<SpareMesh> with_centres(const std::vector<size_t>& meshes) {
    std::vector<SpareMesh> spare;
    for (const size_t mesh : meshes) {
      const Bounds bounds = art_bounds({mesh}, Transform::Identity());
      if (!bounds.isEmpty()) spare.push_back({mesh, bounds.center()});
    }
    return spare;
  }

  // Whether the body's collision also covers unclaimed meshes, as when a box on one brick serves the whole
  // wall, or a box on a wardrobe serves its doors. Fitting that box to its own mesh would leave a gap.
  bool serves_spare_art(size_t body, const std::vector<SpareMesh>& spare) {
    const Transform to_axes = to_axes_of(body);
    const Bounds solid = shape_bounds(body, to_axes);
    const Bounds own = art_bounds(plans_[body].art, to_axes);
    if (own.isEmpty() || solid.isEmpty()) return false;
    Bounds drawn = own;
    Vec3 spare_sides = Vec3::Zero();
    for (const auto& [mesh, centre] : spare) {
      if (!solid.contains(Vec3(to_axes * centre))) continue;
      const Bounds bounds = art_bounds({mesh}, to_axes);
      drawn.extend(bounds);
      const Bounds within = bounds.intersection(solid);
      // A floor or a wall that merely passes through the box is not part of the prop.
      if (2 * side_areas(within).sum() > side_areas(bounds).sum()) spare_sides += side_areas(within);
    }
    // The factor by which the IoU must beat that of the body's art alone. A pillow adds far less.
    constexpr double clearly_better = 1.25;
    // Seen from the front or the side, doors hide this share of the box. Bedding hides less.
    constexpr double screen = 0.3;
    const Vec3 hidden = spare_sides.cwiseQuotient(side_areas(solid));
    return hidden.x() > screen || hidden.z() > screen ||
           bounds_likeness(drawn, solid) >
               std::max(alike_enough, clearly_better * bounds_likeness(own, solid));
  }

  void visit(size_t index) {
    const Node& node = tree_.nodes[index];
    Loose loose = std::move(loose_[index]);
    if (node.draws()) loose.art.push_back({index});
    const std::vector<SpareMesh> spare =
        loose.drawn_statics.empty() ? std::vector<SpareMesh>() : with_centres(all_of(loose.art));
    for (const size_t body : loose.drawn_statics) plans_[body].fits_its_art = !serves_spare_art(body, spare);
    const bool moves = node.motion >= Motion::kinematic;
    const bool is_static = node.motion == Motion::fixed && (is_solid(index) || !loose.art.empty());
    if (moves) {
      plans_[index].art = without_beams(all_of(loose.art), index);
      loose = {};
    } else if (is_static) {
      take_art_of_static(index, loose);
    } else if (!loose.bodies.empty() && !loose.art.empty()) {
      pair_up(index, loose);
    }
    // Meshes left under a trigger only mark its position, like a glow or a beam, so no body takes them.
    if (node.motion == Motion::trigger) loose.art.clear();
    loose.has_drawn_body |= !plans_[index].art.empty();
    if (plans_[index].art.empty() && is_solid(index) && node.motion <= Motion::kinematic)
      loose.bodies.emplace_back(index, 0);
    if (!node.parent || node.is_detached) return;
    const bool is_instance_root = instance_roots_.contains(index);
    hand_up(loose, is_instance_root, loose_[*node.parent]);
    if (is_static && !is_instance_root) loose_[*node.parent].drawn_statics.push_back(index);
  }

  // A prefab's bodies are the same wherever it is placed, so none looks for art outside it.
  static void hand_up(const Loose& loose, bool is_instance_root, Loose& above) {
    if (std::vector<size_t> art = all_of(loose.art); !art.empty()) above.art.push_back(std::move(art));
    for (const auto& [body, levels] : loose.bodies) {
      if (levels < most_levels && !is_instance_root) above.bodies.emplace_back(body, levels + 1);
    }
    above.has_drawn_body |= loose.has_drawn_body;
  }

  const Tree& tree_;
  std::vector<BodyPlan> plans_;  // One for each node.
  std::vector<Loose> loose_;
  std::set<size_t> instance_roots_;
  std::set<size_t> jointed_;
  std::map<const Mesh*, Bounds> mesh_bounds_;
};

// Links the bodies that are expected to overlap. These are all the parts of a ragdoll or a chain, not only
// the two at each joint. They also include a body and what it carries, such as hit boxes or a held item.
void link_bodies(Tree& tree) {
  DisjointSets sets(tree.nodes.size());
  for (const auto& [a, b] : tree.joints) sets.join(a, b);
  std::vector<std::optional<size_t>> carrier(tree.nodes.size());
  for (size_t i = 0; i < tree.nodes.size(); ++i) {
    const Node& node = tree.nodes[i];
    if (node.parent && !node.is_detached) carrier[i] = carrier[*node.parent];
    if (node.motion >= Motion::fixed && carrier[i]) sets.join(i, carrier[i].value_or(i));
    if (node.motion >= Motion::kinematic) carrier[i] = i;
  }
  std::map<size_t, size_t> counts;
  for (const BodyPlan& plan : tree.bodies) counts[sets.find(plan.node)] += plan.role != Role::trigger ? 1 : 0;
  for (BodyPlan& plan : tree.bodies) {
    if (plan.role == Role::trigger || counts[sets.find(plan.node)] < 2) continue;
    plan.linkage = sets.find(plan.node) + 1;
    plan.linked = counts[sets.find(plan.node)];
  }
}

// A broken object is saved as sibling bodies that fit together, each with its own mesh and one hull.
void mark_shards(Tree& tree) {
  constexpr size_t fewest_shards = 3;
  // The pieces' bounds together, as a share of the bounds of the whole. Props that are set down side by side
  // fill far less.
  constexpr double least_fill = 0.25;
  std::map<std::optional<size_t>, std::vector<BodyPlan*>> by_parent;
  for (BodyPlan& plan : tree.bodies) {
    if (plan.role == Role::dynamic && plan.colliders.size() == 1 && !plan.art.empty() &&
        tree[plan.colliders.front()].form.kind == ShapeKind::hull)
      by_parent[tree.nodes[plan.node].parent].push_back(&plan);
  }
  for (const auto& [parent, pieces] : by_parent) {
    if (!parent || pieces.size() < fewest_shards) continue;
    std::set<const Mesh*> meshes;
    Bounds whole;
    double volume = 0;
    for (const BodyPlan* piece : pieces) {
      const NodeCollider& hull = tree[piece->colliders.front()];
      const Bounds bounds = bounds_in(hull.form, hull.frame);
      meshes.insert(hull.form.mesh.get());
      whole.extend(bounds);
      volume += bounds.isEmpty() ? 0 : bounds.volume();
    }
    for (BodyPlan* piece : pieces)
      piece->is_shard = meshes.size() == pieces.size() && volume > least_fill * whole.volume();
  }
}

bool has_physics(const Node& node) {
  return node.motion != Motion::none || !node.colliders.empty() || node.grid || node.has_idle_shapes ||
         node.has_unknown_shapes;
}

// Plans a static body for each mesh. A mesh that is only a detail joins the body above it.
std::vector<BodyPlan> bodies_to_be_made(const Tree& tree) {
  std::vector<BodyPlan> plans;
  std::vector<std::optional<size_t>> plan_of(tree.nodes.size());
  std::vector<Bounds> bounds;
  for (size_t i = 0; i < tree.nodes.size(); ++i) {
    const Node& node = tree.nodes[i];
    if (node.parent) plan_of[i] = plan_of[*node.parent];
    if (!node.art || node.art->triangles.empty()) continue;
    const Mesh mesh = transformed(*node.art, node.world);
    if (!plan_of[i] || !is_a_detail(mesh, bounds[plan_of[i].value_or(0)])) {
      plan_of[i] = plans.size();
      plans.push_back({.node = i, .is_yet_to_be_made = true});
      bounds.push_back(bounds_of(mesh.points));
    }
    plans[plan_of[i].value_or(0)].art.push_back(i);
  }
  return plans;
}

// A unique path for each node. Unity lets siblings share a name, so repeated names are numbered.
std::vector<std::string> paths_of(const Tree& tree) {
  std::vector<std::string> paths;
  paths.reserve(tree.nodes.size());
  std::map<std::pair<std::optional<size_t>, std::string_view>, int> copies;
  for (const Node& node : tree.nodes) {
    const int copy = ++copies[{node.parent, node.name}];
    paths.push_back(fmt::format("{}{}{}", node.parent ? paths[*node.parent] + "/" : "", node.name,
                                copy > 1 ? fmt::format("[{}]", copy) : ""));
  }
  return paths;
}

}  // namespace

void plan_bodies(Tree& tree, bool for_generating) {
  tree.paths = paths_of(tree);
  const bool is_bare =
      for_generating && tree.has_one_root && !tree.is_model && std::ranges::none_of(tree.nodes, has_physics);
  tree.bodies = is_bare ? bodies_to_be_made(tree) : BodyPlanner(tree).plan();
  link_bodies(tree);
  mark_shards(tree);
  for (const BodyPlan& plan : tree.bodies) {
    for (const size_t node : plan.art) {
      if (!plan.colliders.empty() && !tree.nodes[node].why_unknown.empty() &&
          tree.nodes[plan.node].motion != Motion::character)
        tree.gaps.add("These meshes could not be read, so their bodies were checked without them",
                      tree.nodes[node].why_unknown);
    }
  }
}

}  // namespace hullcheck::scenes
