#include "importers/godot/read_tree.h"

#include "base/text.h"
#include "importers/godot/grid_map.h"
#include "importers/godot/meshes.h"
#include "importers/godot/shapes.h"
#include "importers/scenes/bodies.h"
#include "importers/scenes/scripts.h"
#include "importers/scenes/simple_meshes.h"

namespace hullcheck::godot {
namespace {

using scenes::Motion;

bool is_one_of(std::string_view type, std::initializer_list<std::string_view> types) {
  return std::ranges::count(types, type) > 0;
}

// Whether the node has a 3D transform. Extensions can add 3D classes, so the non-3D classes are the ones
// listed.
bool has_a_place(const Item& item) {
  if (item.type == "Node")
    return item.layers.empty() || item.layers.front().section->attribute("type") != "Node";
  return !item.type.ends_with("2D") && !item.type.ends_with("Container") &&
         !is_one_of(item.type,
                    {"Viewport", "SubViewport", "WorldEnvironment", "AnimationPlayer", "AnimationTree",
                     "Timer", "CanvasLayer", "Control", "MultiplayerSpawner", "MultiplayerSynchronizer"});
}

Motion motion_of(const Item& item, bool is_godot_3) {
  if (item.type == "Area") return Motion::trigger;
  if (is_one_of(item.type, {"StaticBody", "GridMap"})) return Motion::fixed;
  if (item.type == "AnimatableBody") return Motion::kinematic;
  if (is_one_of(item.type, {"CharacterBody", "KinematicBody", "PhysicalBone"})) return Motion::character;
  if (!is_one_of(item.type, {"RigidBody", "RigidDynamicBody", "VehicleBody"})) return Motion::none;
  // A frozen body counts as kinematic: its meshes still move with it, and a script may unfreeze it.
  const bool is_frozen = is_godot_3 ? item["mode"].whole() % 2 == 1 : item["freeze"].flag();
  return is_frozen ? Motion::kinematic : Motion::dynamic;
}

std::set<std::string> layer_numbers(const Value& bits) {
  std::set<std::string> numbers;
  for (int bit = 0; bit < 32; ++bit) {
    if ((bits.whole(1) >> bit & 1) != 0) numbers.insert(std::to_string(bit + 1));
  }
  return numbers;
}

// Only a dynamic body can be stopped by a collision, so the mask is read only for dynamic bodies.
Layers layers_of(const Item& body, Motion motion) {
  Layers layers{.on = layer_numbers(body["collision_layer"])};
  if (motion == Motion::dynamic) layers.only_with = layer_numbers(body["collision_mask"]);
  // A body that is locked on all three axes cannot be pushed, so starting in an overlap is harmless.
  if (layers.only_with && body["axis_lock_linear_x"].flag() && body["axis_lock_linear_y"].flag() &&
      body["axis_lock_linear_z"].flag())
    layers.only_with->clear();
  return layers;
}

// The mesh of a single CSG primitive. Boolean operations between CSG nodes are not evaluated.
std::optional<Mesh> csg_primitive(const Item& item, bool is_godot_3) {
  const double unit = is_godot_3 ? 2 : 1;
  const double radius = item["radius"].number(unit / 2);
  const auto sides = [&](const char* key, int usual) {
    return static_cast<int>(std::clamp<int64_t>(item[key].whole(usual), 3, 64));
  };
  if (item.type == "CSGBox")
    return box_mesh({.size = item["size"].vector({item["width"].number(unit), item["height"].number(unit),
                                                  item["depth"].number(unit)})});
  if (item.type == "CSGSphere") return scenes::capsule_mesh(radius, 0, sides("radial_segments", 12));
  if (item.type != "CSGCylinder") return std::nullopt;
  return transformed(scenes::cylinder_mesh(radius, item["cone"].flag() ? 0 : radius,
                                           item["height"].number(2 / unit), sides("sides", 8)),
                     Transform(rotation_about(up, radians(90))));
}

class TreeReader {
 public:
  TreeReader(const Outline& outline, Project& project) : outline_(outline), project_(project) {
    tree_.file = outline.document->file;
    tree_.engine = Engine::godot;
    tree_.gaps = outline.gaps;
    tree_.drops_scale = !outline.document->is_godot_3 && !uses_jolt(outline.document->root, project);
    tree_.is_model = outline.document->encoding == Encoding::model;
    tree_.from_definition = outline.document->from_definition;
    for (const Item& item : outline.items) {
      if (item.parent && item.type.starts_with("CSG")) csg_parents_.insert(*item.parent);
    }
  }

  scenes::Tree read() {
    for (const Item& item : outline_.items) add_node(item);
    // A hidden mesh still counts as art if it has a child static body, which was made from that mesh.
    for (const scenes::Node& node : tree_.nodes) {
      if (node.parent && node.motion == Motion::fixed) is_hidden_[*node.parent] = false;
    }
    for (size_t i = 0; i < outline_.items.size(); ++i) {
      const Item& item = outline_.items[i];
      if (!item.type.starts_with("CSG")) add_art(i);
      if (item.type.starts_with("CSG")) add_csg(i);
      if (is_one_of(item.type, {"CollisionShape", "CollisionPolygon"})) add_shapes(i);
      if (item.type == "GridMap") add_grid(i);
      if (item.type.ends_with("Joint")) add_joint(i);
      for (const Path& source : item.sources) tree_.instances.push_back({i, tree_of(source, project_)});
    }
    scenes::plan_bodies(tree_, project_.settings_of(tree_.file).for_generating);
    for (const scenes::BodyPlan& plan : tree_.bodies) read_script(plan);
    for (size_t i = 0; i < outline_.items.size(); ++i) mark_bodies_held_by(i);
    return std::move(tree_);
  }

 private:
  std::string full_path(size_t item) const {
    return item == 0 ? outline_.items[0].name : outline_.path_of(item);
  }

  void add_node(const Item& item) {
    scenes::Node node{
        .name = item.name,
        .key = static_cast<int64_t>(std::hash<std::string>()(item.name)),
        .parent = item.parent,
        .is_detached = !has_a_place(item) || item["top_level"].flag(),
        .motion = motion_of(item, outline_.document->is_godot_3),
        .stays_upright = item["lock_rotation"].flag() || item["mode"].whole() == 2 ||
                         (item["axis_lock_angular_x"].flag() && item["axis_lock_angular_z"].flag()),
        .has_gravity = item["gravity_scale"].number(1) != 0,
        .has_script = item["script"].link() != nullptr,
        .has_ccd = item["continuous_cd"].flag(),
        .line = item.line};
    if (has_a_place(item)) node.world = local_transform(item);
    if (item.parent && !node.is_detached) node.world = tree_.nodes[*item.parent].world * node.world;
    // A hidden body is assumed to be shown later, so its meshes do not count as hidden.
    is_hidden_.push_back(node.motion < Motion::fixed && item.parent &&
                         (!item["visible"].flag(true) || is_hidden_[*item.parent]));
    tree_.nodes.push_back(std::move(node));
  }

  std::optional<Resource> resource(const Item& item, std::string_view key) {
    const Link* link = item[key].link();
    return link != nullptr ? std::optional(follow(item.layer_with(key)->document, *link, project_))
                           : std::nullopt;
  }

  void read_script(const scenes::BodyPlan& plan) {
    const bool has_several_shapes = plan.colliders.size() > 1;
    if (!has_several_shapes && plan.role != Role::dynamic) return;
    const std::optional<Path> script = script_of(outline_.items[plan.node], project_);
    const Bytes code = script ? project_.files.read_if_there(*script) : nullptr;
    if (!code) return;
    scenes::Node& node = tree_.nodes[plan.node];
    node.switches_shapes = has_several_shapes && lower_case(*code).find("disabled") != std::string::npos;
    node.is_changed_at_start = plan.role == Role::dynamic && scenes::changes_physics_at_start(*code);
  }

  // A body that was never given a place, and that a script's property refers to, is put in place by the
  // script.
  void mark_bodies_held_by(size_t holder) {
    const Item& item = outline_.items[holder];
    if (item["script"].link() == nullptr) return;
    for (const Layer& layer : item.layers) {
      const auto names = layer.section->attributes.find("node_paths");
      if (names == layer.section->attributes.end()) continue;
      for (const Value& name : names->second.value.items()) {
        const std::string& path = item[name.text()].text();
        const std::optional<size_t> held = path.empty() ? std::nullopt : outline_.find(holder, path);
        if (held && tree_.nodes[*held].motion == Motion::dynamic && tree_.nodes[*held].parent &&
            outline_.items[*held]["transform"].is_null())
          tree_.nodes[*held].is_changed_at_start = true;
      }
    }
  }

  void add_art(size_t index) {
    constexpr int shadows_only = 3;
    const Item& item = outline_.items[index];
    scenes::Node& node = tree_.nodes[index];
    if (is_hidden_[index] || item["cast_shadow"].whole() == shadows_only || !has_a_place(item)) return;
    node.why_unknown = item.type == "MultiMeshInstance" ? full_path(index) + " (a MultiMesh)" : "";
    // Bones and scripts position these meshes at run time, so the file does not say where they are.
    const bool is_posed =
        !item["skin"].is_null() || (item.parent && outline_.items[*item.parent].type == "Skeleton");
    const bool has_mesh =
        item["mesh"].link() != nullptr &&
        (item.type == "MeshInstance" || item.layer_with("mesh")->document->encoding == Encoding::model);
    node.has_unknown_art =
        !item.why_unread.empty() || (item.type == "MeshInstance" && (is_posed || !has_mesh)) ||
        is_one_of(item.type, {"MultiMeshInstance", "Sprite", "AnimatedSprite", "VehicleWheel"});
    if (node.has_unknown_art || !has_mesh) return;
    try {
      const Resource mesh = resource(item, "mesh").value_or(Resource());
      node.art = mesh_of(mesh);
      if (mesh.document->encoding == Encoding::model || mesh.section->tag == "resource")
        node.art_file = mesh.document->file;
    } catch (const ReadError& error) {
      node.has_unknown_art = true;
      node.why_unknown = item["mesh"].link()->is_external
                             ? error.what()
                             : fmt::format("{} ({})", full_path(index), error.what());
    }
  }

  void add_csg(size_t index) {
    const Item& item = outline_.items[index];
    if (item.parent && outline_.items[*item.parent].type.starts_with("CSG")) return;
    scenes::Node& node = tree_.nodes[index];
    const std::optional<Mesh> mesh =
        csg_parents_.contains(index) ? std::nullopt : csg_primitive(item, outline_.document->is_godot_3);
    const scenes::MeshRef shared = mesh ? scenes::share_mesh(*mesh) : nullptr;
    if (!is_hidden_[index]) {
      node.art = shared;
      node.has_unknown_art = !mesh;
      node.why_unknown = mesh ? "" : full_path(index) + " (CSG)";
    }
    if (!item["use_collision"].flag()) return;
    node.motion = Motion::fixed;
    node.has_unknown_shapes = !mesh;
    if (!mesh)
      return tree_.gaps.add("These CSG shapes have collision that was not checked", full_path(index));
    if (!scenes::is_invertible(node.world)) return;
    const scenes::Form form{.kind = ShapeKind::mesh, .mesh = shared};
    node.colliders.push_back(
        {.form = form,
         .frame = node.world,
         .body = index,
         .layers = layers_of(item, Motion::fixed),
         .line = item.line,
         .why_read_only = "it is a CSG shape, whose collision is always its visible mesh"});
  }

  // A shape collides only if it is a direct child of a body. Godot's importer moves a model's shapes up to
  // their body.
  std::optional<size_t> body_of(const Item& shape) const {
    const bool is_imported = shape.layers.front().document->encoding == Encoding::model;
    std::optional<size_t> body = shape.parent;
    while (is_imported && body && tree_.nodes[*body].motion == Motion::none) body = tree_.nodes[*body].parent;
    if (!body || motion_of(outline_.items[*body], false) == Motion::none ||
        outline_.items[*body].type == "GridMap")
      return std::nullopt;
    return body;
  }

  // Returns the node's shapes, and sets the fields of `collider` that depend on where those shapes come from.
  std::vector<scenes::Form> forms_of(const Item& item, scenes::NodeCollider& collider) {
    if (item.type == "CollisionPolygon") {
      collider.why_read_only = "it is a collision polygon; change its outline in the editor";
      return extruded(item["polygon"].numbers(), item["depth"].number(1));
    }
    const std::optional<Resource> shape = resource(item, "shape");
    const std::optional<scenes::Form> form = shape ? form_of(*shape) : std::nullopt;
    if (!shape || !form) return {};
    collider.is_two_sided = outline_.document->is_godot_3 || shape->type() == "HeightMapShape" ||
                            (*shape)["backface_collision"].flag();
    collider.frame = collider.frame * form_to_node(form->kind, shape->document->is_godot_3);
    if (shape->document->encoding == Encoding::model) {
      collider.model = shape->document->file;
      collider.name_in_model = shape->section->attribute("name_in_model");
      collider.is_of_a_render_mesh = true;
      collider.why_read_only = fmt::format(
          collider.name_in_model.empty()
              ? fmt::runtime("it is generated by the import settings of {}; change them in the editor")
              : fmt::runtime("it is defined in {}; fix that file"),
          collider.model.filename());
    } else if (outline_.document->encoding == Encoding::binary) {
      collider.why_read_only = "hullcheck does not edit binary scenes; save it as a .tscn file";
    }
    return {*form};
  }

  void add_shapes(size_t index) {
    const Item& item = outline_.items[index];
    const std::optional<size_t> body = body_of(item);
    if (!body) return;
    scenes::Node& node = tree_.nodes[index];
    const Motion motion = tree_.nodes[*body].motion;
    scenes::NodeCollider collider{.frame = node.world,
                                  .body = *body,
                                  .trigger = motion == Motion::trigger,
                                  .layers = layers_of(outline_.items[*body], motion),
                                  .line = item.line};
    // A body that is scaled to zero is taken to be hidden on purpose.
    const bool is_off = item["disabled"].flag() || !scenes::is_invertible(tree_.nodes[*body].world);
    try {
      for (const scenes::Form& form : is_off ? std::vector<scenes::Form>() : forms_of(item, collider)) {
        collider.form = form;
        collider.key = std::ssize(node.colliders);
        collider.name = collider.key == 0 ? "" : fmt::format("piece {}", collider.key + 1);
        node.colliders.push_back(collider);
      }
    } catch (const ReadError& error) {
      refuse("line {}: the shape of {} cannot be read: {}", item.line, full_path(index), error.what());
    }
    if (node.colliders.empty())
      (is_off ? tree_.nodes[*body].has_idle_shapes : tree_.nodes[*body].has_unknown_shapes) = true;
  }

  void add_grid(size_t index) {
    const Item& item = outline_.items[index];
    try {
      const std::optional<Resource> library = resource(item, "mesh_library");
      if (!library) return;
      scenes::Grid grid = grid_of(item, *library, project_);
      grid.layers = layers_of(item, Motion::fixed);
      tree_.nodes[index].grid = std::make_shared<const scenes::Grid>(std::move(grid));
    } catch (const ReadError& error) {
      tree_.gaps.add("These mesh libraries could not be read, so their GridMaps were not checked",
                     error.what());
    }
  }

  void add_joint(size_t index) {
    const Item& joint = outline_.items[index];
    const auto end = [&](const std::string& key) {
      const std::string& path = (joint[key].is_null() ? joint["nodes/" + key] : joint[key]).text();
      return path.empty() ? std::nullopt : outline_.find(index, path);
    };
    const std::optional<size_t> a = end("node_a");
    const std::optional<size_t> b = end("node_b");
    if (a && b && joint["exclude_nodes_from_collision"].flag(true) &&
        joint["collision/exclude_nodes"].flag(true))
      tree_.joints.emplace_back(*a, *b);
  }

  const Outline& outline_;
  Project& project_;
  scenes::Tree tree_;
  std::vector<bool> is_hidden_;
  std::set<size_t> csg_parents_;
};

scenes::Tree read_tree(const Path& file, Project& project) {
  return TreeReader(*outline_of(file, project), project).read();
}

}  // namespace

// A hand-written file may give position, rotation and scale instead of `transform`.
Transform local_transform(const Item& item) {
  if (!item["transform"].is_null()) return item["transform"].transform();
  const Vec3 position = item["position"].vector(item["translation"].vector(Vec3::Zero()));
  const Vec3 angles = item["rotation"].vector(item["rotation_degrees"].vector(Vec3::Zero()) * radians(1));
  return Eigen::Translation3d(position) * Transform(euler_rotation(angles)) *
         Eigen::Scaling(item["scale"].vector(Vec3::Ones()));
}

std::shared_ptr<const scenes::Tree> tree_of(const Path& file, Project& project) {
  return project.step<scenes::Tree>(file, read_tree, Project::Keep::for_this_project);
}

}  // namespace hullcheck::godot
