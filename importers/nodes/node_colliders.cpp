#include "importers/nodes/node_colliders.h"

#include <fmt/format.h>

#include "geometry/islands.h"
#include "importers/nodes/usage.h"

namespace hullcheck {
namespace {

Nature nature_of(const NameTag& tag) {
  if (tag.convention == Convention::render_mesh) return Nature::art_itself;
  const bool is_primitive =
      tag.kind == ShapeKind::box || tag.kind == ShapeKind::sphere || tag.kind == ShapeKind::capsule;
  return tag.convention == Convention::unreal_prefix && is_primitive ? Nature::fitted : Nature::modelled;
}

// Chaos and Jolt give a flat hull some thickness, and Unity does so for a flat box. Unreal's importers drop a
// flat box.
bool keeps_flat_shape(Engine engine, ShapeKind kind) {
  if (engine == Engine::unity) return kind == ShapeKind::box;
  return (engine == Engine::unreal || engine == Engine::godot) && kind == ShapeKind::hull;
}

Collider make_collider(const SceneNode& node, const NameTag& tag, Engine engine, std::string name,
                       TriangleList shell) {
  Shape shape{.kind = tag.kind};
  if (node.mesh && node.mesh->triangles.empty()) shape.mesh = *node.mesh;
  if (node.mesh && !node.mesh->triangles.empty()) {
    shape.mesh = submesh(*node.mesh, shell.empty() ? every_triangle(*node.mesh) : shell);
  }
  shape = transformed(std::move(shape), node.world);
  shape.flat_is_solid = keeps_flat_shape(engine, shape.kind) && !shape.zero_scale;
  Cooked cooked = cook(shape);
  const bool is_island = !shell.empty();
  return {.name = std::move(name),
          .shape = std::move(shape),
          .cooked = std::move(cooked),
          .site = site_at({node.id, tag.convention, 0, std::move(shell)}),
          .nature = nature_of(tag),
          .layers = layers_of_usage(node.usage),
          .mesh_id = node.id,
          .is_island = is_island};
}

// Merges the shells into one hull. Flat shells and duplicates stay separate, because they are faults however
// the node is imported.
std::vector<TriangleList> fused_shells(const SceneNode& node, const NameTag& tag,
                                       std::vector<TriangleList> shells) {
  std::vector<TriangleList> result(1);
  std::vector<Collider> fused;
  for (TriangleList& shell : shells) {
    Collider collider = make_collider(node, tag, Engine::any, "", shell);
    const auto is_repeated = [&](const Collider& other) {
      return intersection_over_union(*collider.solid(), *other.solid()) > 0.95;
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
  const bool fuses = shells.size() > 1 && settings.one_hull_per_ucx && tag.kind == ShapeKind::hull;
  if (fuses) shells = fused_shells(node, tag, std::move(shells));
  if (shells.size() <= 1) {
    Collider whole = make_collider(node, tag, settings.engine, node.name, {});
    whole.is_fused = fuses;
    return {std::move(whole)};
  }
  std::vector<Collider> colliders;
  colliders.reserve(shells.size());
  for (TriangleList& shell : shells) {
    colliders.push_back(make_collider(
        node, tag, settings.engine, fmt::format("{}#{}", node.name, colliders.size() + 1), std::move(shell)));
  }
  return colliders;
}

void fit_capsule_to_box(Collider& collider) {
  if (collider.shape.kind != ShapeKind::capsule || collider.cooked.round || collider.solid() == nullptr)
    return;
  const std::optional<Box> box = as_box(*collider.solid());
  if (!box) return;
  Eigen::Index along = 0;
  const double length = box->size.maxCoeff(&along);
  const double radius = std::max(box->size[(along + 1) % 3], box->size[(along + 2) % 3]) / 2;
  const Vec3 half = box->axes.col(along) * (length / 2 - radius);
  const Vec3 pivot = collider.shape.pivot;
  collider.shape = round_shape(ShapeKind::capsule, {box->centre - half, box->centre + half, radius, radius});
  collider.shape.pivot = pivot;
  collider.cooked = cook(collider.shape);
}

}  // namespace hullcheck
