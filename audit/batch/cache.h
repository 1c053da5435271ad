// Results of earlier runs. An entry is used only if the build and the settings are the same, and every file
// that it read, including referenced files, still has the same content and settings. Time stamps are ignored.
#pragma once

#include "audit/batch/examine.h"
#include "base/hash.h"
#include "base/path_memo.h"

namespace hullcheck {

class Cache {
 public:
  explicit Cache(const Path& folder);  // With an empty path, nothing is cached.

  // Returns the job's result, encoded. A damaged or unwritable cache only costs time.
  std::string result_of(const Job& job, Workbench& bench);

  // Returns the number of entries removed. Touches nothing else in the folder.
  size_t clear() const;

 private:
  bool still_holds(const FileResult& result, Workbench& bench);
  std::optional<std::string> load_entry(const Path& entry, Workbench& bench);

  Path entries_;
  std::string context_;
  PathMemo<std::string> hash_of_source_{hash_of_file};  // Each worker reads a shared mesh once in a run.
};

}  // namespace hullcheck
