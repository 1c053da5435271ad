// Helpers shared by the Windows sources.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "base/os.h"

namespace hullcheck::os {

std::wstring wide(std::string_view utf8);
std::string utf8(std::wstring_view wide);

// The extended-length form of the path, such as \\?\C:\Art\bed.fbx, which has no limit of 260 characters.
std::wstring long_name(const Path& path);

// The text that `ask(buffer, size)` writes. As is usual on Windows, `ask` returns the size needed if the
// buffer is too small, and 0 on failure.
template <class Ask>
std::wstring text_from(Ask ask) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const DWORD length = ask(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
  }
}

std::error_code last_error();
[[noreturn]] void fail(const std::string& doing, DWORD cause = GetLastError());

struct Handle {
  HANDLE value = nullptr;

  explicit Handle(HANDLE handle = nullptr) : value(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : value(std::exchange(other.value, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(value, other.value);
    return *this;
  }
  ~Handle() {
    const DWORD cause = GetLastError();  // Preserve the last error: the caller may not have read it yet.
    if (value != nullptr) CloseHandle(value);
    SetLastError(cause);
  }
  explicit operator bool() const { return value != nullptr; }
};

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Opens an existing file or folder. With `access` 0, the handle can only query metadata, and blocks no other
// program.
Handle open_existing(const Path& path, DWORD access = 0, DWORD share = share_all);

// Retries `attempt` for up to two seconds while it fails because the file is in use. Editors, virus scanners
// and indexers often hold a file open for a moment.
bool patiently(const std::function<bool()>& attempt);

// Replaces `to` with `from` atomically.
bool replace_file(const Path& from, const Path& to);

bool write_all(HANDLE file, std::string_view bytes);
bool read_some(HANDLE file, std::string& bytes);  // False at the end of the stream.

// Starts a program that shares our standard error. The handle is empty if it could not be started.
Handle start_program(const Path& program, std::wstring command_line, HANDLE input, HANDLE output,
                     HANDLE job = nullptr);

}  // namespace hullcheck::os
