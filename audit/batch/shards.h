// Joining the JSON reports of a run that was spread over machines.
#pragma once

#include "audit/results/summary.h"
#include "base/json.h"

namespace hullcheck {

// What a shard's JSON report carries for `merge`.
Json shard_json(const Run& run);

// Returns the run that a single machine would have produced. Throws UsageError for missing, repeated or
// mismatched shards.
Run merge_shards(const std::vector<Path>& paths);

}  // namespace hullcheck
