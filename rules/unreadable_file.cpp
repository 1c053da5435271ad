#include "rules/rule.h"

namespace hullcheck {

// It has no check: there is no asset to look at. It is in the catalogue so that it can be explained.
Rule unreadable_file_rule() {
  return {
      .name = "unreadable-file",
      .severity = Severity::error,
      .summary = "A file that could not be audited",
      .harm =
          "Its collision is unknown, so it never counts as clean. With no other failure, the exit code is 3.",
      .reports =
          "Why the file could not be read: a Git LFS pointer, a missing side file, a truncated or damaged "
          "file, FBX 6, a required glTF extension that hullcheck lacks, or a file past a limit.",
      .silent_on = "Files that are not assets, which are skipped.",
      .remedy = "Fetch, restore or export the file again, as the cause says.",
  };
}

}  // namespace hullcheck
