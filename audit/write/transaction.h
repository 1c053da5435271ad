// The only code that writes assets to disk. `fix`, `apply`, `undo` and `import` all use it.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/files.h"

namespace hullcheck {

struct Replacement {
  Path target;
  std::string bytes;
  // The hash that the target must have now. If absent, whatever the target holds at the start is replaced.
  std::optional<std::string> expected;
};

// Thrown when a target's content is not what was expected.
struct FileChanged : WriteError {
  using WriteError::WriteError;
};

[[noreturn]] void refuse_as_changed(const Path& target, const std::string& remark = "");

struct Transaction {
  // Replaced in order. Each new file must work with the old versions of the files after it.
  std::vector<Replacement> files;
  std::string checkout_command;  // Run on each target that is read-only.
  // Runs under the lock, once every new file is safely on disk and before any takes its place.
  std::function<void()> before_swapping = [] {};
};

// Replaces all the files or none of them. A save by another program is never lost. If the process is killed,
// no file is left half written. Throws WriteError or std::system_error.
void commit(const Transaction& transaction);

}  // namespace hullcheck
