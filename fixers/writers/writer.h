// From edits to bytes. Writers patch the source: whatever is not collision stays as it was.
#pragma once

#include "fixers/edit.h"
#include "importers/import.h"

namespace hullcheck {

// The message says why these edits cannot be written to this file.
struct WriteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct WriteSettings {
  ImportSettings import;
  // A glTF's side file grows only if it is in this folder. Otherwise new data goes into the .gltf itself.
  std::optional<Path> side_file_folder;
};

// Replaces the changed files in `files`, and touches no disk. `asset` is what `files` holds now.
// Returns the name that each edit's collider ends up with. With no edits, the bytes come out the same.
std::vector<std::string> write_edits(const Path& path, SourceFiles& files, const Asset& asset,
                                     const Edits& edits, const WriteSettings& settings);

// The other files that this one refers to, textures too, whether or not they exist.
std::vector<Path> side_files_of(const Path& path, SourceFiles& files, const ReadLimits& limits);

}  // namespace hullcheck
