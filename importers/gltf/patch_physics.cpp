#include "importers/gltf/patch_physics.h"

#include "importers/gltf/indices.h"
#include "importers/gltf/physics.h"
#include "importers/nodes/node_changes.h"

namespace hullcheck::gltf {
namespace {

using Pointer = Json::json_pointer;

// A shape as it will be stored: a box by its size, a sphere by its radius, anything else as a hull.
struct Stored {
  std::optional<Vec3> box_size;
  std::optional<double> radius;
  Mesh hull;
  Json offset = Json::object();  // The transform of the child node that an off-centre box needs.
};

Stored stored_under(const Shape& shape, const Transform& node_to_world) {
  Stored stored{.hull = in_node_space(shape, node_to_world)};
  if (const std::optional<Round> ball = transformed(shape, node_to_world.inverse()).round;
      ball && shape.kind == ShapeKind::sphere) {
    stored.radius = static_cast<float>(ball->top_radius);
    if (ball->top.norm() > 1e-6) stored.offset["translation"] = {ball->top.x(), ball->top.y(), ball->top.z()};
    return stored;
  }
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

// The JSON layout that the file's existing shapes use. New shapes follow it.
struct Spelling {
  bool flat = false;       // The shape's fields are siblings of "type", not in a nested object.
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

// Always adds a new shape, because the old shape may be shared. If it is not, remove_unused deletes it later.
Json new_reference(Editor& editor, const Slot& slot, const Json& old_reference, const Stored& stored,
                   const std::string& name) {
  const Spelling spelling = spelling_of(editor.json, slot);
  Json fields;
  std::string type = "box";
  if (stored.box_size) {
    fields["size"] = {stored.box_size->x(), stored.box_size->y(), stored.box_size->z()};
  } else if (stored.radius) {
    type = "sphere";
    fields["radius"] = *stored.radius;
  } else {
    fields["mesh"] = editor.set_mesh({}, name, stored.hull, {});
    if (slot.dialect == Dialect::khr_implicit && !spelling.by_node)
      return {{"mesh", fields["mesh"]}, {"convexHull", true}};
    if (slot.dialect == Dialect::khr_implicit)
      return {{"node", editor.append("/nodes", fields)}, {"convexHull", true}};
    type = slot.dialect == Dialect::omi_flat ? "hull" : spelling.mesh_type ? "mesh" : "convex";
    if (spelling.mesh_type) fields["convexHull"] = true;
  }
  Json shape = slot.dialect == Dialect::msft_untyped ? Json::object() : Json{{"type", type}};
  shape.update(spelling.flat ? fields : Json{{type, fields}});
  const Json& old = old_reference.is_number()
                        ? at_pointer(editor.json, slot.list).at(old_reference.get<size_t>())
                        : old_reference;
  for (const char* key : {"collisionSystems", "collideWithSystems", "notCollideWithSystems", "isTrigger"}) {
    if (old.contains(key)) shape[key] = old[key];
  }
  if (*slot.list == '\0') return shape;
  const size_t index = editor.append(slot.list, std::move(shape));
  const std::string owner = Pointer(slot.list).parent_pointer().back();
  Json& used = editor.json["extensionsUsed"];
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

// Whether the node holds only this collider, so that moving the node moves nothing else.
bool only_places_collider(const Json& json, NodeId id, const Pointer& holder) {
  Json rest = json["nodes"][id];
  if (!rest.contains(holder)) return false;
  erase_and_prune(rest, holder);
  for (const char* key : {"name", "extras", "matrix", "translation", "rotation", "scale"}) rest.erase(key);
  return rest.empty() && reference_counts(json, "/nodes")[id] == 1;
}

// The newest slot for shapes in the physics extension that this node already uses, if it uses any.
std::optional<size_t> slot_for_shapes_of(const Json& node) {
  const std::span<const Slot> slots = physics_slots();
  for (size_t i = 0; i < slots.size(); ++i) {
    const Pointer extension = Pointer(slots[i].holder).parent_pointer();
    if (!extension.empty() && member(node, "extensions").contains(extension)) return i;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Address> physics_model(const Asset& asset, const Edit& edit) {
  const auto if_physics = [](const Site& site) {
    const Address address = address_of(site);
    return address.convention == Convention::gltf_physics ? std::optional(address) : std::nullopt;
  };
  if (edit.site) return if_physics(*edit.site);
  for (const Body& body : asset.bodies) {
    for (const Collider& collider : body.colliders) {
      if (std::optional<Address> address = if_physics(collider.site); address && !collider.trigger)
        return address;
    }
  }
  return std::nullopt;
}

std::string write_physics_edit(Editor& editor, const Scene& scene, const Address& model, const Edit& edit) {
  const NodeId body = address_of(edit.owner).node;
  const Slot& slot = physics_slots()[model.slot];
  const Pointer holder(fmt::format("/extensions{}", slot.holder));
  const Pointer reference(fmt::format("/extensions{}", slot.reference));
  const Json& original = editor.source()["nodes"][model.node];
  const auto node_with = [&](NodeId id) -> const SceneNode& {
    return *std::ranges::find(scene.nodes, id, &SceneNode::id);
  };
  const SceneNode& own = node_with(edit.site ? model.node : body);
  if (edit.action == Action::remove) {
    erase_and_prune(editor.json["nodes"][own.id], holder);
    return own.name;
  }

  const auto replace_in_place = [&](const Stored& stored) {
    Json fresh = new_reference(editor, slot, original[reference], stored, own.name);
    editor.json["nodes"][own.id][reference] = std::move(fresh);
    return own.name;
  };
  if (edit.action == Action::replace) {
    const Stored unmoved = stored_under(edit.local, own.world);
    if (unmoved.offset.empty()) return replace_in_place(unmoved);
    if (own.parent && own.id != body && only_places_collider(editor.json, own.id, holder)) {
      const Stored moved = stored_under(edit.local, scene.nodes[*own.parent].world);
      for (const char* key : {"matrix", "translation", "rotation", "scale"})
        editor.json["nodes"][own.id].erase(key);
      editor.json["nodes"][own.id].update(moved.offset);
      return replace_in_place(moved);
    }
    erase_and_prune(editor.json["nodes"][own.id], holder);
  }

  // An added shape becomes a child of the body's node. So does an OMI replacement, because Godot gives a body
  // only the shapes of its direct children. In the other extensions a replacement becomes a child of the old
  // node, so that it follows that node's animation.
  const bool is_omi = slot.dialect == Dialect::omi || slot.dialect == Dialect::omi_flat;
  const SceneNode& parent = edit.action == Action::add || is_omi ? node_with(body) : own;
  const Stored stored = stored_under(edit.local, parent.world);
  std::string name =
      fmt::format("{}_Shape{}", parent.name, member(editor.json["nodes"][parent.id], "children").size());
  Json child{{"name", name}};
  child.update(stored.offset);
  if (edit.site) child[holder] = original[holder];  // Keeps the physics material and collision filter.
  child[reference] = new_reference(editor, slot, edit.site ? original[reference] : Json(), stored, name);
  editor.add_node(std::move(child), parent.id, parent.id);
  return name;
}

// Godot's importer also moves the mesh of a -rigid node to a child.
Json take_mesh_for_a_child(Editor& editor, NodeId id) {
  Json& node = editor.json["nodes"][id];
  if (node.contains("skin") || node.contains("weights"))
    throw WriteError("the mesh is skinned or has morph targets");
  Json child{{"name", node.value("name", "") + "_Mesh"}};
  if (node.contains("mesh")) child["mesh"] = node["mesh"];
  node.erase("mesh");
  return child;
}

void state_rigid_body(Editor& editor, NodeId id) {
  editor.json["nodes"][id]["extensions"]["OMI_physics_body"] = {{"motion", {{"type", "dynamic"}}}};
  Json& used = editor.json["extensionsUsed"];
  if (std::find(used.begin(), used.end(), "OMI_physics_body") == used.end())
    used.push_back("OMI_physics_body");
}

bool states_a_body(const Json& node) { return slot_for_shapes_of(node).has_value(); }

PatchedEdit add_to_stated_body(Editor& editor, const Scene& scene, const Edit& edit) {
  if (edit.action == Action::remove) return {};
  const NodeId body = address_of(edit.owner).node;
  const Address model{body, Convention::gltf_physics,
                      slot_for_shapes_of(editor.json["nodes"][body]).value_or(0)};
  return {write_physics_edit(editor, scene, model,
                             {.action = Action::add, .local = edit.local, .owner = edit.owner})};
}

void remove_emptied_nodes(Editor& editor, const Json& before) {
  for (size_t i = 0; i < member(before, "nodes").size(); ++i) {
    const Json& node = editor.json["nodes"][i];
    const bool is_bare = !node.contains("extensions") && !node.contains("mesh") && !node.contains("camera") &&
                         !node.contains("extras");
    if (is_bare && before["nodes"][i].contains("extensions")) editor.remove_node(static_cast<NodeId>(i));
  }
}

}  // namespace hullcheck::gltf
