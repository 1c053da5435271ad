// The .uasset and .umap formats. The reader is chosen by what the package holds.
#include "importers/format.h"

#include "importers/uasset/editor_script.h"
#include "importers/uasset/level.h"
#include "importers/uasset/package_file.h"
#include "importers/uasset/patch.h"
#include "importers/uasset/rewrite.h"
#include "importers/uasset/static_mesh.h"

namespace hullcheck {
namespace uasset {
namespace {

Asset read_asset_package(const Path& path, Project& project) {
  const Package package = open_package(path, project.files, project.settings_of(path).limits);
  if (const Export* mesh = package.main_export("StaticMesh"))
    return read_static_mesh(path, package, *mesh, project);
  if (package.main_export("BlueprintGeneratedClass") != nullptr) return read_blueprint(path, project);
  throw NotAnAsset("the package holds no static mesh");
}

bool holds_a_blueprint(const Path& path, Project& project) {
  return open_package(path, project.files, project.settings_of(path).limits)
             .main_export("BlueprintGeneratedClass") != nullptr;
}

}  // namespace
}  // namespace uasset

Format uasset_format() {
  return {
      .endings = {".uasset"},
      .by_hand =
          "A .uasset is never changed in place. With --out DIR, its fixes go into a script for the editor.",
      .engine = Engine::unreal,
      .decides_use = true,
      .places_others = uasset::holds_a_blueprint,
      .read = uasset::read_asset_package,
      .patch = uasset::patch_package,
      .script = uasset::editor_script,
      .rewrite = uasset::rewrite_package};
}

Format umap_format() {
  return {.endings = {".umap"},
          .is_scene = true,
          .engine = Engine::unreal,
          .decides_use = true,
          .read = uasset::read_level};
}

}  // namespace hullcheck
