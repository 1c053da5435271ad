#include "apps/cli/arguments.h"

#include <algorithm>
#include <iostream>
#include <sstream>

#include "base/os.h"
#include "base/text.h"

namespace hullcheck {
namespace {

// Git puts a name that has unusual bytes in double quotes, with C's escapes.
std::string without_git_quotes(const std::string& line) {
  if (line.size() < 3 || !line.starts_with('"') || !line.ends_with('"')) return line;
  constexpr std::string_view letters = "abtnvfr";  // The escapes for the bytes 7 to 13.
  std::string name;
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    if (line[i] != '\\') {
      name += line[i];
    } else if (is_digit(line[++i])) {
      name += static_cast<char>(std::strtol(line.substr(i, 3).c_str(), nullptr, 8));
      i += 2;
    } else {
      const size_t letter = letters.find(line[i]);
      name += letter == std::string_view::npos ? line[i] : static_cast<char>('\a' + letter);
    }
  }
  return name;
}

}  // namespace

Path typed_path(std::string_view text) {
  if (!os::is_windows) return path_from(text);
  // Windows passes "C:\My Art\" as C:\My Art". No file name there can hold a quotation mark, so it was a
  // slash.
  return spelled_as_on_disk(path_from(text.ends_with('"') ? replaced(std::string(text), "\"", "/") : text));
}

std::vector<Path> typed_paths(std::string_view text) {
  const Path path = typed_path(text);
  const bool is_pattern = text.find_first_of("*?") != std::string_view::npos && !os::exists(path);
  const std::vector<Path> matches = is_pattern ? paths_matching(path) : std::vector<Path>();
  return matches.empty() ? std::vector{path} : matches;
}

std::vector<Path> listed_on_standard_input() {
  const std::string text = plain_utf8(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  const char end = text.find('\0') == std::string::npos ? '\n' : '\0';
  std::vector<Path> paths;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line, end);) {
    if (end == '\n') line = without_trailing(line, "\r");
    if (end == '\n' && !os::exists(path_from(line))) line = without_git_quotes(line);
    if (!os::exists(path_from(line))) std::ranges::replace(line, '\\', '/');
    if (!line.empty()) paths.push_back(typed_path(line));
  }
  return paths;
}

}  // namespace hullcheck
