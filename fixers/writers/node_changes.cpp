#include "fixers/writers/node_changes.h"

#include "importers/names.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

// A squashed node would magnify the rounding of any vertex stored under it.
bool can_hold_geometry(const Transform& world) {
  constexpr double most_squash = 1e-4;
  const Mat3 linear = world.linear();
  return linear.allFinite() &&
         std::abs(linear.determinant()) >
             most_squash * most_squash * std::pow(linear.colwise().norm().maxCoeff(), 3);
}

class Planner {
 public:
  Planner(const Scene& scene, const Asset& asset, const ImportSettings& settings)
      : scene_(scene), asset_(asset), settings_(settings) {
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
      if (!index_of_.try_emplace(scene.nodes[i].id, i).second) repeated_.insert(scene.nodes[i].id);
      taken_.insert(name_key(scene.nodes[i].name));
    }
  }

  void add(const Edit& edit) {
    const Body& body = asset_.bodies[edit.body];
    const Collider* collider = edit.collider ? &body.colliders[*edit.collider] : nullptr;
    if (collider != nullptr && collider->address.convention == Convention::render_mesh) {
      throw WriteError("its collision is the render mesh itself, by its name; give it a collider of its own");
    }
    if (collider != nullptr && repeated_.contains(collider->address.node))
      throw WriteError("its node has several parents");
    if (edit.action == Edit::Action::add || collider == nullptr) {
      add_node(body, collider, edit.shape);
    } else {
      change_node(edit, body, *collider);
    }
  }

  NodeChanges finish() {
    for (auto& [index, change] : changes_.changed) {
      // Once its last shell goes, only artefacts of triangulation would be left.
      if (change.dropped_triangles.empty()) continue;
      change.drops_all |= std::ranges::all_of(
          asset_.bodies[owner_.at(index)].colliders,
          [&, &dropped = change.dropped_triangles, id = scene_.nodes[index].id](const Collider& other) {
            return other.address.node != id || dropped.contains(other.address.shell.front());
          });
    }
    return std::move(changes_);
  }

 private:
  // UBX_Wall_00 and UCX_Wall_00 would be too alike, and a mesh called Wall_00 would take either for its own.
  static std::string name_key(const std::string& name) {
    const std::optional<NameTag> tag = collision_tag({.name = name});
    return lower_case(tag && tag->convention == Convention::unreal_prefix ? tag->owner
                                                                          : without_namespace(name));
  }

  std::string fresh_name(const SceneNode* sibling, const Body& body, ShapeKind kind) {
    const std::string& owner = body.art->empty() ? body.name : scene_.nodes[index_of_.at(body.node)].name;
    // A body with no collider of its own follows the file's others.
    const auto named =
        std::ranges::find_if(asset_.bodies, [](const Body& other) { return !other.colliders.empty(); });
    if (sibling == nullptr && named != asset_.bodies.end())
      sibling = &scene_.nodes[index_of_.at(named->colliders.front().address.node)];
    return new_collider_name(sibling, owner, kind, settings_,
                             [&](const std::string& name) { return taken_.insert(name_key(name)).second; });
  }

  void add_node(const Body& body, const Collider* like, const Shape& shape) {
    const size_t art = index_of_.at(body.node);
    const size_t sibling = like != nullptr ? index_of_.at(like->address.node) : art;
    NewNode node{fresh_name(like != nullptr ? &scene_.nodes[sibling] : nullptr, body, shape.kind), shape,
                 scene_.nodes[sibling].parent, sibling};
    // A mesh under a LOD group would become a level of detail.
    if (node.parent && like == nullptr && scene_.nodes[*node.parent].is_lod_group)
      node.parent = scene_.nodes[*node.parent].parent;
    if (like != nullptr && scene_.nodes[sibling].mesh) node.like = sibling;
    for (const size_t candidate : {art, sibling}) {
      if (scene_.nodes[candidate].parent == node.parent && can_hold_geometry(scene_.nodes[candidate].world))
        node.placed_like = candidate;
    }
    changes_.names.push_back(node.name);
    changes_.added.push_back(std::move(node));
  }

  void change_node(const Edit& edit, const Body& body, const Collider& collider) {
    const size_t index = index_of_.at(collider.address.node);
    const SceneNode& node = scene_.nodes[index];
    NodeChange& change = changes_.changed[index];
    owner_[index] = edit.body;
    if (edit.action == Edit::Action::rebind) {
      if (change.new_name.empty())
        change.new_name = fresh_name(&node, asset_.bodies[edit.new_body], collider.shape.kind);
      changes_.names.push_back(change.new_name);
      return;
    }

    const bool is_shell = !collider.address.shell.empty();
    change.drops_all |= !is_shell;
    change.dropped_triangles.insert(collider.address.shell.begin(), collider.address.shell.end());
    // A node's name promises a kind of shape, though a hull's name suits any.
    const bool kind_fits = collider.shape.kind == edit.shape.kind || collider.shape.kind == ShapeKind::hull ||
                           collider.address.convention == Convention::plain_suffix;
    if (edit.action == Edit::Action::replace &&
        ((is_shell && !kind_fits) || !can_hold_geometry(node.world))) {
      add_node(body, &collider, edit.shape);
      return;
    }
    if (edit.action == Edit::Action::replace) {
      change.added.push_back(edit.shape);
      if (!kind_fits) change.new_name = fresh_name(&node, body, edit.shape.kind);
    }
    changes_.names.push_back(change.new_name.empty() ? collider.name : change.new_name);
  }

  const Scene& scene_;
  const Asset& asset_;
  const ImportSettings& settings_;
  std::map<NodeId, size_t> index_of_;
  std::set<NodeId> repeated_;
  std::map<size_t, size_t> owner_;  // The body of each changed node.
  std::set<std::string> taken_;
  NodeChanges changes_;
};

}  // namespace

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
