// Paths. As text they are always UTF-8 with forward slashes, and only these functions convert between the
// two.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <vector>

namespace hullcheck {

using Path = std::filesystem::path;

Path path_from(std::string_view text);
std::string text_of(const Path& path);
std::string native_text_of(const Path& path);  // For other programs, which on Windows may need backslashes.

Path absolute_normal(const Path& path);  // Links are not followed.
Path real_path(const Path& path);        // Links are followed, as far as the path exists.
inline Path folder_holding(const Path& file) { return absolute_normal(file).parent_path(); }

// For messages: with links followed, and from the current folder.
Path short_name(const Path& path);

// With each name in the letter case that it has on disk. Windows and macOS open a file by a name
// in any case, so references that were written there often differ from it.
Path spelled_as_on_disk(const Path& path);

// The file that a name within another file means, from that file's folder. It is normal.
Path referred_to(const Path& folder, const Path& name);

// An absolute path in the way that the user reached `example`, which is how reports name files.
Path spelled_like(const Path& example, const Path& absolute);

// Whether `path` is in `folder` or below it, once links are followed.
bool is_within(const Path& path, const Path& folder);

// In any letter case. `ending` is in lower case.
bool name_ends_with(const Path& path, std::string_view ending);

// Sorted. As many as can be listed, which for a missing folder is none.
std::vector<Path> entries_of(const Path& folder);

// At any depth, sorted. Links to folders are not followed.
enum class HiddenNames { listed, left_out };
std::vector<Path> files_below(const Path& folder, HiddenNames hidden = HiddenNames::listed);

// What a path with * or ? in it stands for, in any letter case, sorted. Hidden names match only by their dot.
std::vector<Path> paths_matching(const Path& pattern);

}  // namespace hullcheck

template <>
struct fmt::formatter<hullcheck::Path> : fmt::formatter<fmt::string_view> {
  auto format(const hullcheck::Path& path, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(hullcheck::text_of(path), context);
  }
};
