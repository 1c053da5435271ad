#include "base/text.h"
#include "importers/format.h"

namespace hullcheck {

// One line per format. Each function is defined in its format's folder.
#define HULLCHECK_FORMATS(FORMAT) \
  FORMAT(fbx_format)              \
  FORMAT(gltf_format)             \
  FORMAT(uasset_format)           \
  FORMAT(umap_format)             \
  FORMAT(godot_format)            \
  FORMAT(unity_format)            \
  FORMAT(layout_format)

#define HULLCHECK_DECLARE_FORMAT(name) Format name();
#define HULLCHECK_MAKE_FORMAT(name) name(),
HULLCHECK_FORMATS(HULLCHECK_DECLARE_FORMAT)

const std::vector<Format>& all_formats() {
  static const std::vector<Format> formats{HULLCHECK_FORMATS(HULLCHECK_MAKE_FORMAT)};
  return formats;
}

const Format* format_of(const Path& path) {
  const std::string name = lower_case(text_of(path.filename()));
  for (const Format& format : all_formats()) {
    if (std::ranges::any_of(format.endings, [&](std::string_view ending) { return name.ends_with(ending); }))
      return &format;
  }
  return nullptr;
}

bool is_scene_path(const Path& path) {
  const Format* format = format_of(path);
  return format != nullptr && format->is_scene;
}

bool may_place_others(const Path& path) {
  const Format* format = format_of(path);
  return format != nullptr && (format->is_scene || format->places_others != nullptr);
}

std::set<Path> side_files_of(const Path& path, Project& project) {
  std::set<Path> found;
  for (std::vector<Path> unread{path}; !unread.empty();) {
    const Path next = std::move(unread.back());
    unread.pop_back();
    const Format* format = format_of(next);
    if (format == nullptr || format->references == nullptr) continue;
    try {
      for (const Path& reference : format->references(next, project)) {
        if (found.insert(reference).second && format->is_scene) unread.push_back(reference);
      }
    } catch (const ReadError&) {
      if (next == path) throw;  // A scene is still readable when a file that it places is not.
    }
  }
  return found;
}

std::set<Path> references_on_disk(const Path& path, const std::shared_ptr<Shelf>& shelf) {
  const Format* format = format_of(path);
  if (format == nullptr || format->references == nullptr) return {};
  try {
    Project project([](const Path&) { return ImportSettings(); }, shelf);
    return format->references(path, project);
  } catch (const std::exception&) {
    return {};
  }
}

std::optional<FileId> id_declared_in(const Path& path) {
  for (const Format& format : all_formats()) {
    if (format.id_in == nullptr) continue;
    if (std::optional<FileId> id = format.id_in(path)) return id;
  }
  return std::nullopt;
}

}  // namespace hullcheck
