// What the files for Windows share.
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

// The path in the form that frees it from the limit of 260 characters, such as \\?\C:\Art\bed.fbx.
std::wstring long_name(const Path& path);

// The text that `ask(buffer, size)` gives. As is Windows' custom, it returns the size that it needs if the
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
    const DWORD cause = GetLastError();  // The caller may not have asked for it yet.
    if (value != nullptr) CloseHandle(value);
    SetLastError(cause);
  }
  explicit operator bool() const { return value != nullptr; }
};

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// A file or a folder that exists. With no access, it can only be asked about, and disturbs nobody.
Handle open_existing(const Path& path, DWORD access = 0, DWORD share = share_all);

// Editors, virus scanners and indexers hold files open, mostly for a moment. This repeats `attempt` for up to
// two seconds while that is why it fails.
bool patiently(const std::function<bool()>& attempt);

// Puts a file in the place of another in one step.
bool replace_file(const Path& from, const Path& to);

bool write_all(HANDLE file, std::string_view bytes);
bool read_some(HANDLE file, std::string& bytes);  // False at the end of the stream.

// Its standard error is ours. Empty if it could not be started.
Handle start_program(const Path& program, std::wstring command_line, HANDLE input, HANDLE output,
                     HANDLE job = nullptr);

}  // namespace hullcheck::os
