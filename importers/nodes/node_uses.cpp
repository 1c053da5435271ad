#include "importers/nodes/node_uses.h"

#include "base/text.h"

namespace hullcheck {
namespace {

// Node indices in post-order: children before their parent, and siblings in order. The scene lists parents
// first.
std::vector<size_t> children_first(const Scene& scene) {
  std::vector<size_t> order;
  std::vector<size_t> open;
  const auto close_up_to = [&](std::optional<size_t> parent) {
    for (; !open.empty() && open.back() != parent; open.pop_back()) order.push_back(open.back());
  };
  for (size_t i = 0; i < scene.nodes.size(); ++i) {
    close_up_to(scene.nodes[i].parent);
    open.push_back(i);
  }
  close_up_to(std::nullopt);
  return order;
}

// Godot makes one shape per mesh. Each later node with that mesh reuses the shape, whatever its name asks
// for.
void share_godot_shapes(const Scene& scene, std::vector<NodeUse>& uses) {
  std::map<const Mesh*, ShapeKind> made;
  for (const size_t i : children_first(scene)) {
    const SceneNode& node = scene.nodes[i];
    std::optional<NameTag>& tag = uses[i].tag;
    if (!node.mesh || uses[i].dropped || (tag && tag->convention == Convention::plain_suffix)) continue;
    if (tag) {
      tag->kind = made.try_emplace(node.mesh.get(), tag->kind).first->second;
    } else if (made.contains(node.mesh.get()) && node.physics.colliders.empty()) {
      tag = NameTag{Convention::render_mesh, made.at(node.mesh.get()), Role::fixed, node.name};
    }
  }
}

}  // namespace

std::vector<NodeUse> node_uses(const Scene& scene, const ImportSettings& settings) {
  const bool reads_suffixes = settings.engine == Engine::any || settings.engine == Engine::godot;
  std::vector<NodeUse> uses(scene.nodes.size());
  std::vector<bool> has_children(uses.size());
  std::map<size_t, int> levels_so_far;
  for (size_t i = 0; i < uses.size(); ++i) {
    const SceneNode& node = scene.nodes[i];
    uses[i].tag = collision_tag(node, settings);
    uses[i].dropped = reads_suffixes && is_dropped_with_children(node);
    if (!node.parent) continue;
    const NodeUse& parent = uses[*node.parent];
    has_children[*node.parent] = true;
    uses[i].dropped |= parent.dropped;
    const bool is_level = scene.nodes[*node.parent].is_lod_group && !uses[i].is_hidden_collider();
    uses[i].lod_group = is_level ? node.parent : parent.lod_group;
    uses[i].lod_level = is_level ? levels_so_far[*node.parent]++ : parent.lod_level;
  }
  for (size_t i = 0; i < uses.size(); ++i) {
    // An empty that holds other nodes is a folder, whatever it is called.
    if (!scene.nodes[i].mesh && has_children[i]) uses[i].tag.reset();
    uses[i].dropped |= is_helper_mesh(scene.nodes[i], settings.engine);
  }
  if (settings.engine == Engine::godot) share_godot_shapes(scene, uses);
  return uses;
}

bool points_to_enfusion(const Scene& scene) {
  constexpr std::array<std::string_view, 2> own_prefixes{"utm_", "ucs_"};
  return std::ranges::any_of(scene.nodes, [&](const SceneNode& node) {
    if (!node.mesh) return false;
    return starts_with_any(lower_case(without_namespace(node.name)), own_prefixes) ||
           (!node.usage.empty() && collision_tag(node, {.engine = Engine::enfusion}));
  });
}

}  // namespace hullcheck
