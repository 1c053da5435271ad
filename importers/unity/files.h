// The project that a Unity file is in: its assets by GUID, and its layer matrix.
#pragma once

#include "importers/format.h"

namespace hullcheck::unity {

Path meta_file_of(const Path& asset);
std::optional<FileId> guid_declared_in(const Path& file);
bool is_text_asset(const Path& file);  // True for Unity's own file types, false for a model.

class UnityProject {
 public:
  UnityProject(const Path& file, Project& project);

  // The folders that hold assets. In a package's repository, which has no project, this is the package's
  // root.
  const std::vector<Path>& folders() const { return folders_; }

  std::optional<Path> file_with_guid(const std::string& guid);
  Bytes script_with_guid(const std::string& guid);  // Null unless the project has its C# source.
  std::optional<Path> physics_settings() const;

  // Bit j of word i lets layers i and j collide.
  using LayerMatrix = std::array<uint32_t, 32>;
  LayerMatrix layer_matrix();

 private:
  Project& project_;
  std::optional<Path> root_;
  std::vector<Path> folders_;
  std::map<std::string, std::optional<Path>> known_;
};

// Throws ReadError where the text is not pairs of hexadecimal digits.
std::string bytes_of_hex(std::string_view hex);

}  // namespace hullcheck::unity
