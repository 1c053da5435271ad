#include "base/windows/desktop.h"

#include "base/os.h"
#include "base/windows/win32.h"
// These headers need windows.h first.
#include <conio.h>
#include <shellapi.h>

namespace hullcheck::os {
namespace {

bool open_with_the_shell(const std::wstring& name) {
  // Load shell32 on demand: linking it would load most of the desktop's libraries into every run and worker.
  const Path shell = path_from(utf8(text_from(GetSystemDirectoryW))) / "shell32.dll";
  const auto open = reinterpret_cast<decltype(&ShellExecuteExW)>(load_function(shell, "ShellExecuteExW"));
  SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                            .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                            .lpFile = name.c_str(),
                            .nShow = SW_SHOWNORMAL};
  return open(&request);
}

}  // namespace

bool open_for_the_user(const Path& file) {
  return open_with_the_shell(wide(native_text_of(absolute_normal(file))));
}

bool open_in_browser(const std::string& address) { return open_with_the_shell(wide(address)); }

void keep_the_window_open() {
  DWORD process = 0;
  DWORD mode = 0;
  const bool has_a_reader = GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) && is_terminal(stderr);
  if (!has_a_reader || GetConsoleProcessList(&process, 1) != 1) return;
  write_text(stderr, "\nPress any key to close this window.\n");
  _getwch();
}

}  // namespace hullcheck::os
