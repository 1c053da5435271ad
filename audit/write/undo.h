// Undo records: the old bytes of an in-place write, saved in the user's state folder before anything changes.
#pragma once

#include "audit/write/transaction.h"
#include "base/os.h"

namespace hullcheck {

constexpr int undo_version = 1;

// The user's undo records. While a Journal exists, that user's other in-place writes and undos wait. So each
// run starts from what the previous run left, and the records are in the order of the writes.
class Journal {
 public:
  Journal();

  // Commits the transaction, and adds its files to this run's record. The files are undone together.
  void write(Transaction transaction);

  const Path& record() const { return record_; }  // Empty until something is written.

 private:
  void save(const std::vector<Replacement>& files, const Path& entry) const;

  Path folder_;
  os::FolderLock lock_;
  Path record_;  // Made on first use.
  size_t entries_ = 0;
};

struct UndoOutcome {
  std::vector<Path> restored;
  std::vector<std::string> refusals;
};

// Undoes the last write that was run from `folder` or that changed files under it. A file that has been
// edited since is left alone and reported, and the next call skips it and goes on to older writes. Throws
// UsageError if there is nothing to undo.
UndoOutcome undo(const Path& folder, const std::string& checkout_command);

// Restores the write that made this record, even if there have been others since.
UndoOutcome undo_record(const Path& record, const std::string& checkout_command);

}  // namespace hullcheck
