// Atomic file writes, and locks against other runs, on Windows.
#include <atomic>
#include <mutex>
#include <random>

#include "base/hash.h"
#include "base/windows/win32.h"

namespace hullcheck::os {
namespace {

Path unused_name_beside(const Path& file) {
  static unsigned serial = 0;
  Path name = file.parent_path() / fmt::format(".hullcheck-{}-{}.tmp", GetCurrentProcessId(), ++serial);
  remove_file(name);  // A killed process with the same ID may have left it.
  return name;
}

// The file's access control list. Empty if the file does not exist, or its drive has no permissions.
std::vector<char> permissions_of(const Path& path) {
  const std::wstring name = long_name(path);
  DWORD size = 0;
  GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> permissions(size);
  if (!GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size)) return {};
  return permissions;
}

// Windows runs Ctrl-C's handlers in a thread of their own, and ends the process when they return.
std::recursive_mutex writing;
std::atomic<bool> is_interrupted = false;
int uninterrupted_depth = 0;

BOOL WINAPI wait_for_the_write(DWORD /*event*/) {
  is_interrupted = true;
  writing.lock();  // Never unlocked, so that no other write starts.
  return FALSE;
}

}  // namespace

bool is_writable(const Path& path) {
  const DWORD attributes = GetFileAttributesW(long_name(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_READONLY) != 0) return false;
  return open_existing(path, FILE_WRITE_ATTRIBUTES) || GetLastError() != ERROR_ACCESS_DENIED;
}

StagedFile::StagedFile(Path target, std::string_view bytes, bool durable)
    : target_(std::move(target)), durable_(durable) {
  constexpr DWORD kept_attributes = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
  const Path temporary = unused_name_beside(target_);
  const DWORD old = GetFileAttributesW(long_name(target_).c_str());
  std::vector<char> permissions = permissions_of(target_);
  SECURITY_ATTRIBUTES security{sizeof security, permissions.empty() ? nullptr : permissions.data(), FALSE};
  Handle file(CreateFileW(long_name(temporary).c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW,
                          old == INVALID_FILE_ATTRIBUTES ? 0 : old & kept_attributes, nullptr));
  if (!file || !write_all(file.value, bytes) || (durable && !FlushFileBuffers(file.value))) {
    const DWORD cause = GetLastError();
    file = Handle();
    remove_file(temporary);
    fail("cannot write " + text_of(target_), cause);
  }
  temporary_ = temporary;
}

void StagedFile::replace_target() {
  if (!patiently([&] { return replace_file(temporary_, target_); }))
    fail("cannot replace " + text_of(target_));
  temporary_.clear();
}

bool StagedFile::create_target() {
  const auto move = [&] {
    return MoveFileExW(long_name(temporary_).c_str(), long_name(target_).c_str(), MOVEFILE_WRITE_THROUGH) !=
           0;
  };
  if (!patiently(move)) {
    if (GetLastError() == ERROR_ALREADY_EXISTS) return false;
    fail("cannot write " + text_of(target_));
  }
  temporary_.clear();
  return true;
}

// Windows cannot swap two files atomically, and ReplaceFile leaves a moment in which the target is missing.
// So the old file first gets a hard link, or a copy on a drive without links. It is then replaced in one
// step.
void StagedFile::exchange() {
  const Path aside = unused_name_beside(target_);
  const std::wstring old_name = long_name(target_);
  const std::wstring aside_name = long_name(aside);
  const auto swap = [&] {
    if (!open_existing(target_, GENERIC_READ | DELETE, 0)) return false;  // Somebody else has it open.
    if (!CreateHardLinkW(aside_name.c_str(), old_name.c_str(), nullptr) &&
        !CopyFileW(old_name.c_str(), aside_name.c_str(), FALSE))
      return false;
    if (replace_file(temporary_, target_)) return true;
    const DWORD cause = GetLastError();
    remove_file(aside);  // The next try needs a fresh link, in case the file is saved meanwhile.
    SetLastError(cause);
    return false;
  };
  if (!patiently(swap)) fail("cannot replace " + text_of(target_));
  temporary_ = aside;
}

bool write_if_a_stream(const Path& path, std::string_view bytes) {
  if (status_of(path).kind != FileKind::other) return false;
  const Handle device = open_existing(path, GENERIC_WRITE);
  if (!device || !write_all(device.value, bytes)) fail("cannot write " + text_of(path));
  return true;
}

// The lock is a mutex that is named after the folder. "Global" lets a service and a user's session share it.
FolderLock::FolderLock(const Path& folder, const std::function<void()>& before_waiting) {
  const std::wstring name = wide(R"(Global\hullcheck-)" + hash_of(text_of(real_path(folder))));
  HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
  handle_ = HandleToLong(mutex);
  if (mutex == nullptr || WaitForSingleObject(mutex, 0) != WAIT_TIMEOUT) return;
  if (before_waiting) before_waiting();
  WaitForSingleObject(mutex, INFINITE);
}

FolderLock::~FolderLock() {
  if (const Handle mutex(LongToHandle(handle_)); mutex) ReleaseMutex(mutex.value);
}

Uninterrupted::Uninterrupted() {
  static std::once_flag registered;
  std::call_once(registered, [] { SetConsoleCtrlHandler(wait_for_the_write, TRUE); });
  writing.lock();
  ++uninterrupted_depth;
}

Uninterrupted::~Uninterrupted() {
  if (--uninterrupted_depth == 0 && is_interrupted) ExitProcess(STATUS_CONTROL_C_EXIT);
  writing.unlock();
}

bool is_open_for_writing(const Path& path) {
  return !open_existing(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE) &&
         GetLastError() == ERROR_SHARING_VIOLATION;
}

std::set<Path> those_open_for_writing(std::set<Path> files) {
  std::erase_if(files, [](const Path& file) { return !is_open_for_writing(file); });
  return files;
}

// Each user has a temporary folder of their own.
ScratchFolder::ScratchFolder() {
  const std::wstring temporary =
      text_from([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); });
  const Path folder = real_path(path_from(utf8(temporary)));
  std::random_device random;
  do path_ = folder / fmt::format("hullcheck-{:08x}", random());
  while (!make_folder(path_));
}

}  // namespace hullcheck::os
