// Paths. As text they are always UTF-8 with forward slashes. Use only these functions to convert between
// paths and text.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <vector>

namespace hullcheck {

using Path = std::filesystem::path;

// Orders paths by their text. The standard order goes part by part, which is several times slower.
struct ByText {
  bool operator()(const Path& a, const Path& b) const { return a.native() < b.native(); }

  template <class Second>
  bool operator()(const std::pair<Path, Second>& a, const std::pair<Path, Second>& b) const {
    const int order = a.first.native().compare(b.first.native());
    return order != 0 ? order < 0 : a.second < b.second;
  }
};

Path path_from(std::string_view text);
std::string text_of(const Path& path);
std::string native_text_of(const Path& path);  // For other programs, which on Windows may need backslashes.

Path absolute_normal(const Path& path);  // Links are not followed.
Path real_path(const Path& path);        // Links are followed, as far as the path exists.
inline Path folder_holding(const Path& file) { return absolute_normal(file).parent_path(); }

// A path for messages: links are resolved, and it is relative to the current folder.
Path short_name(const Path& path);

// Gives each part of the path the letter case that it has on disk. Windows and macOS ignore case, so
// references that were written there often have the wrong one.
Path spelled_as_on_disk(const Path& path);

// Resolves a reference found in a file, relative to that file's folder. The result is lexically normal.
Path referred_to(const Path& folder, const Path& name);

// Makes `absolute` relative to the current folder if `example` is relative, so that reports name files as the
// user did.
Path spelled_like(const Path& example, const Path& absolute);

// Whether `path` is in `folder` or below it, once links are followed.
bool is_within(const Path& path, const Path& folder);

// Ignores the name's letter case. `ending` must be in lower case.
bool name_ends_with(const Path& path, std::string_view ending);

// The entries that can be listed, sorted. A missing folder has none.
std::vector<Path> entries_of(const Path& folder);

// At any depth, sorted. Links to folders are not followed.
enum class HiddenNames { listed, left_out };
std::vector<Path> files_below(const Path& folder, HiddenNames hidden = HiddenNames::listed);

// Expands * and ?, ignoring letter case, and sorts the result. A hidden name matches only a pattern that
// starts with a dot.
std::vector<Path> paths_matching(const Path& pattern);

}  // namespace hullcheck

template <>
struct fmt::formatter<hullcheck::Path> : fmt::formatter<fmt::string_view> {
  auto format(const hullcheck::Path& path, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(hullcheck::text_of(path), context);
  }
};
