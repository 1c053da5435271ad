#include "importers/format.h"

#include "importers/fbx/patch.h"
#include "importers/fbx/read_scene.h"
#include "importers/nodes/usage.h"

namespace hullcheck {
namespace {

Asset read_fbx(const Path& file, Project& project) {
  const ImportSettings settings = project.settings_of(file);
  const fbx::Document document = fbx::parse(read_asset_file(file, project.files));
  Scene scene = fbx::read_scene(document, fbx::index_objects(document), settings.limits).scene;
  if (settings.engine == Engine::enfusion) apply_editor_presets(scene, file, project.files);
  return bind_scene(scene, settings);
}

std::set<Path> fbx_textures(const Path& file, Project& project) {
  const fbx::Document document = fbx::parse(project.files.read(file));
  std::set<Path> textures;
  for (const auto& [id, object] : fbx::index_objects(document)) {
    const fbx::Record* name = object.record->find("RelativeFilename");
    std::string text = name != nullptr ? fbx::text_at(fbx::values_of(document, *name), 0) : "";
    std::ranges::replace(text, '\\', '/');
    // Skip network paths: looking one up would send the user's credentials to that machine.
    if (!text.empty() && !text.starts_with("//"))
      textures.insert(referred_to(file.parent_path(), path_from(text)));
  }
  return textures;
}

}  // namespace

Format fbx_format() {
  return {.endings = {".fbx"}, .references = fbx_textures, .read = read_fbx, .patch = fbx::patch_file};
}

}  // namespace hullcheck
