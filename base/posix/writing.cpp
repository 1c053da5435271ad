// Atomic file writes, and locks against other runs, on POSIX.
#include <fcntl.h>
#include <sys/file.h>

#include <csignal>
#include <optional>

#include "base/posix/posix.h"

namespace hullcheck::os {
namespace {

// The file descriptor that the path refers to, if it is /dev/stdout, /dev/fd/3 or the like, or a link to one.
std::optional<int> own_stream_named(Path path) {
  constexpr int most_links = 16;
  std::error_code error;
  for (int link = 0; link < most_links && is_link(path); ++link) {
    if (is_same_file(path.parent_path(), "/dev/fd")) return std::stoi(path.filename());
    path = path.parent_path() / read_symlink(path, error);
  }
  return std::nullopt;
}

int uninterrupted_depth = 0;

void hold_signals(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  sigprocmask(how, &signals, nullptr);
}

// Renames must reach the disk in order, or a power cut could pair a new file with an old side file.
void flush_folder_of(const Path& file) {
  fsync(Descriptor(open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC)).number);
}

}  // namespace

bool is_writable(const Path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0 &&
         access(path.c_str(), W_OK) == 0;
}

StagedFile::StagedFile(Path target, std::string_view bytes, bool durable)
    : target_(std::move(target)), durable_(durable) {
  static unsigned serial = 0;
  const Path temporary = target_.parent_path() /
                         (".hullcheck-" + std::to_string(getpid()) + "-" + std::to_string(++serial) + ".tmp");
  unlink(temporary.c_str());  // A killed process with the same ID may have left it.
  const Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.number < 0) fail("cannot write " + text_of(target_));
  struct stat old {};
  if (stat(target_.c_str(), &old) == 0) {
    // Only root can set the owner. Other users keep at least the file's group, if they are allowed to.
    if (fchown(file.number, old.st_uid, old.st_gid) != 0) std::ignore = fchown(file.number, -1, old.st_gid);
    fchmod(file.number, old.st_mode & 07777);
  }
  if (!write_all(file.number, bytes) || (durable && fsync(file.number) != 0)) {
    const int cause = errno;
    unlink(temporary.c_str());
    errno = cause;
    fail("cannot write " + text_of(target_));
  }
  temporary_ = temporary;
}

void StagedFile::replace_target() {
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail("cannot replace " + text_of(target_));
  temporary_.clear();
  if (durable_) flush_folder_of(target_);
}

bool StagedFile::create_target() {
  // Unlike a rename, a hard link never overwrites an existing file.
  if (link(temporary_.c_str(), target_.c_str()) != 0) {
    if (errno == EEXIST || access(target_.c_str(), F_OK) == 0) return false;
    replace_target();  // The file system has no hard links.
  }
  if (durable_) flush_folder_of(target_);
  return true;
}

void StagedFile::exchange() {
  if (!exchange_names(temporary_, target_)) {
    if (errno != EINVAL && errno != ENOSYS && errno != ENOTSUP) fail("cannot replace " + text_of(target_));
    // Network shares cannot swap two files atomically. There the old file first gets a hard link or, failing
    // that, is renamed.
    const Path aside = Path(temporary_).replace_extension(".old");
    const bool is_linked = link(target_.c_str(), aside.c_str()) == 0;
    if (!is_linked && rename(target_.c_str(), aside.c_str()) != 0) fail("cannot replace " + text_of(target_));
    if (rename(temporary_.c_str(), target_.c_str()) != 0) {
      const int cause = errno;
      is_linked ? unlink(aside.c_str()) : rename(aside.c_str(), target_.c_str());
      errno = cause;
      fail("cannot replace " + text_of(target_));
    }
    if (rename(aside.c_str(), temporary_.c_str()) != 0) temporary_ = aside;
  }
  if (durable_) flush_folder_of(target_);
}

bool write_if_a_stream(const Path& path, std::string_view bytes) {
  if (const std::optional<int> stream = own_stream_named(path)) {
    std::fflush(nullptr);
    if (!write_all(*stream, bytes)) fail("cannot write " + text_of(path));
    return true;
  }
  if (!os::exists(path) || is_file(path)) return false;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (file.number < 0 || !write_all(file.number, bytes)) fail("cannot write " + text_of(path));
  return true;
}

FolderLock::FolderLock(const Path& folder, const std::function<void()>& before_waiting)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (flock(handle_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  if (before_waiting) before_waiting();
  while (flock(handle_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(handle_);
}

Uninterrupted::Uninterrupted() {
  std::signal(SIGXFSZ, SIG_IGN);
  if (uninterrupted_depth++ == 0) hold_signals(SIG_BLOCK);
}

Uninterrupted::~Uninterrupted() {
  if (--uninterrupted_depth == 0) hold_signals(SIG_UNBLOCK);
}

ScratchFolder::ScratchFolder() {
  std::string name = real_path(std::filesystem::temp_directory_path()) / "hullcheck-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail("cannot make " + name);
  path_ = name;
}

}  // namespace hullcheck::os
