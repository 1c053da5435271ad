#include "fixers/writers/gltf_physics.h"
#include "fixers/writers/node_changes.h"
#include "importers/gltf/read_scene.h"

namespace hullcheck {
namespace gltf {
namespace {

Json material_of(const Json& json, const Json& node) {
  if (!node.contains("mesh")) return {};
  const Json& primitives = member(item(json, "meshes", node["mesh"]), "primitives");
  return primitives.empty() ? Json() : member(primitives[0], "material");
}

void change_node(Patch& patch, const SceneNode& node, const NodeChange& change) {
  const Json old = patch.json["nodes"][node.id];
  if (!change.new_name.empty()) patch.json["nodes"][node.id]["name"] = change.new_name;
  if (!change.changes_mesh()) return;
  if (old.contains("skin") || old.contains("weights") ||
      (old.contains("mesh") && item(patch.json, "meshes", old["mesh"]).contains("weights"))) {
    throw WriteError("the collider is skinned or has morph targets");
  }
  if (change.removes_node()) {
    patch.remove_node(node.id);
    return;
  }
  Mesh mesh;
  if (!change.drops_all) {
    TriangleList kept = every_triangle(*node.mesh);
    std::erase_if(kept, [&](uint32_t triangle) { return change.dropped_triangles.contains(triangle); });
    mesh = submesh(*node.mesh, kept);
  }
  for (const Shape& shape : change.added) append(mesh, in_node_space(shape, node.world));
  const size_t index = patch.set_mesh(member(old, "mesh"), node.name, mesh, material_of(patch.json, old));
  patch.json["nodes"][node.id]["mesh"] = index;
}

void add_node(Patch& patch, const Json& source, const Scene& scene, const NewNode& node) {
  const auto source_node = [&](std::optional<size_t> index) {
    return index ? source["nodes"][scene.nodes[*index].id] : Json::object();
  };
  const std::optional<size_t> frame = node.placed_like ? node.placed_like : node.parent;
  const Mesh mesh = in_node_space(node.shape, frame ? scene.nodes[*frame].world : Transform::Identity());
  Json fresh{{"name", node.name},
             {"mesh", patch.set_mesh({}, node.name, mesh, material_of(source, source_node(node.like)))}};
  for (const char* key : {"matrix", "translation", "rotation", "scale"}) {
    if (source_node(node.placed_like).contains(key)) fresh[key] = source_node(node.placed_like)[key];
  }
  if (source_node(node.like).contains("extras")) fresh["extras"] = source_node(node.like)["extras"];
  patch.add_node(std::move(fresh), node.parent ? std::optional(scene.nodes[*node.parent].id) : std::nullopt,
                 scene.nodes[node.beside].id);
}

}  // namespace
}  // namespace gltf

std::vector<std::string> write_gltf(const WriteJob& job) {
  const gltf::Document document = gltf::parse(job.path, job.files.read(job.path), job.settings.import.limits);
  const Scene scene = gltf::read_scene(document, job.files, job.settings.import.limits);
  gltf::Patch patch(document, job);
  std::vector<std::string> names(job.edits.size());
  Edits by_name;
  for (size_t i = 0; i < job.edits.size(); ++i) {
    const Edit& edit = job.edits[i];
    if (gltf::physics_model(job.asset, edit) != nullptr) {
      names[i] = gltf::write_physics_edit(patch, scene, job.asset, edit);
    } else {
      by_name.push_back(edit);
    }
  }
  gltf::remove_emptied_nodes(patch, document.json);
  const NodeChanges changes = node_changes(scene, job.asset, by_name, job.settings.import);
  for (const std::string& name : changes.names) *std::ranges::find(names, "") = name;
  for (const NewNode& node : changes.added) gltf::add_node(patch, document.json, scene, node);
  for (const auto& [node, change] : changes.changed) gltf::change_node(patch, scene.nodes[node], change);
  patch.finish();
  return names;
}

std::vector<Path> gltf_side_files(const Path& path, SourceFiles& files, const ReadLimits& limits) {
  const gltf::Document document = gltf::parse(path, files.read(path), limits);
  std::set<Path> found;
  for (const char* list : {"buffers", "images"}) {
    for (const Json& holder : member(document.json, list)) {
      try {
        if (const std::optional<Path> file = gltf::side_file(document, holder)) found.insert(*file);
      } catch (const ReadError&) {
        continue;  // An image on the web is no file of ours.
      }
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace hullcheck
