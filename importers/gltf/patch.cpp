#include "importers/gltf/patch.h"

#include "importers/gltf/node_meshes.h"
#include "importers/gltf/patch_physics.h"
#include "importers/gltf/read_scene.h"
#include "importers/gltf/rigid_props.h"
#include "importers/nodes/names.h"
#include "importers/nodes/node_changes.h"

namespace hullcheck::gltf {
namespace {

Json material_of(const Json& json, const Json& node) {
  if (!node.contains("mesh")) return {};
  const Json& primitives = member(item(json, "meshes", node["mesh"]), "primitives");
  return primitives.empty() ? Json() : member(primitives[0], "material");
}

void change_node(Editor& editor, const Scene& scene, const SceneNode& node, const NodeChange& change) {
  const Json old = editor.json["nodes"][node.id];
  if (!change.new_name.empty()) editor.json["nodes"][node.id]["name"] = change.new_name;
  if (!change.new_mesh_name.empty())
    editor.json["meshes"][old.at("mesh").get<size_t>()]["name"] = change.new_mesh_name;
  if (!change.changes_mesh()) return;
  if (old.contains("skin") || old.contains("weights") ||
      (old.contains("mesh") && item(editor.json, "meshes", old["mesh"]).contains("weights"))) {
    throw WriteError("the collider is skinned or has morph targets");
  }
  if (change.removes_node()) {
    editor.remove_node(node.id);
    // The parent holds the collider's name. If it stayed, it would be read as a collider with no geometry.
    if (node.parent && is_named_by_parent(editor.source(), node.id, scene.nodes[*node.parent].id))
      editor.remove_node(scene.nodes[*node.parent].id);
    return;
  }
  if (!extension(old, gpu_instancing).is_null()) throw WriteError("the collider uses GPU instancing");
  Mesh mesh;
  if (!change.drops_all) {
    TriangleList kept = every_triangle(*node.mesh);
    std::erase_if(kept, [&](uint32_t triangle) { return change.dropped_triangles.contains(triangle); });
    mesh = submesh(*node.mesh, kept);
  }
  for (const Shape& shape : change.added) append(mesh, in_node_space(shape, node.world));
  const size_t index = editor.set_mesh(member(old, "mesh"), node.name, mesh, material_of(editor.json, old));
  editor.json["nodes"][node.id]["mesh"] = index;
}

void add_node(Editor& editor, const Json& source, const Scene& scene, const NewNode& node) {
  const auto source_node = [&](std::optional<size_t> index) {
    return index ? source["nodes"][scene.nodes[*index].id] : Json::object();
  };
  const std::optional<size_t> frame = node.placed_like ? node.placed_like : node.parent;
  const Mesh mesh = in_node_space(node.shape, frame ? scene.nodes[*frame].world : Transform::Identity());
  Json fresh{{"name", node.name},
             {"mesh", editor.set_mesh({}, node.name, mesh, material_of(source, source_node(node.like)))}};
  for (const char* key : {"matrix", "translation", "rotation", "scale"}) {
    if (source_node(node.placed_like).contains(key)) fresh[key] = source_node(node.placed_like)[key];
  }
  if (source_node(node.like).contains("extras")) fresh["extras"] = source_node(node.like)["extras"];
  editor.add_node(std::move(fresh), node.parent ? std::optional(scene.nodes[*node.parent].id) : std::nullopt,
                  scene.nodes[node.beside].id);
}

// The node that the edit changes, if that node's name ends in -rigid.
std::optional<size_t> rigid_by_name(const Scene& scene, const Edit& edit, const ImportSettings& settings) {
  if (!edit.site || address_of(*edit.site).convention != Convention::render_mesh) return std::nullopt;
  const auto node = std::ranges::find(scene.nodes, address_of(*edit.site).node, &SceneNode::id);
  if (collision_tag(*node, settings).value_or(NameTag()).role != Role::dynamic) return std::nullopt;
  return node - scene.nodes.begin();
}

}  // namespace

PatchedEdits patch_file(const Path& file, const Edits& edits, Project& project) {
  const ImportSettings settings = project.settings_of(file);
  const AssetRef asset = project.definition(file);
  const Document document = parse(file, project.files.read(file), settings.limits);
  Scene scene = read_scene(document, project.files, settings);
  const std::set<NodeId> unstated = mark_rigid_props(scene, settings);
  Editor editor(document, project);
  PatchedEdits patched(edits.size());
  Edits by_name;
  std::vector<size_t> places;  // For each edit in `by_name`, its index in `edits`.
  std::set<size_t> made_rigid;
  for (size_t i = 0; i < edits.size(); ++i) {
    if (const std::optional<size_t> rigid = rigid_by_name(scene, edits[i], settings)) {
      const SceneNode& node = scene.nodes[*rigid];
      if (made_rigid.insert(*rigid).second) {
        change_node(editor, scene, node, without_suffixes(scene, *rigid));
        editor.add_node(take_mesh_for_a_child(editor, node.id), node.id, node.id);
        state_rigid_body(editor, node.id);
      }
      patched[i] = add_to_stated_body(editor, scene, edits[i]);
    } else if (const NodeId owner = address_of(edits[i].owner).node;
               !edits[i].site && (unstated.contains(owner) || states_a_body(document.json["nodes"][owner]))) {
      const size_t node = std::ranges::find(scene.nodes, owner, &SceneNode::id) - scene.nodes.begin();
      if (unstated.contains(owner) && made_rigid.insert(node).second) make_rigid_prop(editor, scene, node);
      const std::optional<Address> model = physics_model(*asset, edits[i]);
      patched[i] = model ? PatchedEdit{write_physics_edit(editor, scene, *model, edits[i])}
                         : add_to_stated_body(editor, scene, edits[i]);
    } else if (const std::optional<Address> model = physics_model(*asset, edits[i])) {
      patched[i].name = write_physics_edit(editor, scene, *model, edits[i]);
    } else {
      by_name.push_back(edits[i]);
      places.push_back(i);
    }
  }
  remove_emptied_nodes(editor, document.json);
  const NodeChanges changes = node_changes(scene, *asset, by_name, settings);
  for (size_t i = 0; i < places.size(); ++i) patched[places[i]] = changes.patched[i];
  for (const NewNode& node : changes.added) add_node(editor, document.json, scene, node);
  for (const auto& [node, change] : changes.changed) change_node(editor, scene, scene.nodes[node], change);
  editor.finish();
  return patched;
}

}  // namespace hullcheck::gltf
