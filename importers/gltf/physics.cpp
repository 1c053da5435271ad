#include "importers/gltf/physics.h"

#include "base/errors.h"
#include "importers/gltf/read_scene.h"

namespace hullcheck::gltf {
namespace {

constexpr const char* khr_shapes = "/extensions/KHR_collision_shapes/shapes";
constexpr const char* omi_shapes = "/extensions/OMI_physics_shape/shapes";
constexpr const char* implicit_shapes = "/extensions/KHR_implicit_shapes/shapes";
constexpr const char* msft_shapes = "/extensions/MSFT_collision_primitives/colliders";

// Newest first within each family.
constexpr std::array slots{
    Slot{"/KHR_physics_rigid_bodies/collider", "/KHR_physics_rigid_bodies/collider/geometry", implicit_shapes,
         Dialect::khr_implicit},
    Slot{"/KHR_physics_rigid_bodies/trigger", "/KHR_physics_rigid_bodies/trigger/geometry", implicit_shapes,
         Dialect::khr_implicit, true},
    Slot{"/KHR_physics_rigid_bodies/collider", "/KHR_physics_rigid_bodies/collider/shape", khr_shapes,
         Dialect::khr_shapes},
    Slot{"/KHR_physics_rigid_bodies/trigger", "/KHR_physics_rigid_bodies/trigger/shape", khr_shapes,
         Dialect::khr_shapes, true},
    Slot{"/KHR_rigid_bodies/collider", "/KHR_rigid_bodies/collider/shape", khr_shapes, Dialect::khr_shapes},
    Slot{"/KHR_rigid_bodies/trigger", "/KHR_rigid_bodies/trigger/shape", khr_shapes, Dialect::khr_shapes,
         true},
    Slot{"/KHR_rigid_bodies/collider", "/KHR_rigid_bodies/collider/collider",
         "/extensions/KHR_collision_shapes/colliders", Dialect::khr_shapes},
    Slot{"/MSFT_rigid_bodies/collider", "/MSFT_rigid_bodies/collider/collider", msft_shapes,
         Dialect::khr_shapes},
    Slot{"/MSFT_rigid_bodies/trigger", "/MSFT_rigid_bodies/trigger/collider", msft_shapes,
         Dialect::khr_shapes, true},
    Slot{"/MSFT_RigidBodies/collider", "/MSFT_RigidBodies/collider",
         "/extensions/MSFT_CollisionPrimitives/colliders", Dialect::msft_untyped},
    Slot{"/MSFT_physics/collider", "/MSFT_physics/collider", "", Dialect::msft_untyped},
    Slot{"/OMI_physics_body/collider", "/OMI_physics_body/collider/shape", omi_shapes, Dialect::omi},
    Slot{"/OMI_physics_body/trigger", "/OMI_physics_body/trigger/shape", omi_shapes, Dialect::omi, true},
    Slot{"/OMI_physics_shape", "/OMI_physics_shape/shape", omi_shapes, Dialect::omi},
    Slot{"/OMI_collider", "/OMI_collider/collider", "/extensions/OMI_collider/colliders", Dialect::omi_flat},
};

std::optional<Role> stated_role(const Json& extensions) {
  for (const char* name : {"KHR_physics_rigid_bodies", "KHR_rigid_bodies", "MSFT_rigid_bodies",
                           "MSFT_RigidBodies", "MSFT_physics"}) {
    for (const char* key : {"motion", "rigidBody"}) {
      const Json& motion = member(member(extensions, name), key);
      if (!motion.is_null()) return member(motion, "isKinematic") == true ? Role::fixed : Role::dynamic;
    }
  }
  const Json& body = member(extensions, "OMI_physics_body");
  const Json& type = body.contains("motion") ? member(body["motion"], "type") : member(body, "type");
  if (type.is_null()) return std::nullopt;
  return type == "trigger"                                           ? Role::trigger
         : type == "dynamic" || type == "rigid" || type == "vehicle" ? Role::dynamic
                                                                     : Role::fixed;
}

Shape round_from(ShapeKind kind, const Json& fields, bool is_omi) {
  const double radius = fields.value("radius", is_omi || kind == ShapeKind::sphere ? 0.5 : 0.25);
  const double top = fields.value("radiusTop", radius);
  const double bottom = fields.value("radiusBottom", radius);
  double height = kind == ShapeKind::sphere ? 0
                                            : fields.value("height", !is_omi                      ? 0.5
                                                                     : kind == ShapeKind::capsule ? 1.0
                                                                                                  : 2.0);
  // OMI's capsule once had one radius, and was measured from tip to tip.
  if (is_omi && kind == ShapeKind::capsule && fields.contains("radius"))
    height = fields.value("height", 2.0) - 2 * radius;
  height = std::max(height, 0.0);
  return round_shape(kind, {-height / 2 * up, height / 2 * up, std::max(bottom, 0.0), std::max(top, 0.0)});
}

// Godot knows only the first revision: one radius, and a height from tip to tip.
Shape round_as_godot_reads(ShapeKind kind, const Json& fields) {
  const double height = fields.value("height", 2.0);
  const double radius = fields.value("radius", 0.5);
  return round_from(
      kind,
      {{"height", height}, {"radius", kind == ShapeKind::capsule ? std::min(radius, height / 2) : radius}},
      true);
}

Json without_what_godot_ignores(const Json& extensions) {
  Json kept = Json::object();
  for (const auto& [name, content] : extensions.items()) {
    if (!is_physics_unknown_to_godot(name)) kept[name] = content;
  }
  return kept;
}

struct PhysicsReader {
  const Json& json;
  const std::function<Mesh(size_t)>& decode;
  const ReadLimits& limits;
  bool for_godot = false;
  size_t visited = 0;
  size_t triangles = 0;

  Mesh mesh(const Json& holder) {
    Mesh decoded = member(holder, "mesh").is_null() || holder["mesh"] == -1
                       ? Mesh{}
                       : decode(size_member(holder, "mesh"));
    check_limit(triangles += decoded.triangles.size(), limits.triangles, "the number of triangles",
                "triangles");
    return decoded;
  }

  // The meshes of a node and its descendants. The node's local transform is left out: exporters write none,
  // and the draft does not say whether it applies.
  Mesh node_geometry(const Json& index, size_t depth) {
    check_limit(depth, limits.depth, "the depth of its node hierarchy", "depth");
    check_limit(++visited, limits.nodes, "the number of nodes", "nodes");
    const Json& node = item(json, "nodes", index);
    Mesh all = mesh(node);
    for (const Json& child : member(node, "children"))
      append(all, transformed(node_geometry(child, depth + 1), local_transform(item(json, "nodes", child))));
    return all;
  }

  Shape shape_from(const Json& shape, const Json& holder, Dialect dialect) {
    std::string type = shape.value("type", "");
    for (const char* key : {"box", "sphere", "capsule", "cylinder", "convex", "trimesh", "mesh"}) {
      if (type.empty() && shape.contains(key)) type = key;
    }
    const Json& fields = member(shape, type).is_object() ? shape[type] : shape;
    const bool is_omi = dialect == Dialect::omi || dialect == Dialect::omi_flat;
    if (type == "box")
      return box_shape({.size = Vec3(fields.value("size", std::array{1.0, 1.0, 1.0}).data()).cwiseMax(0)});
    for (const ShapeKind kind : {ShapeKind::sphere, ShapeKind::capsule, ShapeKind::cylinder}) {
      if (type == name_of(kind))
        return for_godot ? round_as_godot_reads(kind, fields) : round_from(kind, fields, is_omi);
    }
    if (type == "plane") {
      constexpr double endless = 1000;  // m
      const Mesh flat =
          box_mesh({.size = {fields.value("sizeX", endless), 0, fields.value("sizeZ", endless)}});
      return {ShapeKind::mesh, submesh(flat, TriangleList{6, 7})};
    }
    if (type != "convex" && type != "hull" && type != "trimesh" && type != "mesh")
      refuse("it has a physics shape of the unsupported type '{}'", type);
    const auto says_hull = [](const Json& place) { return member(place, "convexHull") == true; };
    const bool is_hull = type == "convex" || type == "hull" || says_hull(fields) || says_hull(holder) ||
                         says_hull(extension(shape, "KHR_physics_rigid_bodies"));
    return {is_hull ? ShapeKind::hull : ShapeKind::mesh, mesh(fields)};
  }

  Layers layers_from(const Json& holder, const Json& shape, const Slot& slot) const {
    const Json* source = &shape;  // Early revisions kept the collision filter in the shape.
    if (holder.contains("collisionFilter") && holder["collisionFilter"] != -1) {  // -1 is OMI's default.
      const std::string place = slot.holder;
      source = &item(at_pointer(json, "/extensions" + place.substr(0, place.rfind('/'))), "collisionFilters",
                     holder["collisionFilter"]);
    }
    using Names = std::set<std::string>;
    Layers layers{source->value("collisionSystems", Names{}),
                  source->value("notCollideWithSystems", Names{})};
    if (source->contains("collideWithSystems"))
      layers.only_with = (*source)["collideWithSystems"].get<Names>();
    return layers;
  }

  std::optional<PhysicsCollider> collider_in(const Json& extensions, size_t slot_index) {
    const Slot& slot = slots.at(slot_index);
    const Json& reference = at_pointer(extensions, slot.reference);
    if (reference.is_null() || reference == -1) return std::nullopt;
    const Json& holder = at_pointer(extensions, slot.holder);
    const bool is_geometry = slot.dialect == Dialect::khr_implicit;
    // Not in one initialiser: if a later member's value throws, GCC 12 destroys a nested aggregate twice.
    PhysicsCollider collider;
    collider.slot = slot_index;
    collider.trigger = slot.trigger;
    if (is_geometry && !reference.contains("shape")) {
      collider.shape.kind = member(reference, "convexHull") == true ? ShapeKind::hull : ShapeKind::mesh;
      collider.shape.mesh =
          reference.contains("node") ? node_geometry(reference["node"], 1) : mesh(reference);
      collider.layers = layers_from(holder, reference, slot);
      return collider;
    }
    if (is_geometry && at_pointer(json, slot.list).is_null() && json.contains("shapes"))
      refuse(
          "it stores its physics shapes in the form proposed for glTF 2.1, which hullcheck does not read; "
          "export it as glTF 2.0");
    const Json::json_pointer list(slot.list);
    const Json& shape = list.empty() ? reference
                                     : item(at_pointer(json, list.parent_pointer().to_string()), list.back(),
                                            is_geometry ? reference["shape"] : reference);
    collider.shape = shape_from(shape, holder, slot.dialect);
    collider.trigger |= member(shape, "isTrigger") == true;
    collider.layers = layers_from(holder, shape, slot);
    return collider;
  }
};

}  // namespace

std::span<const Slot> physics_slots() { return slots; }

const Json& at_pointer(const Json& json, const std::string& pointer) {
  const Json* found = &json;
  for (size_t start = 1, end = 0; start <= pointer.size(); start = end + 1) {
    end = std::min(pointer.find('/', start), pointer.size());
    found = &member(*found, std::string_view(pointer).substr(start, end - start));
  }
  return *found;
}

bool is_physics_unknown_to_godot(std::string_view extension) {
  const std::string start = fmt::format("/{}/", extension);
  return !extension.starts_with("OMI_") && std::ranges::any_of(slots, [&](const Slot& slot) {
    return std::string_view(slot.reference).starts_with(start);
  });
}

void read_physics(const Json& json, const std::function<Mesh(size_t)>& mesh, const ImportSettings& settings,
                  Scene& scene) {
  PhysicsReader reader{json, mesh, settings.limits, settings.engine == Engine::godot};
  std::map<Json, std::set<NodeId>> joints_at;
  for (SceneNode& node : scene.nodes) {
    const Json& stated = member(json["nodes"][node.id], "extensions");
    if (stated.is_null()) continue;
    const Json extensions = reader.for_godot ? without_what_godot_ignores(stated) : stated;
    node.physics.role = stated_role(extensions);
    for (size_t slot = 0; slot < slots.size() && !node.world.linear().isZero(0);
         ++slot) {  // An all-zero scale disables a shape.
      if (auto collider = reader.collider_in(extensions, slot))
        node.physics.colliders.push_back(std::move(*collider));
    }
    for (const auto& [name, content] : extensions.items()) {
      const Json& joint = name == "OMI_physics_joint" ? content : member(content, "joint");
      if (joint.is_null() || member(joint, "enableCollision") == true) continue;
      if (!joint.contains("nodeA")) joints_at[node.id].insert(node.id);
      for (const char* end : {"connectedNode", "nodeA", "nodeB"})
        joints_at[member(joint, end)].insert(node.id);
    }
  }
  for (SceneNode& node : scene.nodes) {
    if (const auto found = joints_at.find(node.id); found != joints_at.end())
      node.physics.joints = found->second;
  }
}

}  // namespace hullcheck::gltf
