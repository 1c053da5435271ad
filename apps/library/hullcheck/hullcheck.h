// hullcheck as a library. This is its only public header, and a program written against it keeps compiling
// in later releases. Structs may gain members at their ends.
//
// The work is done in the caller's process, so `limits.seconds` and `limits.memory_mb` do not apply, and
// nothing is cached. Make one call at a time.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#if defined(_WIN32) && defined(HULLCHECK_BUILDING_LIBRARY)
#define HULLCHECK_API __declspec(dllexport)
#elif defined(_WIN32)
#define HULLCHECK_API __declspec(dllimport)
#elif defined(__GNUC__)
#define HULLCHECK_API __attribute__((visibility("default")))
#else
#define HULLCHECK_API
#endif

namespace hullcheck::api {

using Paths = std::vector<std::filesystem::path>;  // Files, or folders to search.

struct Options {
  std::filesystem::path config;                 // Empty for each file's nearest hullcheck.toml.
  bool isolated = false;                        // Use no hullcheck.toml.
  std::map<std::string, std::string> settings;  // As for --set: {"fail_on", "warning"}.
};

struct Finding {
  std::string rule;
  std::string severity;  // "error", "warning" or "note".
  std::string body;
  std::vector<std::string> colliders;
  std::string message;
  std::map<std::string, double> measured;  // In SI units.
};

struct File {
  std::filesystem::path path;
  std::string status;  // "audited", "unreadable" or "skipped".
  // After `fix`, the findings that remain. For an unreadable file, one finding that gives the cause.
  std::vector<Finding> findings;
  bool written = false;
};

struct Report {
  // 0 if clean; 1 for findings or a failed scenario; 3 if a file could not be audited or written.
  int exit_code = 0;
  std::vector<File> files;
  std::string json;  // The full report, including fixes and scenarios, as `--format json` prints it.
};

// A bad file is reported in the result. A missing path, or a bad config or setting, throws
// std::runtime_error.
HULLCHECK_API Report audit(const Paths& paths, const Options& options = {});
HULLCHECK_API Report simulate(const Paths& paths, const Options& options = {});

// Writes the changed files under `out`, as `fix --out` does. With an empty path, it writes nothing.
HULLCHECK_API Report fix(const Paths& paths, const std::filesystem::path& out, const Options& options = {});

HULLCHECK_API std::string version();

}  // namespace hullcheck::api
