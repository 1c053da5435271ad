#include "importers/node_colliders.h"

#include <fmt/format.h>

#include "geometry/islands.h"

namespace hullcheck {
namespace {

Collider make_collider(const SceneNode& node, const NameTag& tag, std::string name, TriangleList shell) {
  Shape shape{.kind = tag.kind};
  if (node.mesh && node.mesh->triangles.empty()) shape.mesh = *node.mesh;
  if (node.mesh && !node.mesh->triangles.empty()) {
    shape.mesh = submesh(*node.mesh, shell.empty() ? every_triangle(*node.mesh) : shell);
  }
  shape = transformed(std::move(shape), node.world);
  Cooked cooked = cook(shape);
  return {std::move(name), std::move(shape), std::move(cooked), {node.id, tag.convention, std::move(shell)}};
}

// One hull of all the shells, less those that are flat or repeat another: they are faults however the node is
// imported.
std::vector<TriangleList> fused_shells(const SceneNode& node, const NameTag& tag,
                                       std::vector<TriangleList> shells) {
  std::vector<TriangleList> result(1);
  std::vector<Collider> fused;
  for (TriangleList& shell : shells) {
    Collider collider = make_collider(node, tag, "", shell);
    const auto is_repeated = [&](const Collider& other) {
      return likeness(*collider.solid(), *other.solid()) > 0.95;
    };
    if (collider.solid() == nullptr || std::ranges::any_of(fused, is_repeated)) {
      result.push_back(std::move(shell));
    } else {
      result[0].insert(result[0].end(), shell.begin(), shell.end());
      fused.push_back(std::move(collider));
    }
  }
  if (result[0].empty()) result.erase(result.begin());
  return result;
}

}  // namespace

std::vector<Collider> colliders_of(const SceneNode& node, const NameTag& tag,
                                   const ImportSettings& settings) {
  std::vector<TriangleList> shells;
  if (node.mesh && tag.convention == Convention::unreal_prefix && tag.kind != ShapeKind::mesh)
    shells = find_shells(transformed(*node.mesh, node.world));
  if (shells.size() > 1 && settings.one_hull_per_ucx && tag.kind == ShapeKind::hull)
    shells = fused_shells(node, tag, std::move(shells));
  if (shells.size() <= 1) return {make_collider(node, tag, node.name, {})};
  std::vector<Collider> colliders;
  colliders.reserve(shells.size());
  for (TriangleList& shell : shells) {
    colliders.push_back(
        make_collider(node, tag, fmt::format("{}#{}", node.name, colliders.size() + 1), std::move(shell)));
  }
  return colliders;
}

}  // namespace hullcheck
