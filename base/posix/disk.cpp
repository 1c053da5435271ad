// Paths and folders, on POSIX.
#include <fcntl.h>

#include <cstring>
#include <unordered_map>

#include "base/posix/posix.h"
#include "base/text.h"

namespace hullcheck {

Path path_from(std::string_view text) { return text; }
std::string text_of(const Path& path) { return path.generic_string(); }
std::string native_text_of(const Path& path) { return text_of(path); }

Path absolute_normal(const Path& path) {
  return (path.is_absolute() ? path : os::current_folder() / (path.empty() ? "." : path)).lexically_normal();
}

namespace os {

namespace fs = std::filesystem;

namespace {

using NamesByLowerCase = std::unordered_map<std::string, Path>;

// Each of the thousands of meshes in a folder may refer to a file that is missing from it, so a large folder
// is listed again only once it has changed. The result is valid until the next call.
const NamesByLowerCase& names_in(const Path& folder) {
  constexpr size_t large = 100;  // Entries.
  thread_local std::unordered_map<std::string, std::pair<std::string, NamesByLowerCase>> known;
  auto& [listed_at, names] = known[folder.native()];
  const std::string stamp = stamp_of(folder);
  if (names.size() >= large && listed_at == stamp) return names;
  listed_at = stamp;
  names.clear();
  for (const Path& entry : entries_of(folder))
    names.try_emplace(lower_case(text_of(entry.filename())), entry.filename());
  return names;
}

}  // namespace

FileStatus status_of(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0)
    return {.error = {errno == ENOENT || errno == ENOTDIR ? 0 : errno, std::generic_category()}};
  if (S_ISREG(status.st_mode)) return {FileKind::file, static_cast<uint64_t>(status.st_size)};
  return {S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other};
}

bool is_link(const Path& path) {
  std::error_code error;
  return fs::is_symlink(path, error);
}

bool is_same_file(const Path& a, const Path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

std::string stamp_of(const Path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "absent;";
  const auto [written, changed] = times_of(status);
  const std::array<int64_t, 6> facts{static_cast<int64_t>(status.st_ino),
                                     status.st_size,
                                     written.tv_sec,
                                     written.tv_nsec,
                                     changed.tv_sec,
                                     changed.tv_nsec};
  return {reinterpret_cast<const char*>(facts.data()), sizeof facts};
}

Listing list_folder(const Path& folder) {
  Listing listing;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, listing.error), end; !listing.error && entry != end;
       entry.increment(listing.error))
    listing.entries.push_back({entry->path(), entry->is_directory(ignored), entry->is_symlink(ignored)});
  return listing;
}

Path name_on_disk(const Path& path) {
  if (!path.has_filename() || os::exists(path)) return path.filename();
  const NamesByLowerCase& names = names_in(path.parent_path() / ".");
  const auto found = names.find(lower_case(text_of(path.filename())));
  return found != names.end() ? found->second : path.filename();
}

Path follow_links(const Path& absolute) {
  std::error_code error;
  const Path real = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : real;
}

Path current_folder() { return fs::current_path(); }

void set_current_folder(const Path& folder) {
  if (chdir(folder.c_str()) != 0) fail("cannot enter " + text_of(folder));
}

InputFile::InputFile(const Path& path) : path_(path), handle_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (handle_ < 0) fail("cannot open " + text_of(path));
}

InputFile::~InputFile() { close(handle_); }

size_t InputFile::read(uint64_t offset, std::span<char> bytes) const {
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = pread(handle_, &bytes[done], bytes.size() - done, offset + done);
    if (count < 0 && errno != EINTR) fail("cannot read " + text_of(path_));
    if (count == 0) break;
    done += std::max<ssize_t>(count, 0);
  }
  return done;
}

bool make_folder(const Path& folder) {
  if (mkdir(folder.c_str(), 0777) == 0) return true;
  if (const int cause = errno; !is_folder(folder))
    throw std::system_error(cause, std::generic_category(), "cannot make the folder " + text_of(folder));
  return false;
}

bool remove_file(const Path& path) { return std::remove(path.c_str()) == 0; }

void move_file(const Path& from, const Path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) fail("cannot move " + text_of(from));
}

bool make_link(const Path& link, const Path& target) { return symlink(target.c_str(), link.c_str()) == 0; }

void make_executable(const Path& path) {
  fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

}  // namespace os
}  // namespace hullcheck
