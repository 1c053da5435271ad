// What a format is. Each lives in one folder, which both reads and patches it, and is listed in formats.cpp.
#pragma once

#include "importers/project.h"

namespace hullcheck {

// An engine's own id for a file, which outlasts a move.
struct FileId {
  std::string id;
  Path file;
};

struct Format {
  std::vector<std::string_view> endings;  // Of its files' names, in lower case.
  // Of the side files whose content can change a finding. A texture cannot.
  std::vector<std::string_view> side_endings;
  bool is_scene = false;  // It places other assets.
  // For a format that is never changed in place: how its fixes are made instead.
  std::string_view by_hand;
  Engine engine = Engine::any;  // Where only one engine has such files.

  bool decides_use = false;  // Its scenes say how their meshes are used, and so how those are judged.

  // The files that this one needs directly, whether or not they exist. For a mesh file, its textures too.
  std::set<Path> (*references)(const Path& file, Project& project) = nullptr;

  // For a format that refers to files by id: the ending of the side files that declare ids, and the id that
  // any file on disk declares, if it does.
  std::string_view id_ending;
  std::optional<FileId> (*id_in)(const Path& file) = nullptr;

  // For a format of which only some files are scenes: whether this one is. It is quicker than reading it.
  bool (*places_others)(const Path& file, Project& project) = nullptr;

  // Sites need only their handles. Other assets come from `project.definition`. Throws ReadError.
  Asset (*read)(const Path& file, Project& project) = nullptr;

  // Replaces bytes in `project.files`, leaving all that is not collision as it was. Throws WriteError.
  // With `by_hand`, it leaves the bytes alone and notes the edits as pending.
  PatchedEdits (*patch)(const Path& file, const Edits& edits, Project& project) = nullptr;

  // These two carry out pending edits: a script that makes them in the editor, and a file's bytes with them
  // made. The second throws WriteError or ReadError.
  std::string (*script)(const std::vector<std::string_view>& pending) = nullptr;
  std::string (*rewrite)(const Path& file, Project& project) = nullptr;
};

const std::vector<Format>& all_formats();

// By how the name ends, in any letter case. Null if we do not read such files.
const Format* format_of(const Path& path);

inline bool is_asset_path(const Path& path) { return format_of(path) != nullptr; }
bool is_scene_path(const Path& path);
bool may_place_others(const Path& path);

// Whether a change to another file can change what is found in such files.
inline bool depends_on_others(const Format& format) {
  return format.is_scene || !format.side_endings.empty();
}

// The file's references, and those of the assets among them, at any depth. Throws ReadError.
std::set<Path> side_files_of(const Path& path, Project& project);

// Its direct references, from disk. One that cannot be read has none; auditing it says why.
std::set<Path> references_on_disk(const Path& path, const std::shared_ptr<Shelf>& shelf);

std::optional<FileId> id_declared_in(const Path& path);

}  // namespace hullcheck
