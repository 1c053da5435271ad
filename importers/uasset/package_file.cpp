#include "importers/uasset/package_file.h"

#include "importers/uasset/content.h"

namespace hullcheck::uasset {
namespace {

Package read_header(const Path& path, SourceFiles& files, const ReadLimits& limits) {
  constexpr size_t summary_size = 16'384;  // Far more than any list of custom versions.
  const std::string start = files.read_start(path, summary_size);
  // Throws a specific error for an empty file or a Git LFS pointer.
  if (start.empty() || start.starts_with("version ")) read_asset_file(path, files);
  const size_t size = header_size_of(start);
  check_megabytes(size, limits.file_mb, "the size of its header", "file_mb");
  return read_package(size <= start.size() ? start : files.read_start(path, size));
}

// The editor ends every package with the same magic number that starts it.
void check_ending(const Path& path, const SourceFiles& files) {
  const std::string end = files.read_end(path, sizeof package_magic);
  const uint32_t last = end.empty() ? 1 : load_number<uint32_t>(end.data());
  if (last == package_magic) return;
  refuse("the file is truncated or damaged: it ends {} the mark that closes every Unreal package",
         last == 0 ? "in zeros, not in" : "without");
}

}  // namespace

Package open_package(const Path& path, SourceFiles& files, const ReadLimits& limits) {
  Package package = read_header(path, files, limits);
  check_ending(path, files);
  return package;
}

std::string editor_path(const Path& file, const Package& package) {
  const std::optional<Mount> mount = mount_holding(file);
  if (!mount) return package.name.starts_with('/') ? package.name : "";
  return fmt::format(
      "/{}/{}", mount->name,
      absolute_normal(file).replace_extension().lexically_relative(absolute_normal(mount->folder)));
}

}  // namespace hullcheck::uasset
