// Godot's scenes and mesh libraries, as text or binary.
#include "importers/format.h"

#include "importers/godot/grid_map.h"
#include "importers/godot/patch.h"
#include "importers/godot/read_tree.h"
#include "importers/scenes/assemble.h"

namespace hullcheck {
namespace godot {
namespace {

// Most resources are materials and the like, which are not parsed at all.
std::string type_of_file(const Path& file, Project& project) {
  if (name_ends_with(file, ".tscn") || name_ends_with(file, ".escn")) return "PackedScene";
  const Bytes bytes = read_asset_file(file, project.files);
  if (is_binary_resource(*bytes)) return type_of_binary(*bytes, project.settings_of(file).limits);
  if (name_ends_with(file, ".tres")) return first_attribute(*bytes, "type");
  // Other programs use these endings too.
  if (name_ends_with(file, ".res") || !project_root(file))
    throw NotAnAsset("it is not one of Godot's resources");
  refuse("the file is damaged: it lacks the header of a Godot binary resource");
}

Asset read_scene_or_library(const Path& file, Project& project) {
  const std::string type = type_of_file(file, project);
  if (type == "MeshLibrary") return read_library(file, project);
  if (type != "PackedScene") throw NotAnAsset("the resource is not a scene or a mesh library");
  return scenes::assemble(*tree_of(file, project), project);
}

std::set<Path> collision_references(const Path& file, Project& project) {
  std::set<Path> found;
  const std::string kind = type_of_file(file, project);
  if (kind != "PackedScene" && kind != "MeshLibrary") return found;
  const DocumentRef document = open_document(file, project);
  if (document->root) found.insert((*document->root / "project.godot").lexically_normal());
  for (const auto& [id, place] : document->external) {
    const std::string_view type = short_class(document->sections[place].attribute("type"));
    if (type != "PackedScene" && type != "MeshLibrary" && !type.ends_with("Mesh") && !type.ends_with("Shape"))
      continue;
    const Path used = *found.insert(file_of(*document, document->sections[place], project)).first;
    if (is_model_path(used)) found.insert(import_file_of(used));
  }
  return found;
}

}  // namespace
}  // namespace godot

Format godot_format() {
  return {.endings = {".tscn", ".escn", ".scn", ".tres", ".res", ".meshlib"},
          .side_endings = {".import", ".godot", ".mesh", ".shape", ".obj", ".gd", ".cs"},
          .is_scene = true,
          .engine = Engine::godot,
          .references = godot::collision_references,
          .id_ending = ".import",
          .id_in = godot::uid_declared_in,
          .read = godot::read_scene_or_library,
          .patch = godot::patch_scene};
}

}  // namespace hullcheck
