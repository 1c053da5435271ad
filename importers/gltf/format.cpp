#include "importers/format.h"

#include "importers/gltf/patch.h"
#include "importers/gltf/read_scene.h"
#include "importers/gltf/rigid_props.h"

namespace hullcheck {
namespace {

Asset read_gltf(const Path& file, Project& project) {
  const ImportSettings settings = project.settings_of(file);
  try {
    const gltf::Document document = gltf::parse(file, read_asset_file(file, project.files), settings.limits);
    Scene scene = gltf::read_scene(document, project.files, settings);
    gltf::mark_rigid_props(scene, settings);
    return bind_scene(scene, settings);
  } catch (const Json::exception& error) {
    refuse("the file is damaged: its JSON is not valid glTF ({})", cause_of(error));
  }
}

PatchedEdits patch_gltf(const Path& file, const Edits& edits, Project& project) {
  try {
    return gltf::patch_file(file, edits, project);
  } catch (const Json::exception& error) {
    refuse_to_write("its JSON is not valid glTF ({})", cause_of(error));
  }
}

std::set<Path> gltf_buffers_and_images(const Path& file, Project& project) {
  const gltf::Document document =
      gltf::parse(file, project.files.read(file), project.settings_of(file).limits);
  std::set<Path> found;
  for (const char* list : {"buffers", "images"}) {
    for (const Json& holder : member(document.json, list)) {
      try {
        if (const std::optional<Path> side_file = gltf::side_file(document, holder)) found.insert(*side_file);
      } catch (const ReadError&) {
        continue;  // A URL is not a side file.
      }
    }
  }
  return found;
}

}  // namespace

Format gltf_format() {
  return {.endings = {".gltf", ".glb"},
          .side_endings = {".bin", ".glbin", ".glbuf"},
          .references = gltf_buffers_and_images,
          .read = read_gltf,
          .patch = patch_gltf};
}

}  // namespace hullcheck
