// The spellings of a path on Windows.
#include <algorithm>

#include "base/windows/win32.h"

namespace hullcheck {
namespace {

// MinGW's std::filesystem::path does not support UNC paths, and would turn \\server\share into \server\share.
// So a share is stored as a folder on a drive that cannot exist: @:/server|share.
#ifdef __MINGW32__
constexpr std::wstring_view share_start = L"@:/";
constexpr wchar_t share_separator = L'|';
#else
constexpr std::wstring_view share_start = L"//";
constexpr wchar_t share_separator = L'/';
#endif

// The path with backslashes, as the Windows API expects it.
std::wstring native_name(const Path& path) {
  std::wstring text = path.generic_wstring();
  const size_t separator = text.find(share_separator, share_start.size());
  if (text.starts_with(share_start) && separator != std::wstring::npos) {
    text[separator] = L'/';
    text.replace(0, share_start.size(), L"//");
  }
  std::ranges::replace(text, L'/', L'\\');
  return text;
}

std::wstring full_name(const Path& path) {
  const std::wstring name = native_name(path);
  return os::text_from(
      [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(name.c_str(), size, buffer, nullptr); });
}

}  // namespace

Path path_from(std::string_view text) {
  std::wstring name = os::wide(text);
  std::ranges::replace(name, L'\\', L'/');
  if (name.starts_with(L"//?/UNC/")) name.erase(2, std::wstring_view(L"?/UNC/").size());
  if (name.starts_with(L"//?/") && name.find(L':') == 5) name.erase(0, 4);
  if (const size_t separator = name.find(L'/', 2);
      name.starts_with(L"//") && separator > 2 && separator != std::wstring::npos) {
    name[separator] = share_separator;
    name.replace(0, 2, share_start);
  }
  return name;
}

std::string native_text_of(const Path& path) { return os::utf8(native_name(path)); }

std::string text_of(const Path& path) {
  std::string text = native_text_of(path);
  std::ranges::replace(text, '\\', '/');
  return text;
}

Path absolute_normal(const Path& path) {
  // "\Art" depends on the current drive, and "D:Art" on that drive's current folder. Only Windows knows
  // those.
  if (path.has_root_path() && !path.is_absolute())
    return path_from(os::utf8(full_name(path))).lexically_normal();
  return (path.is_absolute() ? path : os::current_folder() / (path.empty() ? "." : path)).lexically_normal();
}

std::wstring os::long_name(const Path& path) {
  std::wstring name = full_name(path);
  if (name.empty() || name.starts_with(LR"(\\.\)") || name.starts_with(LR"(\\?\)")) return name;
  return name.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + name.substr(1) : LR"(\\?\)" + name;
}

}  // namespace hullcheck
