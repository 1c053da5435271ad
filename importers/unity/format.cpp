// Unity's prefabs and scenes.
#include "importers/format.h"

#include "importers/scenes/assemble.h"
#include "importers/unity/hierarchy.h"
#include "importers/unity/meshes.h"
#include "importers/unity/patch.h"

namespace hullcheck {
namespace unity {
namespace {

Asset read_prefab_or_scene(const Path& file, Project& project) {
  try {
    return scenes::assemble(hierarchy_of(file, project)->tree, project);
  } catch (const OutOfReach& error) {
    scenes::Tree nothing{.file = file, .engine = Engine::unity};
    Asset asset = scenes::assemble(nothing, project);
    asset.notes.push_back(fmt::format("Nothing in it was checked: {}.", error.what()));
    return asset;
  }
}

std::set<Path> collision_references(const Path& file, Project& project) {
  UnityProject unity(file, project);
  std::set<Path> found;
  const auto add = [&](const Reference& reference) {
    const std::optional<Path> used = reference.guid.empty() || is_built_in(reference)
                                         ? std::nullopt
                                         : unity.file_with_guid(reference.guid);
    if (used) found.insert({*used, meta_file_of(*used)});
  };
  try {
    const DocumentRef document = open_document(file, project);
    for (const Object& object : document->objects) add(object.mesh);
    for (const PrefabInstance& instance : document->instances) {
      add({.guid = instance.source});
      for (const Modification& change : instance.modifications) {
        if (change.path == "m_Mesh") add(change.reference);
      }
    }
  } catch (const OutOfReach&) {
    return found;  // The error is reported when the file itself is read.
  }
  if (const std::optional<Path> settings = unity.physics_settings()) found.insert(*settings);
  return found;
}

}  // namespace
}  // namespace unity

Format unity_format() {
  return {.endings = {".prefab", ".unity"},
          .side_endings = {".meta", ".asset", ".mesh", ".obj"},
          .is_scene = true,
          .engine = Engine::unity,
          .references = unity::collision_references,
          .id_ending = ".meta",
          .id_in = unity::guid_declared_in,
          .read = unity::read_prefab_or_scene,
          .patch = unity::patch_file};
}

}  // namespace hullcheck
