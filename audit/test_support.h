// Running the built program as its user would.
#pragma once

#include <sys/wait.h>

#include "rules/test_support.h"

namespace hullcheck::test {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;

  Json json() const { return parse_json(out); }
};

// A folder to work in, with a home of its own for the cache and the undo records.
struct Workspace : Scratch {
  Scratch home;

  // `hullcheck` in the command is the built program.
  Outcome shell(const std::string& command) const {
    const std::string line = fmt::format(
        "cd '{0}' && export HOME='{1}' XDG_CACHE_HOME= XDG_STATE_HOME= NO_COLOR= PATH='{2}':\"$PATH\" && {{ "
        "{3}\n}} >'{1}/out' 2>'{1}/err' </dev/null",
        path.string(), home.path.string(), Path(HULLCHECK_PROGRAM).parent_path().string(), command);
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read_file(home.path / "out"), read_file(home.path / "err")};
  }

  Outcome run(const std::string& arguments) const { return shell("hullcheck " + arguments); }
  std::string read(const Path& name) const { return read_file(path / name); }
};

using testing::HasSubstr;
using testing::Not;

}  // namespace hullcheck::test
