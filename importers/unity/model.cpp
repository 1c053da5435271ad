#include "importers/unity/model.h"

#include <deque>

#include "base/hash.h"
#include "base/text.h"
#include "importers/fbx/read_scene.h"
#include "importers/scenes/obj.h"
#include "importers/unity/files.h"

namespace hullcheck::unity {
namespace {

// A node of the imported model, in hullcheck's space.
struct ModelNode {
  std::string name;
  std::optional<size_t> parent;
  Vec3 position = Vec3::Zero();
  Mat3 rotation = Mat3::Identity();
  Vec3 scale = Vec3::Ones();
  scenes::MeshRef mesh;
  bool is_skinned = false;
  bool is_bone = false;
};

// A node that has only a scaling pivot keeps its origin.
Vec3 pivot_of(const fbx::NodeSource& node) {
  return node.rotation_pivot.isZero() ? Vec3::Zero() : node.scaling_pivot;
}

// Unity moves each node's origin to its pivot, and bakes the file's unit into vertices and positions. It does
// not bake the axis conversion: only the top nodes are rotated to Y up.
std::vector<ModelNode> fbx_nodes(const Bytes& bytes, const Yaml& options, const ReadLimits& limits) {
  if (options["bakeAxisConversion"].text == "1")
    refuse("it is imported with Bake Axis Conversion, which hullcheck does not support");
  const fbx::Document document = fbx::parse(bytes);
  const fbx::FbxScene read = fbx::read_scene(document, fbx::index_objects(document), limits);
  const double unit = read.root.linear().col(0).norm();
  const double factor =
      number_in(options["globalScale"].text, 1) * (options["useFileScale"].text == "1" ? unit : 1);
  std::map<const Mesh*, std::pair<Transform, scenes::MeshRef>> made;
  std::vector<ModelNode> nodes;
  for (size_t i = 0; i < read.scene.nodes.size(); ++i) {
    const SceneNode& stored = read.scene.nodes[i];
    const fbx::NodeSource& source = read.sources[i];
    const Mat3 axes = stored.parent ? Mat3::Identity() : Mat3(read.root.linear() / unit);
    const Vec3 origin = stored.parent ? pivot_of(read.sources[*stored.parent]) : Vec3::Zero();
    ModelNode node{.name = stored.name,
                   .parent = stored.parent,
                   .position = axes * (source.local * pivot_of(source) - origin) * factor,
                   .scale = source.scale,
                   .is_skinned = source.is_deformed,
                   .is_bone = stored.is_bone};
    if (source.scale.cwiseAbs().minCoeff() > 0)
      node.rotation = axes * source.local.linear() * source.scale.cwiseInverse().asDiagonal();
    if (node.rotation.determinant() < 0) {
      node.rotation.col(0) *= -1;
      node.scale.x() *= -1;
    }
    if (stored.mesh && !stored.mesh->triangles.empty()) {
      const Transform to_node =
          Eigen::Scaling(factor) * Eigen::Translation3d(-pivot_of(source)) * source.geometric;
      auto& [made_for, mesh] = made[stored.mesh.get()];
      if (!mesh || !made_for.isApprox(to_node)) mesh = scenes::share_mesh(transformed(*stored.mesh, to_node));
      made_for = to_node;
      node.mesh = mesh;
    }
    nodes.push_back(std::move(node));
  }
  return nodes;
}

std::vector<ModelNode> obj_nodes(const Bytes& bytes, const Yaml& options, const ReadLimits& limits) {
  const Transform scale(Eigen::Scaling(number_in(options["globalScale"].text, 1)));
  std::vector<ModelNode> nodes;
  for (auto& [name, mesh] : scenes::read_obj_groups(*bytes, limits))
    nodes.push_back({.name = name, .mesh = scenes::share_mesh(transformed(std::move(mesh), scale))});
  return nodes;
}

// An object's id comes from the .meta file's table if its name is listed there. Otherwise the id is a hash.
class ModelIds {
 public:
  explicit ModelIds(const Yaml& importer)
      : hashes_paths_(whole_in(importer["meshes"]["fileIdsGeneration"].text, 1) > 1) {
    constexpr Id per_class = 100'000;
    for (const Yaml& row : importer["fileIDToRecycleName"].children)
      table_[{whole_in(row.key) / per_class, row.text}].push_back(whole_in(row.key));
    for (const Yaml& row : importer["internalIDToNameTable"].children) {
      for (const Yaml& id : row["first"].children)
        table_[{whole_in(id.key), row["second"].text}].push_back(whole_in(id.text));
    }
  }

  Id take(Class type, std::string_view class_name, const std::string& name, const std::string& path) {
    const std::string key = fmt::format("Type:{}->{}", class_name, hashes_paths_ ? path : name);
    const int repeat = repeats_[key]++;
    std::deque<Id>& listed = table_[{static_cast<int64_t>(type), name}];
    if (listed.empty()) return static_cast<Id>(xxh64_of(key + std::to_string(repeat)));
    const Id id = listed.front();
    listed.pop_front();
    return id;
  }

 private:
  bool hashes_paths_;
  std::map<std::pair<int64_t, std::string>, std::deque<Id>> table_;
  std::map<std::string, int> repeats_;
};

// True for names that end in _LOD1, _LOD2 and so on, which Unity's importer makes the distant levels of a LOD
// group.
bool is_a_far_level(std::string_view name) {
  const std::string_view stem = without_trailing(name, "0123456789");
  return stem.ends_with("_LOD") && name.find_first_not_of('0', stem.size()) != std::string_view::npos;
}

class ModelImporter {
 public:
  ModelImporter(Path file, const Yaml& importer)
      : file_(std::move(file)),
        ids_(importer),
        adds_colliders_(importer["meshes"]["addColliders"].text == "1") {}

  Model import(const std::vector<ModelNode>& nodes, bool may_fold) {
    const bool folds = may_fold &&
                       std::ranges::count(nodes, std::optional<size_t>(), &ModelNode::parent) == 1 &&
                       !nodes.front().is_bone;
    const Made root = add(folds ? nodes.front() : ModelNode(), "//RootNode", {0, "//RootNode/root"});
    model_.objects.front().name = text_of(file_.stem());
    std::vector<Made> made;
    for (const ModelNode& node : nodes) {
      const Made& above = node.parent ? made[*node.parent] : root;
      made.push_back(folds && made.empty()
                         ? root
                         : add(node, node.name, {above.transform, above.path + "/" + node.name}));
    }
    return std::move(model_);
  }

 private:
  struct Made {
    Id transform = 0;
    std::string path;
  };

  // `place` holds the parent's transform id and this node's path.
  Made add(const ModelNode& node, const std::string& name, const Made& place) {
    const Id owner = ids_.take(Class::game_object, "GameObject", name, place.path);
    model_.objects.push_back({.id = owner, .key = owner, .name = node.name});
    const auto add_component = [&](Class type, const std::string& class_name) -> Object& {
      const Id id = ids_.take(type, class_name, name, place.path + "/" + class_name);
      return model_.objects.emplace_back(Object{.type = type, .id = id, .key = id, .owner = owner});
    };
    Object& transform = add_component(Class::transform, "Transform");
    transform.father = place.transform;
    transform.position = mirrored(node.position);
    transform.rotation = mirrored_rotation(Eigen::Quaterniond(node.rotation).coeffs());
    transform.scale = node.scale;
    Made made{transform.id, place.path};
    if (!node.mesh) return made;

    const auto [known, is_new] = mesh_ids_.try_emplace(node.mesh.get());
    if (is_new) known->second = ids_.take(Class::mesh, "Mesh", node.name, node.name);
    model_.meshes[known->second] = node.mesh;
    const Reference mesh{known->second, "", file_};
    if (node.is_skinned) {
      add_component(Class::skinned_renderer, "SkinnedMeshRenderer");
      return made;
    }
    add_component(Class::mesh_filter, "MeshFilter").mesh = mesh;
    add_component(Class::mesh_renderer, "MeshRenderer").is_on = !is_a_far_level(node.name);
    if (adds_colliders_) add_component(Class::mesh_collider, "MeshCollider").mesh = mesh;
    return made;
  }

  Path file_;
  ModelIds ids_;
  bool adds_colliders_;
  Model model_;
  std::map<const Mesh*, Id> mesh_ids_;
};

// Parses only the keys that are needed. The rest of a .meta file can be long, and is not always valid YAML.
Yaml import_settings(const Path& model, Project& project) {
  const Bytes text = project.files.read_if_there(meta_file_of(model));
  Yaml importer;
  if (!text) return importer;
  try {
    scenes::check_scene_text(*text);
    for (const char* key : {"fileIDToRecycleName", "internalIDToNameTable", "meshes"}) {
      const size_t start = text->find(fmt::format("\n  {}:", key));
      size_t end = start;
      if (start == std::string::npos) continue;
      do end = text->find('\n', end + 1);
      while (end != std::string::npos && end + 3 < text->size() &&
             std::isalpha(static_cast<unsigned char>((*text)[end + 3])) == 0);
      for (Yaml& part : parse_yaml(*text, {start + 1, std::min(end, text->size())}).children)
        importer.children.push_back(std::move(part));
    }
  } catch (const ReadError& error) {
    refuse("its .meta file cannot be read: {}", error.what());
  }
  return importer;
}

Model read_model(const Path& file, Project& project) {
  const bool is_fbx = name_ends_with(file, ".fbx");
  if (!is_fbx && !name_ends_with(file, ".obj"))
    refuse("hullcheck cannot predict how Unity imports {} files", file.extension());
  const Bytes bytes = read_unity_file(file, project);
  const Yaml importer = import_settings(file, project);
  const Yaml& options = importer["meshes"];
  const std::vector<ModelNode> nodes =
      (is_fbx ? fbx_nodes : obj_nodes)(bytes, options, project.settings_of(file).limits);
  return ModelImporter(file, importer).import(nodes, is_fbx && options["preserveHierarchy"].text != "1");
}

}  // namespace

std::shared_ptr<const Model> open_model(const Path& file, Project& project) {
  return project.step<Model>(file, read_model, Project::Keep::for_the_run);
}

}  // namespace hullcheck::unity
