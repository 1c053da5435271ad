// Files and folders, on Windows.
#include <array>

#include "base/windows/win32.h"

namespace hullcheck::os {
namespace {

bool means_missing(DWORD cause) {
  return cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND || cause == ERROR_INVALID_NAME ||
         cause == ERROR_BAD_PATHNAME || cause == ERROR_DIRECTORY || cause == ERROR_BAD_NET_NAME;
}

// Calls `take` on each entry that the pattern matches. False if they could not be listed.
bool find_entries(const std::wstring& pattern, const std::function<void(const WIN32_FIND_DATAW&)>& take) {
  WIN32_FIND_DATAW entry{};
  HANDLE search =
      FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr, 0);
  if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND;
  const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
  do take(entry);
  while (FindNextFileW(search, &entry));
  return GetLastError() == ERROR_NO_MORE_FILES;
}

// A file that OneDrive keeps in the cloud is a reparse point too, but is not a link.
bool is_link_entry(const WIN32_FIND_DATAW& entry) {
  return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         (entry.dwReserved0 == 0 || IsReparseTagNameSurrogate(entry.dwReserved0) != 0);
}

// Whether the path ends in a literal name, so that a search for it matches no other file.
bool is_plain_name(const Path& path) {
  const Path name = path.filename();
  return !name.empty() && name != "." && name != ".." &&
         name.native().find_first_of(L"*?<>\"|") == std::wstring::npos;
}

// The file's volume serial number and file index. Zeros if they are unavailable.
std::array<DWORD, 3> identity_of(const Handle& file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  GetFileInformationByHandle(file.value, &facts);
  return {facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
}

}  // namespace

FileStatus status_of(const Path& path) {
  const std::wstring name = long_name(path);
  if (name.empty()) return {};
  if (name.starts_with(LR"(\\.\)")) return {FileKind::other};  // NUL, CON and pipes.
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  if (!GetFileAttributesExW(name.c_str(), GetFileExInfoStandard, &facts))
    return means_missing(GetLastError()) ? FileStatus() : FileStatus{.error = last_error()};
  LARGE_INTEGER size{.QuadPart = static_cast<LONGLONG>(facts.nFileSizeHigh) << 32 | facts.nFileSizeLow};
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    const Handle target = open_existing(path);
    if (!target) return {};
    GetFileSizeEx(target.value, &size);
  }
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return {FileKind::folder};
  return {FileKind::file, static_cast<uint64_t>(size.QuadPart)};
}

bool is_link(const Path& path) {
  const std::wstring name = long_name(path);
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return false;
  bool found = false;
  find_entries(name, [&](const WIN32_FIND_DATAW& entry) { found = is_link_entry(entry); });
  return found;
}

bool is_same_file(const Path& a, const Path& b) {
  const Handle first = open_existing(a);
  const Handle second = open_existing(b);
  if (!first || !second) return false;
  // Some network drives give every file the index 0.
  const std::array<DWORD, 3> identity = identity_of(first);
  return identity[1] == 0 && identity[2] == 0 ? real_path(a) == real_path(b)
                                              : identity == identity_of(second);
}

std::string stamp_of(const Path& path) {
  const Handle file = open_existing(path);
  if (!file) return "absent;";
  FILE_BASIC_INFO times{};
  LARGE_INTEGER size{};
  GetFileInformationByHandleEx(file.value, FileBasicInfo, &times, sizeof times);
  GetFileSizeEx(file.value, &size);
  const std::array<int64_t, 4> facts{identity_of(file)[2], size.QuadPart, times.LastWriteTime.QuadPart,
                                     times.ChangeTime.QuadPart};
  return {reinterpret_cast<const char*>(facts.data()), sizeof facts};
}

Listing list_folder(const Path& folder) {
  Listing listing;
  const auto add = [&](const WIN32_FIND_DATAW& entry) {
    if (const std::wstring_view name = entry.cFileName; name != L"." && name != L"..")
      listing.entries.push_back(
          {folder / name, (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0, is_link_entry(entry)});
  };
  if (!folder.empty() && !find_entries(long_name(folder / "*"), add)) listing.error = last_error();
  return listing;
}

Path name_on_disk(const Path& path) {
  const Path given = path.filename();
  Path found;
  // A case-sensitive folder may have several matches. Prefer the exact one.
  const auto choose = [&](const WIN32_FIND_DATAW& entry) {
    if (found != given) found = entry.cFileName;
  };
  if (is_plain_name(path)) find_entries(long_name(path), choose);
  return found.empty() ? given : found;
}

Path follow_links(const Path& absolute) {
  Path normal = absolute.lexically_normal();
  if (!normal.has_relative_path()) return normal;
  if (!normal.has_filename()) return follow_links(normal.parent_path());
  const Handle file = open_existing(normal);
  const std::wstring name = text_from([&](wchar_t* buffer, DWORD size) {
    return file ? GetFinalPathNameByHandleW(file.value, buffer, size, VOLUME_NAME_DOS) : 0;
  });
  return name.empty() ? follow_links(normal.parent_path()) / name_on_disk(normal) : path_from(utf8(name));
}

// Windows keeps the current folder as the user typed it, so "c:\art" may stand for C:\Art.
Path current_folder() {
  thread_local std::wstring typed;
  thread_local Path spelled;
  const std::wstring now =
      text_from([](wchar_t* buffer, DWORD size) { return GetCurrentDirectoryW(size, buffer); });
  if (std::exchange(typed, now) != now) spelled = spelled_as_on_disk(path_from(utf8(now)));
  return spelled;
}

void set_current_folder(const Path& folder) {
  if (!SetCurrentDirectoryW(wide(native_text_of(folder)).c_str())) fail("cannot enter " + text_of(folder));
}

InputFile::InputFile(const Path& path) : path_(path) {
  Handle file;
  if (!patiently([&] { return static_cast<bool>(file = open_existing(path, GENERIC_READ)); }))
    fail("cannot open " + text_of(path));
  handle_ = HandleToLong(std::exchange(file.value, nullptr));
}

InputFile::~InputFile() { CloseHandle(LongToHandle(handle_)); }

size_t InputFile::read(uint64_t offset, std::span<char> bytes) const {
  constexpr size_t largest_read = 16 << 20;  // Network shares refuse much more at once.
  size_t done = 0;
  for (DWORD count = 1; done < bytes.size() && count > 0; done += count) {
    OVERLAPPED place{};
    place.Offset = offset + done;
    place.OffsetHigh = (offset + done) >> 32U;
    const auto read_more = [&] {
      const DWORD size = std::min(bytes.size() - done, largest_read);
      return ReadFile(LongToHandle(handle_), &bytes[done], size, &count, &place) ||
             GetLastError() == ERROR_HANDLE_EOF;
    };
    if (!patiently(read_more)) fail("cannot read " + text_of(path_));
  }
  return done;
}

bool make_folder(const Path& folder) {
  if (CreateDirectoryW(long_name(folder).c_str(), nullptr)) return true;
  if (const DWORD cause = GetLastError(); !is_folder(folder))
    fail("cannot make the folder " + text_of(folder), cause);
  return false;
}

bool remove_file(const Path& path) {
  const std::wstring name = long_name(path);
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return false;
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL);
  const auto remove = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? RemoveDirectoryW : DeleteFileW;
  return patiently([&] { return remove(name.c_str()) != 0; });
}

void move_file(const Path& from, const Path& to) {
  if (!patiently([&] { return replace_file(from, to); })) fail("cannot move " + text_of(from));
}

// Symbolic links need a privilege that few users have, and Git's own tools do not expect them.
bool make_link(const Path& /*link*/, const Path& /*target*/) { return false; }

// Git for Windows runs any hook that starts with "#!".
void make_executable(const Path& /*path*/) {}

}  // namespace hullcheck::os
