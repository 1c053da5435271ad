#include "importers/import.h"

#include "importers/fbx/read_scene.h"
#include "importers/gltf/read_scene.h"
#include "importers/layout.h"
#include "importers/text.h"
#include "importers/uasset/static_mesh.h"

namespace hullcheck {
namespace {

Asset import_fbx(const Path& path, SourceFiles& files, const ImportSettings& settings) {
  const fbx::Document document = fbx::parse(read_asset_file(path, files));
  return bind_scene(fbx::read_scene(document, fbx::index_objects(document), settings.limits).scene, settings);
}

Asset import_gltf(const Path& path, SourceFiles& files, const ImportSettings& settings) {
  try {
    const gltf::Document document = gltf::parse(path, read_asset_file(path, files), settings.limits);
    return bind_scene(gltf::read_scene(document, files, settings.limits), settings);
  } catch (const Json::exception& error) {
    refuse("the file is damaged: its JSON is not valid glTF ({})", cause_of(error));
  }
}

struct Format {
  std::string_view ending;
  Asset (*import)(const Path&, SourceFiles&, const ImportSettings&);
};

constexpr std::array formats{
    Format{".fbx", import_fbx},       Format{".gltf", import_gltf},         Format{".glb", import_gltf},
    Format{".uasset", import_uasset}, Format{layout_ending, import_layout},
};

const Format* format_of(const Path& path) {
  const std::string name = lower_case(path.filename().string());
  const auto* found =
      std::ranges::find_if(formats, [&](const Format& format) { return name.ends_with(format.ending); });
  return found == formats.end() ? nullptr : found;
}

}  // namespace

Bytes read_asset_file(const Path& path, SourceFiles& files) {
  try {
    return files.read(path);
  } catch (const ReadError& error) {
    refuse("the file {}", error.what());
  }
}

bool is_asset_path(const Path& path) { return format_of(path) != nullptr; }

Asset import_asset(const Path& path, SourceFiles& files, const ImportSettings& settings) {
  const Format* format = format_of(path);
  if (format == nullptr) refuse("it is not a kind of file that hullcheck reads");
  Asset asset = format->import(path, files, settings);
  for (Body& body : asset.bodies) {
    if (body.role == Role::unknown) body.role = settings.role;
    for (Collider& collider : body.colliders) collider.trigger |= body.role == Role::trigger;
  }
  return asset;
}

}  // namespace hullcheck
