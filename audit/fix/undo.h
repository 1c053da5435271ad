// Undo records: the old bytes of an in-place write, saved in the user's state folder before anything changes.
#pragma once

#include "audit/result.h"
#include "importers/source_files.h"

namespace hullcheck {

constexpr int undo_version = 1;

// One run's record.
class UndoRecord {
 public:
  // Saves what is at the outputs' paths now. They are undone together.
  void save(const std::vector<FileOutput>& outputs);

 private:
  Path folder_;  // Made on first use.
  size_t entries_ = 0;
};

struct UndoOutcome {
  std::vector<std::string> restored;
  std::vector<std::string> refusals;
};

// Restores the last write that was run from `folder` or changed files under it. A file edited since is left
// alone, and stays in the record. Throws UsageError if there is no such write.
UndoOutcome undo(const Path& folder, const std::string& checkout_command);

// Empty if the file may be replaced, perhaps after running the command on it; otherwise why not.
std::string make_writable(const Path& path, const std::string& checkout_command);

}  // namespace hullcheck
