#include "importers/import.h"

#include "importers/text.h"

namespace hullcheck {

// One line a format, with how its files' names end. The function is defined in the format's own file.
#define HULLCHECK_FORMATS(FORMAT)  \
  FORMAT(".fbx", import_fbx)       \
  FORMAT(".gltf", import_gltf)     \
  FORMAT(".glb", import_gltf)      \
  FORMAT(".uasset", import_uasset) \
  FORMAT(".layout.xml", import_layout)

#define HULLCHECK_DECLARE_FORMAT(ending, function) \
  Asset function(const Path& path, SourceFiles& files, const ImportSettings& settings);
#define HULLCHECK_LIST_FORMAT(ending, function) Format{ending, function},
HULLCHECK_FORMATS(HULLCHECK_DECLARE_FORMAT)

namespace {

struct Format {
  std::string_view ending;
  Asset (*import)(const Path&, SourceFiles&, const ImportSettings&);
};

constexpr std::array formats{HULLCHECK_FORMATS(HULLCHECK_LIST_FORMAT)};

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
