#include "fixers/writers/gltf_physics.h"

#include "fixers/writers/node_changes.h"
#include "importers/gltf/physics.h"

namespace hullcheck::gltf {
namespace {

using Pointer = Json::json_pointer;

// A shape as it will be stored: a box by its size, anything else as a hull.
struct Stored {
  std::optional<Vec3> box_size;
  Mesh hull;
  Json offset = Json::object();  // The transform of the child node that an off-centre box needs.
};

Stored stored_under(const Shape& shape, const Transform& node_to_world) {
  Stored stored{.hull = in_node_space(shape, node_to_world)};
  const std::optional<Solid> solid = make_solid(stored.hull.points);
  const std::optional<Box> box = shape.kind == ShapeKind::box && solid ? as_box(*solid) : std::nullopt;
  if (!box) return stored;
  const Box upright = box_of(solid->bounds);
  const bool is_turned = upright.volume() > box->volume() * (1 + 1e-5);
  const Vec3 scales = node_to_world.linear().colwise().norm();
  if (is_turned && scales.maxCoeff() > scales.minCoeff() * (1 + 1e-5))
    return stored;  // Engines cannot shear a box.
  stored.box_size = (is_turned ? box->size : upright.size).cast<float>().cast<double>();
  if (box->centre.norm() > 1e-6)
    stored.offset["translation"] = {box->centre.x(), box->centre.y(), box->centre.z()};
  const Eigen::Quaterniond turn(box->axes);
  if (is_turned) stored.offset["rotation"] = {turn.x(), turn.y(), turn.z(), turn.w()};
  return stored;
}

// The way that the file's other shapes are spelled.
struct Spelling {
  bool flat = false;       // The fields stand beside the type.
  bool mesh_type = false;  // A hull is the type "mesh" with a convexHull switch.
  bool by_node = false;    // `geometry` names a node rather than a mesh.
};

Spelling spelling_of(const Json& json, const Slot& slot) {
  Spelling spelling{.flat = slot.dialect == Dialect::omi_flat};
  for (const Json& shape : *slot.list != '\0' ? at_pointer(json, slot.list) : member(json, "")) {
    spelling.flat |= slot.dialect == Dialect::omi && (shape.contains("size") || shape.contains("radius") ||
                                                      member(shape, "mesh").is_number());
    spelling.mesh_type |= member(shape, "type") == "mesh";
  }
  for (const Json& node : member(json, "nodes"))
    spelling.by_node |= at_pointer(member(node, "extensions"), slot.reference).contains("node");
  return spelling;
}

// Always a new shape: the old one may be shared, and goes by itself if it is not.
Json new_reference(Patch& patch, const Slot& slot, const Json& old_reference, const Stored& stored,
                   const std::string& name) {
  const Spelling spelling = spelling_of(patch.json, slot);
  Json fields;
  std::string type = "box";
  if (stored.box_size) {
    fields["size"] = {stored.box_size->x(), stored.box_size->y(), stored.box_size->z()};
  } else {
    fields["mesh"] = patch.set_mesh({}, name, stored.hull, {});
    if (slot.dialect == Dialect::khr_implicit && !spelling.by_node)
      return {{"mesh", fields["mesh"]}, {"convexHull", true}};
    if (slot.dialect == Dialect::khr_implicit)
      return {{"node", patch.append("/nodes", fields)}, {"convexHull", true}};
    type = slot.dialect == Dialect::omi_flat ? "hull" : spelling.mesh_type ? "mesh" : "convex";
    if (spelling.mesh_type) fields["convexHull"] = true;
  }
  Json shape = slot.dialect == Dialect::msft_untyped ? Json::object() : Json{{"type", type}};
  shape.update(spelling.flat ? fields : Json{{type, fields}});
  const Json& old = old_reference.is_number()
                        ? at_pointer(patch.json, slot.list).at(old_reference.get<size_t>())
                        : old_reference;
  for (const char* key : {"collisionSystems", "collideWithSystems", "notCollideWithSystems", "isTrigger"}) {
    if (old.contains(key)) shape[key] = old[key];
  }
  if (*slot.list == '\0') return shape;
  const size_t index = patch.append(slot.list, std::move(shape));
  const std::string owner = Pointer(slot.list).parent_pointer().back();
  Json& used = patch.json["extensionsUsed"];
  if (std::find(used.begin(), used.end(), owner) == used.end()) used.push_back(owner);
  return slot.dialect == Dialect::khr_implicit ? Json{{"shape", index}} : Json(index);
}

void erase_and_prune(Json& node, Pointer place) {
  for (bool erase = true; erase; erase = !place.empty() && node[place].empty()) {
    const std::string key = place.back();
    place.pop_back();
    node[place].erase(key);
  }
}

}  // namespace

const Collider* physics_model(const Asset& asset, const Edit& edit) {
  const auto is_physics = [](const Collider& collider) {
    return collider.address.convention == Convention::gltf_physics;
  };
  if (edit.collider)
    return is_physics(asset.bodies[edit.body].colliders[*edit.collider])
               ? &asset.bodies[edit.body].colliders[*edit.collider]
               : nullptr;
  for (const Body& body : asset.bodies) {
    for (const Collider& collider : body.colliders) {
      if (is_physics(collider) && !collider.trigger) return &collider;
    }
  }
  return nullptr;
}

std::string write_physics_edit(Patch& patch, const Scene& scene, const Asset& asset, const Edit& edit) {
  const Address& model = physics_model(asset, edit)->address;
  const Slot& slot = physics_slots()[model.slot];
  const Pointer holder(fmt::format("/extensions{}", slot.holder));
  const Pointer reference(fmt::format("/extensions{}", slot.reference));
  const Json& original = patch.source()["nodes"][model.node];
  const auto node_with = [&](NodeId id) -> const SceneNode& {
    return *std::ranges::find(scene.nodes, id, &SceneNode::id);
  };
  const SceneNode& own = node_with(edit.collider ? model.node : asset.bodies[edit.body].node);
  if (edit.action == Edit::Action::remove) {
    erase_and_prune(patch.json["nodes"][own.id], holder);
    return own.name;
  }

  // A new collider hangs on the body's node, which moves with the body whatever becomes of the old one.
  const SceneNode& parent = edit.action == Edit::Action::add ? node_with(asset.bodies[edit.body].node) : own;
  const Stored stored = stored_under(edit.shape, parent.world);
  if (edit.action == Edit::Action::replace && stored.offset.empty()) {
    Json fresh = new_reference(patch, slot, original[reference], stored, own.name);
    patch.json["nodes"][own.id][reference] = std::move(fresh);
    return own.name;
  }
  if (edit.action == Edit::Action::replace) erase_and_prune(patch.json["nodes"][own.id], holder);
  std::string name =
      fmt::format("{}_Shape{}", parent.name, member(patch.json["nodes"][parent.id], "children").size());
  Json child{{"name", name}};
  child.update(stored.offset);
  if (edit.collider) child[holder] = original[holder];  // With its material and filter.
  child[reference] = new_reference(patch, slot, edit.collider ? original[reference] : Json(), stored, name);
  patch.add_node(std::move(child), parent.id, parent.id);
  return name;
}

void remove_emptied_nodes(Patch& patch, const Json& before) {
  for (size_t i = 0; i < member(before, "nodes").size(); ++i) {
    const Json& node = patch.json["nodes"][i];
    const bool is_bare = !node.contains("extensions") && !node.contains("mesh") && !node.contains("camera") &&
                         !node.contains("extras");
    if (is_bare && before["nodes"][i].contains("extensions")) patch.remove_node(static_cast<NodeId>(i));
  }
}

}  // namespace hullcheck::gltf
