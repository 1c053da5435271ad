#include "importers/unity/files.h"

#include <charconv>
#include <cstring>

#include "base/disk.h"

namespace hullcheck::unity {
namespace {

// Returns the root folder of a Unity package, which holds its package.json. If that file is missing, the root
// is the parent of the highest folder that has a .meta file or a standard package folder name.
Path top_of_package(const Path& file) {
  Path top = folder_holding(file);
  for (Path folder = top; folder.has_relative_path(); folder = folder.parent_path()) {
    if (os::exists(meta_file_of(folder / "package.json"))) return folder;
    const std::string name = text_of(folder.filename());
    if (os::exists(meta_file_of(folder)) || name == "Runtime" || name == "Samples~")
      top = folder.parent_path();
  }
  return top;
}

}  // namespace

Path meta_file_of(const Path& asset) { return path_from(text_of(asset) + ".meta"); }

std::optional<FileId> guid_declared_in(const Path& file) {
  constexpr size_t near_the_start = 256;  // Bytes.
  constexpr size_t guid_length = 32;
  constexpr std::string_view key = "\nguid: ";
  if (!name_ends_with(file, ".meta")) return std::nullopt;
  const std::string start = SourceFiles().read_start(file, near_the_start);
  const size_t at = start.find(key);
  if (at == std::string::npos) return std::nullopt;
  return FileId{start.substr(at + key.size(), guid_length), Path(file).replace_extension()};
}

bool is_text_asset(const Path& file) {
  constexpr std::array<std::string_view, 4> endings{".prefab", ".unity", ".asset", ".mesh"};
  return std::ranges::any_of(endings, [&](std::string_view ending) { return name_ends_with(file, ending); });
}

UnityProject::UnityProject(const Path& file, Project& project) : project_(project) {
  for (Path folder = folder_holding(file); folder.has_relative_path() && !root_;
       folder = folder.parent_path()) {
    const Path name = folder.filename();
    if (name == "Assets" || (name == "Packages" && os::is_folder(folder.parent_path() / "Assets")))
      root_ = spelled_like(file, folder.parent_path());
    // Ordinary asset folders may have these names too. Unlike the top-level folders, they have a .meta file.
    if (os::exists(meta_file_of(folder))) root_.reset();
  }
  if (root_) {
    folders_ = {(*root_ / "Assets").lexically_normal(), (*root_ / "Packages").lexically_normal()};
    return;
  }
  folders_ = {spelled_like(file, top_of_package(file))};
}

std::optional<Path> UnityProject::file_with_guid(const std::string& guid) {
  const auto [entry, is_new] = known_.try_emplace(guid);
  std::optional<Path>& file = entry->second;
  if (!is_new) return file;
  for (auto folder = folders_.begin(); !file && folder != folders_.end(); ++folder)
    file = project_.file_with_id(*folder, guid);
  if (file) project_.files.read_if_there(meta_file_of(*file));
  return file;
}

Bytes UnityProject::script_with_guid(const std::string& guid) {
  const std::optional<Path> file = guid.empty() ? std::nullopt : file_with_guid(guid);
  return file && name_ends_with(*file, ".cs") ? project_.files.read_if_there(*file) : nullptr;
}

std::optional<Path> UnityProject::physics_settings() const {
  if (!root_) return std::nullopt;
  return (*root_ / "ProjectSettings" / "DynamicsManager.asset").lexically_normal();
}

UnityProject::LayerMatrix UnityProject::layer_matrix() {
  constexpr std::string_view key = "m_LayerCollisionMatrix: ";
  LayerMatrix matrix{};
  matrix.fill(UINT32_MAX);
  const std::optional<Path> settings = physics_settings();
  const Bytes text = settings ? project_.files.read_if_there(*settings) : nullptr;
  const size_t at = text ? text->find(key) : std::string::npos;
  if (!settings || at == std::string::npos) return matrix;
  try {
    const std::string bytes =
        bytes_of_hex(std::string_view(*text).substr(at + key.size(), 2 * sizeof matrix));
    std::memcpy(matrix.data(), bytes.data(), bytes.size());
  } catch (const ReadError& error) {
    refuse("the layer matrix in {} cannot be read: {}", *settings, error.what());
  }
  return matrix;
}

std::string bytes_of_hex(std::string_view hex) {
  std::string bytes(hex.size() / 2, '\0');
  for (size_t i = 0; i < bytes.size(); ++i) {
    uint8_t byte = 0;
    const char* end = hex.data() + 2 * i + 2;
    if (std::from_chars(end - 2, end, byte, 16).ptr != end) refuse("its data is not hexadecimal");
    bytes[i] = static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace hullcheck::unity
