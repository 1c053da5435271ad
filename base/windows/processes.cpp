// This process, its environment and the other programs that it runs, on Windows.
#include <fcntl.h>
#include <io.h>

#include <bit>
#include <sstream>

#include "base/text.h"
#include "base/windows/win32.h"

namespace hullcheck::os {
namespace {

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as numbers.
HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

// The XDG variables apply on Windows too, so that one set-up serves all of a team's machines.
Path user_folder(const char* variable, const char* name) {
  if (const Path chosen = path_from(environment(variable)); chosen.has_root_directory())
    return chosen / "hullcheck";
  const Path local = path_from(environment("LOCALAPPDATA"));
  return (local.empty() ? home_folder() / "AppData/Local" : local) / "hullcheck" / name;
}

HMODULE own_module() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<const wchar_t*>(&own_module), &module);
  return module;
}

Path file_of_module(HMODULE module) {
  return path_from(
      utf8(text_from([&](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(module, buffer, size); })));
}

// Searches only PATH. Windows would first look in the current folder, where an audited project could plant
// its own git.exe.
Path find_program(const Path& name) {
  std::vector<Path> places;
  if (name.has_parent_path()) places.push_back(name);
  std::istringstream folders(replaced(environment("PATH"), "\"", ""));
  for (std::string folder; !name.has_parent_path() && std::getline(folders, folder, ';');) {
    if (path_from(folder).is_absolute()) places.push_back(path_from(folder) / name);
  }
  for (const Path& place : places) {
    for (const char* ending : {".exe", ".com", ".cmd", ".bat"}) {
      Path file = name_ends_with(place, ending) ? place : Path(place).concat(ending);
      if (is_file(file)) return file;
    }
  }
  return {};
}

// Quotes an argument so that the other program's C runtime parses it back unchanged.
std::string quoted_word(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\"") == std::string::npos) return word;
  std::string text = "\"";
  size_t backslashes = 0;  // Only those before a quotation mark are doubled.
  for (const char letter : word) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

// Scripts run through cmd, which would interpret & or % in a file name. But cmd expands a variable only once,
// so each argument is passed in an environment variable, in quotation marks.
std::string script_command(const std::vector<std::string>& words) {
  std::string line = "cmd.exe /d /v:off /s /c \"";
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string variable = fmt::format("HULLCHECK_WORD_{}", i);
    set_environment(variable.c_str(), fmt::format("\"{}\"", replaced(words[i], "\"", "\"\"")).c_str());
    line += fmt::format("{}%{}%", i == 0 ? "" : " ", variable);
  }
  return line + '"';
}

}  // namespace

void prepare_process() {
  // Binary mode gives the same bytes as on other systems. In text mode, each line of CSV would get two
  // carriage returns.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  std::setvbuf(stderr, nullptr, _IONBF, 0);  // Windows would buffer a redirected stderr.
  // is_terminal also turns on colour codes. Call it here, because `--color always` skips the usual call.
  for (std::FILE* stream : {stdout, stderr}) is_terminal(stream);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // A dialog would stall a build machine.
}

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) &&
         SetConsoleMode(handle_of(stream),
                        mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool write_text(std::FILE* stream, std::string_view text) {
  std::fflush(stream);
  if (DWORD mode = 0; !GetConsoleMode(handle_of(stream), &mode)) return write_all(handle_of(stream), text);
  // A console would read bytes in its own code page.
  const std::wstring letters = wide(text);
  DWORD count = 0;
  return letters.empty() || WriteConsoleW(handle_of(stream), letters.data(), letters.size(), &count, nullptr);
}

Path state_folder() { return user_folder("XDG_STATE_HOME", "state"); }
Path cache_folder() { return user_folder("XDG_CACHE_HOME", "cache"); }
Path home_folder() { return path_from(environment("USERPROFILE")); }

size_t usable_cores() {
  DWORD_PTR ours = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
  return std::max(1, std::popcount(ours));
}

// The PE header holds the link time and a checksum of the binary.
const std::string& build_id() {
  static const std::string id = [] {
    const auto* start = reinterpret_cast<const char*>(own_module());
    const auto* header = reinterpret_cast<const IMAGE_NT_HEADERS*>(
        start + reinterpret_cast<const IMAGE_DOS_HEADER*>(start)->e_lfanew);
    return fmt::format("{} {} {}", header->FileHeader.TimeDateStamp, header->OptionalHeader.CheckSum,
                       header->OptionalHeader.SizeOfCode);
  }();
  return id;
}

void* load_function(const Path& library, const char* name) {
  HMODULE loaded = LoadLibraryExW(long_name(library).c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  const FARPROC function = loaded != nullptr ? GetProcAddress(loaded, name) : nullptr;
  if (function == nullptr) fail("cannot load " + text_of(library));
  return reinterpret_cast<void*>(function);
}

Path own_program() { return file_of_module(nullptr); }
Path own_binary() { return file_of_module(own_module()); }

void set_environment(const char* name, const char* value) {
  SetEnvironmentVariableW(wide(name).c_str(), wide(value).c_str());
}

ProgramResult run_program(const std::vector<std::string>& arguments, bool capture, const Path& input) {
  Path program = find_program(path_from(arguments.front()));
  if (program.empty()) return {could_not_start, {}};
  std::vector<std::string> words = arguments;
  words.front() = native_text_of(program);
  std::string line;
  if (name_ends_with(program, ".cmd") || name_ends_with(program, ".bat")) {
    line = script_command(words);
    program = path_from(utf8(text_from(GetSystemDirectoryW))) / "cmd.exe";
  } else {
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + quoted_word(word);
  }

  Handle from_child;
  Handle their_end;
  if (!CreatePipe(&from_child.value, &their_end.value, nullptr, 0)) fail("cannot run " + arguments.front());
  const Handle source = open_existing(input.empty() ? "NUL" : input, GENERIC_READ);
  const Handle child =
      start_program(program, wide(line), source.value, capture ? their_end.value : handle_of(stderr));
  if (!child) return {could_not_start, {}};
  their_end = Handle();

  ProgramResult result;
  while (read_some(from_child.value, result.output)) {
  }
  DWORD code = 0;
  WaitForSingleObject(child.value, INFINITE);
  GetExitCodeProcess(child.value, &code);
  result.code = static_cast<int>(code);
  return result;
}

}  // namespace hullcheck::os
