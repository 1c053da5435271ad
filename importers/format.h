// The interface of a file format. Each format is read and patched in one folder, and listed in formats.cpp.
#pragma once

#include "importers/project.h"

namespace hullcheck {

// An engine's id for a file. The id stays the same when the file is moved.
struct FileId {
  std::string id;
  Path file;
};

struct Format {
  std::vector<std::string_view> endings;  // File name endings, in lower case.
  // The name endings of side files whose content can change a finding. Textures cannot.
  std::vector<std::string_view> side_endings;
  bool is_scene = false;  // Its files place other assets.
  // For a format that is never changed in place: the instruction that tells the user how to apply its fixes.
  std::string_view by_hand;
  Engine engine = Engine::any;  // Set if only one engine uses the format.

  // The format's scenes state how their meshes are used, which affects how those meshes are judged.
  bool decides_use = false;

  // The files that `file` refers to directly, whether or not they exist. Includes a mesh file's textures.
  std::set<Path> (*references)(const Path& file, Project& project) = nullptr;

  // For a format that refers to files by id. `id_ending` is the name ending of the side files that declare
  // ids. `id_in` returns the id that a file on disk declares, if any.
  std::string_view id_ending;
  std::optional<FileId> (*id_in)(const Path& file) = nullptr;

  // For a format in which only some files are scenes: whether `file` is a scene. Faster than reading the
  // file.
  bool (*places_others)(const Path& file, Project& project) = nullptr;

  // Sets only the handle of each Site; Project sets the file. Gets other assets from `project.definition`.
  // Throws ReadError.
  Asset (*read)(const Path& file, Project& project) = nullptr;

  // Replaces the file's bytes in `project.files`, changing nothing but collision. Throws WriteError. A format
  // with `by_hand` leaves the bytes alone and records the edits as pending.
  PatchedEdits (*patch)(const Path& file, const Edits& edits, Project& project) = nullptr;

  // Two ways to apply pending edits. `script` returns a script that applies them in the editor. `rewrite`
  // returns the file's bytes with the edits applied, and throws WriteError or ReadError.
  std::string (*script)(const std::vector<std::string_view>& pending) = nullptr;
  std::string (*rewrite)(const Path& file, Project& project) = nullptr;
};

const std::vector<Format>& all_formats();

// Matches the file name's ending, in any letter case. Null if hullcheck does not read such files.
const Format* format_of(const Path& path);

inline bool is_asset_path(const Path& path) { return format_of(path) != nullptr; }
bool is_scene_path(const Path& path);
bool may_place_others(const Path& path);

// Whether the findings for a file of this format can depend on other files.
inline bool depends_on_others(const Format& format) {
  return format.is_scene || !format.side_endings.empty();
}

// The files that `path` refers to. References are followed through scenes to any depth. Throws ReadError.
std::set<Path> side_files_of(const Path& path, Project& project);

// The direct references of a file on disk. An unreadable file has none; the audit reports the error.
std::set<Path> references_on_disk(const Path& path, const std::shared_ptr<Shelf>& shelf);

std::optional<FileId> id_declared_in(const Path& path);

}  // namespace hullcheck
