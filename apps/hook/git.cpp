#include "apps/hook/git.h"

#include <sstream>

#include "base/errors.h"
#include "base/os.h"
#include "base/text.h"

namespace hullcheck {

std::string Repository::ask(std::vector<std::string> arguments, const Path& input) const {
  const std::string command = fmt::format("git {}", fmt::join(arguments, " "));
  arguments.insert(arguments.begin(), {"git", "-C", text_of(top)});
  os::ProgramResult result = os::run_program(arguments, true, input);
  if (result.code != 0) reject("`{}` failed with exit code {}", command, result.code);
  return std::move(result.output);
}

std::vector<std::string> Repository::list(std::vector<std::string> arguments) const {
  std::istringstream stream(ask(std::move(arguments)));
  std::vector<std::string> items;
  for (std::string item; std::getline(stream, item, '\0');) items.push_back(item);
  return items;
}

Path Repository::own_file(const std::string& name) const {
  return (top / path_from(without_trailing(ask({"rev-parse", "--git-path", name}), "\r\n")))
      .lexically_normal();
}

Repository current_repository() {
  const os::ProgramResult result = os::run_program({"git", "rev-parse", "--show-toplevel"}, true);
  if (result.code == os::could_not_start) reject("git is not installed, or is not on PATH");
  if (result.code != 0) reject("run this in a git working copy");
  return {path_from(without_trailing(result.output, "\r\n"))};
}

}  // namespace hullcheck
