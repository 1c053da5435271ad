#include "importers/nodes/node_changes.h"

#include "base/text.h"
#include "importers/nodes/names.h"

namespace hullcheck {
namespace {

// A node scaled almost flat would magnify the rounding error of any vertex stored under it.
bool can_hold_geometry(const Transform& world) {
  constexpr double most_squash = 1e-4;
  const Mat3 linear = world.linear();
  return linear.allFinite() &&
         std::abs(linear.determinant()) >
             most_squash * most_squash * std::pow(linear.colwise().norm().maxCoeff(), 3);
}

class Planner {
 public:
  Planner(const Scene& scene, const Asset& asset, ImportSettings settings)
      : scene_(scene), asset_(asset), settings_(std::move(settings)) {
    settings_.engine = asset.engine;  // The engine may have been detected from the file's content.
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
      if (!index_of_.try_emplace(scene.nodes[i].id, i).second) repeated_.insert(scene.nodes[i].id);
      taken_.insert(name_key(scene.nodes[i].name));
    }
  }

  void add(const Edit& edit) {
    const Body& body = body_at(asset_, edit.owner);
    const Collider* collider = edit.site ? &collider_at(asset_, *edit.site) : nullptr;
    if (collider != nullptr && repeated_.contains(address_of(collider->site).node))
      throw WriteError("its node has several parents");
    if (collider != nullptr && address_of(collider->site).slot == borrowed_slot)
      throw WriteError("its name binds it to another mesh as well; rename one of the two meshes");
    if (edit.action == Action::rebind && collider == nullptr) {
      const std::string& name = body.ignored_hints.at(0).right_name;
      changes_.changed[node_at(body.site)].new_name = name;
      changes_.patched.push_back({name});
    } else if (collider != nullptr && collider->nature == Nature::art_itself) {
      part_from_art(edit, body);
    } else if (edit.action == Action::add || collider == nullptr) {
      add_node(body, collider, edit.local);
    } else {
      change_node(edit, body, *collider);
    }
  }

  NodeChanges finish() {
    for (auto& [index, change] : changes_.changed) {
      // Once a node's last shell is removed, only artefacts of triangulation remain, so drop the whole mesh.
      if (change.dropped_triangles.empty()) continue;
      change.drops_all |= std::ranges::all_of(
          owner_.at(index)->colliders,
          [&dropped = change.dropped_triangles, id = scene_.nodes[index].id](const Collider& other) {
            const Address address = address_of(other.site);
            return address.node != id || dropped.contains(address.shell.front());
          });
    }
    return std::move(changes_);
  }

 private:
  // Ignores the prefix when checking that a name is free. UBX_Wall_00 and UCX_Wall_00 are too alike, and
  // either would bind to a mesh called Wall_00.
  static std::string name_key(const std::string& name) {
    const std::optional<NameTag> tag = collision_tag({.name = name});
    return lower_case(tag && tag->convention == Convention::unreal_prefix ? tag->owner
                                                                          : without_namespace(name));
  }

  size_t node_at(const Site& site) const { return index_of_.at(address_of(site).node); }

  std::string fresh_name(const SceneNode* sibling, const Body& body, ShapeKind kind) {
    std::string owner = body.art->empty() ? body.name : scene_.nodes[node_at(body.site)].name;
    // In Enfusion, "_LOD0" marks art, and colliders serve every level.
    if (settings_.engine == Engine::enfusion && !body.lod_family.empty()) owner = body.lod_family;
    // A body with no colliders follows the naming convention of the file's other colliders.
    const auto named =
        std::ranges::find_if(asset_.bodies, [](const Body& other) { return !other.colliders.empty(); });
    if (sibling == nullptr && named != asset_.bodies.end())
      sibling = &scene_.nodes[node_at(named->colliders.front().site)];
    return new_collider_name(sibling, owner, kind, settings_,
                             [&](const std::string& name) { return taken_.insert(name_key(name)).second; });
  }

  void add_node(const Body& body, const Collider* like, const Shape& shape) {
    if (like == nullptr && settings_.engine == Engine::godot && body.role == Role::dynamic)
      refuse_to_write(
          "Godot would import each new shape in this file as a separate static body; run `generate` on a "
          "glTF file that has no other collision, or on a scene with a RigidBody3D");
    const size_t art = node_at(body.site);
    const size_t sibling = like != nullptr ? node_at(like->site) : art;
    NewNode node{fresh_name(like != nullptr ? &scene_.nodes[sibling] : nullptr, body, shape.kind), shape,
                 scene_.nodes[sibling].parent, sibling};
    // A mesh under a LOD group would become a level of detail.
    if (node.parent && like == nullptr && scene_.nodes[*node.parent].is_lod_group)
      node.parent = scene_.nodes[*node.parent].parent;
    if (like != nullptr && (scene_.nodes[sibling].mesh || !scene_.nodes[sibling].usage.empty()))
      node.like = sibling;
    for (const size_t candidate : {art, sibling}) {
      if (scene_.nodes[candidate].parent == node.parent && can_hold_geometry(scene_.nodes[candidate].world))
        node.placed_like = candidate;
    }
    changes_.patched.push_back({node.name});
    changes_.added.push_back(std::move(node));
  }

  // Removes the suffix from a mesh that is its own collision. The new colliders become the mesh's children,
  // like the collider that Godot's importer made from the suffix.
  void part_from_art(const Edit& edit, const Body& body) {
    const size_t index = node_at(body.site);
    const SceneNode& art = scene_.nodes[index];
    if (collision_tag(art, settings_).value_or(NameTag()).role == Role::dynamic)
      refuse_to_write(
          "the -rigid suffix allows only one hull, and this format has no other way to mark a rigid body; "
          "export the model as glTF, or add its shapes in a Godot scene");
    if (edit.action != Action::add) changes_.changed[index] = without_suffixes(scene_, index);
    if (edit.action == Action::remove) return changes_.patched.push_back({art.name});
    const std::string name =
        new_collider_name(&art, without_collision_suffix(art.name), edit.local.kind, settings_,
                          [&](const std::string& each) { return taken_.insert(name_key(each)).second; });
    changes_.patched.push_back({name});
    changes_.added.push_back({name, edit.local, index, index});
  }

  // Unreal's legacy importer drops exact copies of a collider. It would start to import them once the
  // original changed, so they are removed.
  void remove_dropped_copies(const SceneNode& original) {
    if (!original.mesh) return;
    std::set<NodeId> in_use;
    for (const Body& body : asset_.bodies) {
      for (const Collider& collider : body.colliders) in_use.insert(address_of(collider.site).node);
    }
    const Mesh mesh = transformed(*original.mesh, original.world);
    for (size_t i = 0; i < scene_.nodes.size(); ++i) {
      const SceneNode& node = scene_.nodes[i];
      if (node.mesh && !in_use.contains(node.id) && collision_tag(node, settings_) &&
          transformed(*node.mesh, node.world).points == mesh.points)
        changes_.changed[i].drops_all = true;
    }
  }

  void change_node(const Edit& edit, const Body& body, const Collider& collider) {
    const Address address = address_of(collider.site);
    const size_t index = index_of_.at(address.node);
    const SceneNode& node = scene_.nodes[index];
    NodeChange& change = changes_.changed[index];
    if (edit.action == Action::rebind) {
      if (change.new_name.empty()) change.new_name = fresh_name(&node, body, collider.shape.kind);
      changes_.patched.push_back({change.new_name});
      return;
    }

    if (settings_.engine == Engine::unreal_legacy) remove_dropped_copies(node);
    owner_[index] = &body;
    const bool is_shell = !address.shell.empty();
    change.drops_all |= !is_shell;
    change.dropped_triangles.insert(address.shell.begin(), address.shell.end());
    // A node's name sets its kind of shape, but a hull's name suits any shape. A triangle mesh in Enfusion
    // also keeps its name unless the body is dynamic, because side files refer to the name.
    const bool stays_a_mesh = settings_.engine == Engine::enfusion &&
                              collider.shape.kind == ShapeKind::mesh && body.role != Role::dynamic;
    const bool kind_fits = collider.shape.kind == edit.local.kind || collider.shape.kind == ShapeKind::hull ||
                           address.convention == Convention::plain_suffix || stays_a_mesh;
    if (edit.action == Action::replace && ((is_shell && !kind_fits) || !can_hold_geometry(node.world))) {
      add_node(body, &collider, edit.local);
      return;
    }
    if (edit.action == Action::replace) {
      change.added.push_back(edit.local);
      if (!kind_fits) change.new_name = fresh_name(&node, body, edit.local.kind);
    }
    changes_.patched.push_back({change.new_name.empty() ? collider.name : change.new_name});
  }

  const Scene& scene_;
  const Asset& asset_;
  ImportSettings settings_;
  std::map<NodeId, size_t> index_of_;
  std::set<NodeId> repeated_;
  std::map<size_t, const Body*> owner_;  // The body of each changed node.
  std::set<std::string> taken_;
  NodeChanges changes_;
};

}  // namespace

NodeChange without_suffixes(const Scene& scene, size_t index) {
  const SceneNode& art = scene.nodes[index];
  NodeChange change;
  if (const std::string name = without_collision_suffix(art.name); name != art.name) change.new_name = name;
  if (const std::string name = without_collision_suffix(art.mesh_name); name != art.mesh_name)
    change.new_mesh_name = name;
  for (const SceneNode& other : scene.nodes) {
    if (!change.new_mesh_name.empty() && &other != &art && other.mesh == art.mesh &&
        without_collision_suffix(other.name) == other.name)
      refuse_to_write(
          "{} also gets its collision from the suffix in this mesh's name, and would lose it; move the "
          "suffix from the mesh to the objects that use the mesh",
          other.name);
  }
  return change;
}

NodeChanges node_changes(const Scene& scene, const Asset& asset, const Edits& edits,
                         const ImportSettings& settings) {
  Planner planner(scene, asset, settings);
  for (const Edit& edit : edits) planner.add(edit);
  return planner.finish();
}

Mesh in_node_space(const Shape& shape, const Transform& node_to_world) {
  if (!can_hold_geometry(node_to_world)) throw WriteError("its parent node has zero scale");
  return transformed(shape.mesh, node_to_world.inverse());
}

}  // namespace hullcheck
