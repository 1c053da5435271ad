#include "importers/godot/model.h"

#include "importers/godot/model_nodes.h"
#include "importers/nodes/node_uses.h"
#include "importers/scenes/obj.h"

namespace hullcheck::godot {
namespace {

using scenes::Form;

ImportOptions options_for(const Path& model, const std::optional<Path>& root, Project& project) {
  ImportOptions options;
  options.is_godot_3 = is_for_godot_3(root, project).value_or(false);
  const Bytes text = project.files.read_if_there(import_file_of(model));
  try {
    for (Section& section :
         text ? parse_text(text, project.settings_of(model).limits).sections : std::vector<Section>()) {
      if (section.tag == "params") options.params = std::move(section);
    }
  } catch (const ReadError& error) {
    refuse("its .import file cannot be read: {}", error.what());
  }
  return options;
}

// Builds the sections that the imported scene would have if it were saved as text.
class SceneImporter {
 public:
  SceneImporter(Document& document, const ImportOptions& options, ModelNodes model,
                const ImportSettings& settings)
      : document_(document),
        options_(options),
        model_(std::move(model)),
        uses_(node_uses(model_.scene, settings)) {
    const double scale = options["nodes/root_scale"].number(1);
    if (options["nodes/apply_root_scale"].flag(!options.is_godot_3)) applied_scale_ = scale;
    document.from_definition = Transform(Eigen::Scaling(scale));
    root_scale_ = scale / applied_scale_;
    if (!options["nodes/use_name_suffixes"].flag(true) ||
        !options["nodes/use_node_type_suffixes"].flag(true)) {
      uses_.assign(uses_.size(), {});
      document.from_definition.reset();
    }
  }

  void add_all() {
    if (!model_.starts_with_root) add_root("Node3D", Transform::Identity());
    const Made top = model_.has_root_node ? Made{add_node(".", "RootNode", "Node3D"), "PATH:RootNode/"}
                                          : Made{".", "PATH:"};
    for (size_t i = 0; i < model_.nodes.size(); ++i) {
      const std::optional<size_t> parent = model_.scene.nodes[i].parent;
      const Made above = parent ? made_[*parent] : top;
      made_.push_back(above.path.empty() ? Made() : add(i, above));
    }
  }

 private:
  struct Made {
    std::string path;  // Empty for a node that is left out.
    std::string key;   // The prefix of its children's keys in the .import file.
    bool is_in_a_body = false;
  };

  void set(const std::string& key, Value value) {
    document_.sections.back().properties[key].value = std::move(value);
  }

  std::string add_root(const std::string& own_type, const Transform& local) {
    const std::string& type = options_["nodes/root_type"].text();
    document_.add("node",
                  {{"name", text_of(document_.file.stem())}, {"type", type.empty() ? own_type : type}});
    set("transform", {numbers_of(local * Eigen::Scaling(root_scale_))});
    return ".";
  }

  std::string add_node(const std::string& parent, const std::string& name, const std::string& type,
                       const Transform& local = Transform::Identity()) {
    std::string own = name;
    for (int copy = 2; !paths_.insert(fmt::format("{}/{}", parent, own)).second; ++copy)
      own = name + std::to_string(copy);
    document_.add("node", {{"name", own}, {"type", type}, {"parent", parent}});
    set("transform", {numbers_of(local)});
    return parent + "/" + own;
  }

  Value add_resource(const char* type, const Form& form, const std::string& name_in_model = "") {
    const std::string id = std::to_string(document_.sections.size());
    document_.add("sub_resource", {{"id", id}, {"type", type}, {"name_in_model", name_in_model}}).form = form;
    return {Link{false, id}};
  }

  // An empty `form` means that the shape cannot be predicted. The node is then added as disabled.
  void add_shape(const std::string& body, const std::optional<Form>& form, const std::string& name_in_model,
                 const Transform& local = Transform::Identity()) {
    const Value shape = form ? add_resource("ImportedShape", *form, name_in_model) : Value();
    add_node(body, options_.is_godot_3 ? "shape0" : "CollisionShape3D", "CollisionShape3D", local);
    form ? set("shape", shape) : set("disabled", {1.0});
  }

  scenes::MeshRef mesh_in_node(size_t index) {
    const scenes::MeshRef& stored = model_.scene.nodes[index].mesh;
    const Transform to_node = Eigen::Scaling(applied_scale_) * model_.nodes[index].mesh_to_node;
    if (!stored || to_node.matrix().isIdentity(0)) return stored;
    auto& [known_for, mesh] = moved_[stored.get()];
    if (!mesh || known_for.matrix() != to_node.matrix())
      mesh = scenes::share_mesh(transformed(*stored, to_node));
    known_for = to_node;
    return mesh;
  }

  // Adds the shape that Generate > Physics in the import dialog would make.
  void add_generated_shape(const std::string& body, const Value& chosen, const scenes::MeshRef& mesh,
                           bool moves) {
    enum Type { decomposed, hull, triangles, box, sphere, cylinder, capsule, automatic };
    int64_t type = chosen["physics/shape_type"].whole(automatic);
    if (type == automatic) type = moves ? decomposed : triangles;
    const double radius = chosen["primitive/radius"].number(1) * applied_scale_;
    const double height = chosen["primitive/height"].number(1) * applied_scale_;
    std::optional<Form> form;
    if (type == hull || type == triangles)
      form = {.kind = type == hull ? ShapeKind::hull : ShapeKind::mesh, .mesh = mesh};
    if (type == box) form = {.size = chosen["primitive/size"].vector(Vec3::Constant(2)) * applied_scale_};
    if (type == sphere) form = {.kind = ShapeKind::sphere, .radius = radius};
    if (type == cylinder) form = {.kind = ShapeKind::cylinder, .radius = radius, .length = height};
    if (type == capsule)
      form = {.kind = ShapeKind::capsule,
              .radius = std::min(radius, height / 2),
              .length = std::max(height - 2 * radius, 0.0)};
    if (!form)
      document_.gaps.add("Godot's importer decomposes these models into convex hulls, which were not checked",
                         text_of(document_.file.filename()));
    const Vec3 angles = chosen["primitive/rotation"].vector(Vec3::Zero()) * radians(1);
    const Transform local =
        Eigen::Translation3d(chosen["primitive/position"].vector(Vec3::Zero()) * applied_scale_) *
        Transform(euler_rotation(angles));
    add_shape(body, form, "", type >= box ? local : Transform::Identity());
    document_.from_definition.reset();
  }

  // Returns the class of the imported node. If the node is a body, Godot moves its mesh to a separate node at
  // the same position.
  std::string class_of(size_t index, const Value& chosen, bool is_in_a_body) const {
    const SceneNode& node = model_.scene.nodes[index];
    const std::optional<NameTag>& tag = uses_[index].tag;
    const int64_t generated = chosen["generate/physics"].flag() ? chosen["physics/body_type"].whole() : 0;
    const bool only_detects = !node.physics.colliders.empty() && node.physics.colliders.front().trigger;
    if (node.physics.role == Role::dynamic || (tag && tag->role == Role::dynamic) || generated == 1)
      return "RigidBody3D";
    if (node.physics.role == Role::trigger || only_detects || generated == 2) return "Area3D";
    if (node.physics.role || uses_[index].is_hidden_collider() ||
        (!node.physics.colliders.empty() && !is_in_a_body))
      return "StaticBody3D";
    return node.mesh ? "MeshInstance3D" : "Node3D";
  }

  Made add(size_t index, const Made& above) {
    const SceneNode& node = model_.scene.nodes[index];
    const ModelNode& imported = model_.nodes[index];
    const std::optional<NameTag>& tag = uses_[index].tag;
    const std::string name = tag && !tag->owner.empty() && tag->owner != node.name
                                 ? options_.valid_name(tag->owner)
                                 : imported.name;
    const Value& chosen = options_["_subresources"]["nodes"][above.key + name];
    const bool is_root = index == 0 && model_.starts_with_root;
    if (!is_root && (imported.is_left_out || uses_[index].dropped || chosen["import/skip_import"].flag()))
      return {};

    const scenes::MeshRef mesh = mesh_in_node(index);
    const std::string type = class_of(index, chosen, above.is_in_a_body);
    const bool is_body = type != "MeshInstance3D" && type != "Node3D";
    const Value art = mesh && uses_[index].is_drawn() && type != "Area3D"
                          ? add_resource("ArrayMesh", {.kind = ShapeKind::mesh, .mesh = mesh})
                          : Value();
    Transform local = imported.local;
    local.translation() *= applied_scale_;
    const std::string path = is_root ? add_root(type, local) : add_node(above.path, name, type, local);
    set("mesh", art);
    if (imported.is_skinned) set("skin", {1.0});

    if (mesh && (tag || chosen["generate/physics"].flag())) {
      const std::string body =
          is_body ? path
                  : add_node(path, options_.is_godot_3 ? "static_collision" : "StaticBody3D", "StaticBody3D");
      set("collision_layer", chosen["physics/layer"]);
      set("collision_mask", chosen["physics/mask"]);
      tag ? add_shape(body,
                      Form{.kind = tag->kind == ShapeKind::mesh ? tag->kind : ShapeKind::hull, .mesh = mesh},
                      node.name)
          : add_generated_shape(body, chosen, mesh, type == "RigidBody3D");
    }
    for (const PhysicsCollider& stated : node.physics.colliders) {
      const scenes::Fitted fitted = scenes::fitted_to(
          transformed(stated.shape, Transform(Eigen::Scaling(applied_scale_))), Transform::Identity());
      add_shape(path, fitted.form, node.name, fitted.offset);
    }
    return {path, is_root ? above.key : above.key + name + "/", above.is_in_a_body || is_body};
  }

  Document& document_;
  const ImportOptions& options_;
  ModelNodes model_;
  std::vector<NodeUse> uses_;
  // The part of the root scale that is baked into vertices and positions. The rest stays on the root node.
  double applied_scale_ = 1;
  double root_scale_ = 1;
  std::vector<Made> made_;
  std::set<std::string> paths_;
  std::map<const Mesh*, std::pair<Transform, scenes::MeshRef>> moved_;
};

// Godot imports an OBJ file as a mesh, unless its .import file asks for a scene. Both are built here, so that
// a scene can refer to either.
void import_obj(Document& document, const ImportOptions& options, const ImportSettings& settings,
                Project& project) {
  Mesh mesh;
  for (const auto& [name, group] :
       scenes::read_obj_groups(*read_asset_file(document.file, project.files), settings.limits))
    append(mesh, group);
  const Transform change = Eigen::Translation3d(options["offset_mesh"].vector(Vec3::Zero())) *
                           Eigen::Scaling(options["scale_mesh"].vector(Vec3::Ones()));
  const scenes::MeshRef shared = scenes::share_mesh(transformed(std::move(mesh), change));
  document.add("resource", {{"type", "ArrayMesh"}}).form = {.kind = ShapeKind::mesh, .mesh = shared};
  ModelNodes model;
  model.scene.nodes.push_back({.mesh = shared});
  model.nodes.push_back({text_of(document.file.stem())});
  SceneImporter(document, options, std::move(model), settings).add_all();
  document.from_definition.reset();
}

}  // namespace

Document import_model(const Path& file, Project& project) {
  Document document;
  document.file = file;
  document.encoding = Encoding::model;
  const ImportOptions options = options_for(file, project_root(file), project);
  ImportSettings settings = project.settings_of(file);
  settings.engine = Engine::godot;
  if (!options["import_script/path"].text().empty() || !options["nodes/custom_script"].text().empty())
    document.gaps.add("These models have an import script, and what it does was not checked",
                      text_of(file.filename()));
  if (name_ends_with(file, ".obj")) {
    import_obj(document, options, settings, project);
  } else if (name_ends_with(file, ".glb") || name_ends_with(file, ".gltf")) {
    SceneImporter(document, options, gltf_nodes(file, options, settings, project), settings).add_all();
  } else if (name_ends_with(file, ".fbx")) {
    SceneImporter(document, options, fbx_nodes(file, options, settings, project), settings).add_all();
  } else {
    refuse("hullcheck does not read {} files", file.extension());
  }
  return document;
}

}  // namespace hullcheck::godot
