// The one way in which assets reach the disk, for `fix`, `apply`, `undo` and `import` alike.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/files.h"

namespace hullcheck {

struct Replacement {
  Path target;
  std::string bytes;
  // The hash of what must be there now. Without one, whatever is there at the start is replaced.
  std::optional<std::string> expected;
};

// A target is not what it was expected to be.
struct FileChanged : WriteError {
  using WriteError::WriteError;
};

[[noreturn]] void refuse_as_changed(const Path& target, const std::string& remark = "");

struct Transaction {
  std::vector<Replacement> files;  // Each must be valid beside the old content of those after it.
  std::string checkout_command;    // Run on each target that is read-only.
  // Runs under the lock, once every new file is safely on disk and before any takes its place.
  std::function<void()> before_swapping = [] {};
};

// All the files are replaced, or none, and a save by another program is never lost. A kill at any moment
// leaves each file whole. Throws WriteError or std::system_error.
void commit(const Transaction& transaction);

}  // namespace hullcheck
