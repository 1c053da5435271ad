#include "base/windows/win32.h"

#include <array>

#include "base/text.h"

namespace hullcheck::os {
namespace {

bool means_held_open(DWORD cause) {
  return cause == ERROR_SHARING_VIOLATION || cause == ERROR_LOCK_VIOLATION || cause == ERROR_USER_MAPPED_FILE;
}

// The standard library's messages are not in UTF-8, and end as whole sentences.
struct WindowsErrors : std::error_category {
  const char* name() const noexcept override { return "Windows"; }

  std::string message(int cause) const override {
    if (means_held_open(cause)) return "another program has it open; close it there, and try again";
    const std::wstring text = text_from([&](wchar_t* buffer, DWORD size) {
      return FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, cause, 0,
                            buffer, size, nullptr);
    });
    return text.empty() ? fmt::format("Windows error {}", cause)
                        : std::string(without_trailing(utf8(text), ". \r\n"));
  }
};

const WindowsErrors windows_errors;

// A duplicate of the handle that a child process will inherit.
Handle inheritable(HANDLE handle) {
  Handle copy;
  DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy.value, 0, TRUE,
                  DUPLICATE_SAME_ACCESS);
  return copy;
}

}  // namespace

std::wstring wide(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), utf8.size(), text.data(), text.size()));
  return text;
}

std::string utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), wide.size(), text.data(), text.size(), nullptr, nullptr));
  return text;
}

std::error_code last_error() { return {static_cast<int>(GetLastError()), windows_errors}; }

void fail(const std::string& doing, DWORD cause) {
  throw std::system_error(static_cast<int>(cause), windows_errors, doing);
}

Handle open_existing(const Path& path, DWORD access, DWORD share) {
  return Handle(CreateFileW(long_name(path).c_str(), access, share, nullptr, OPEN_EXISTING,
                            FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

bool patiently(const std::function<bool()>& attempt) {
  constexpr DWORD longest_pause = 1024;  // In ms. The pauses double, so they add up to twice this.
  for (DWORD pause = 4; !attempt(); pause *= 2) {
    if (!means_held_open(GetLastError()) || pause > longest_pause) return false;
    Sleep(pause);
  }
  return true;
}

bool replace_file(const Path& from, const Path& to) {
  if (MoveFileExW(long_name(from).c_str(), long_name(to).c_str(),
                  MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
    return true;
  // Windows also reports "access denied" for a file that is merely open.
  if (const DWORD cause = GetLastError(); cause == ERROR_ACCESS_DENIED)
    SetLastError(is_file(to) && is_writable(to) ? ERROR_SHARING_VIOLATION : cause);
  return false;
}

bool write_all(HANDLE file, std::string_view bytes) {
  constexpr size_t largest_write = 16 << 20;  // Network shares refuse much more at once.
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (!WriteFile(file, bytes.data(), std::min(bytes.size(), largest_write), &count, nullptr)) return false;
  }
  return true;
}

bool read_some(HANDLE file, std::string& bytes) {
  std::array<char, 1 << 16> block;  // Filled by the read.
  DWORD count = 0;
  const bool is_open = ReadFile(file, block.data(), block.size(), &count, nullptr);
  bytes.append(block.data(), count);
  return is_open;
}

Handle start_program(const Path& program, std::wstring command_line, HANDLE input, HANDLE output,
                     HANDLE job) {
  const std::array streams{inheritable(input), inheritable(output),
                           inheritable(GetStdHandle(STD_ERROR_HANDLE))};
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = streams[0].value,
                     .hStdOutput = streams[1].value,
                     .hStdError = streams[2].value};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(wide(native_text_of(program)).c_str(), command_line.data(), nullptr, nullptr, TRUE,
                      CREATE_SUSPENDED, nullptr, nullptr, &start, &started))
    return Handle();
  if (job != nullptr) AssignProcessToJobObject(job, started.hProcess);
  ResumeThread(Handle(started.hThread).value);
  return Handle(started.hProcess);
}

}  // namespace hullcheck::os
