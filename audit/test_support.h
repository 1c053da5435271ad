// Running the built program as its user would.
#pragma once

#include "base/os.h"
#include "rules/test_support.h"

namespace hullcheck::test {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;

  Json json() const { return parse_json(out); }
};

// The script that runs the Windows program, when that is the one under test.
inline std::string wine_wrapper() { return os::environment("HULLCHECK_UNDER_WINE"); }

// Skips the current test, even when called from a helper function.
[[noreturn]] inline void skip(const char* reason) {
  [&] { GTEST_SKIP() << reason; }();
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, reason});
}

// Skips a test that needs something which Wine cannot provide.
inline void needs_linux(const char* what) {
  if (!wine_wrapper().empty()) skip(what);
}

// A folder to work in, with a home of its own for the cache and the undo records.
struct Workspace : Scratch {
  Scratch home;

  Workspace() {
    if (os::is_windows) skip("It needs a shell, so the Linux tests run it on this program.");
  }

  // `hullcheck` in the command is the built program.
  Outcome shell(const std::string& command) const {
    const Path program = wine_wrapper().empty() ? HULLCHECK_PROGRAM : wine_wrapper();
    const std::string line = fmt::format(
        "cd '{0}' && export HOME='{1}' XDG_CACHE_HOME= XDG_STATE_HOME= NO_COLOR= PATH='{2}':\"$PATH\" && {{ "
        "{3}\n}} >'{1}/out' 2>'{1}/err' </dev/null",
        path.string(), home.path.string(), program.parent_path().string(), command);
    return {os::run_program({"sh", "-c", line}).code, read_file(home.path / "out"),
            read_file(home.path / "err")};
  }

  Outcome run(const std::string& arguments) const { return shell("hullcheck " + arguments); }
  std::string read(const Path& name) const { return read_file(path / name); }

  // What `audit` shows, in order: "room.layout.xml thin-plate, tv.fbx duplicate-collider".
  std::string findings(const std::string& arguments) const {
    std::vector<std::string> found;
    const Json report = run("audit --format json " + arguments).json();
    for (const Json& file : report["files"]) {
      for (const Json& finding : file["findings"])
        found.push_back(text_of(path_from(file["path"].get<std::string>()).filename()) + " " +
                        finding["rule"].get<std::string>());
    }
    return fmt::format("{}", fmt::join(found, ", "));
  }

  void layout(const Path& name, const std::string& places) const {
    write(name, "<layout>\n" + places + "\n</layout>");
  }
  bool can_trace() const { return wine_wrapper().empty() && shell("strace -o /dev/null true").code == 0; }
};

// Put this before a command, followed by strace's flags. Leak detection does not work under strace.
constexpr const char* traced = "ASAN_OPTIONS=detect_leaks=0 strace ";

using testing::HasSubstr;
using testing::Not;

}  // namespace hullcheck::test
