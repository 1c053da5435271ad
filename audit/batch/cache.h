// Results of earlier runs. An entry is used only if this build made it, with these settings, and every file
// that it read, through references too, has the same content and settings as then. Times play no part.
#pragma once

#include "audit/batch/examine.h"

namespace hullcheck {

class Cache {
 public:
  explicit Cache(const Path& folder);  // With an empty path, nothing is cached.

  // The job's result, encoded. A cache that is damaged or cannot be written only costs time.
  std::string result_of(const Job& job, Workbench& bench) const;

  // Returns the number of entries removed. Touches nothing else in the folder.
  size_t clear() const;

 private:
  Path entries_;
  std::string context_;
};

}  // namespace hullcheck
