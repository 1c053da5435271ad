// A whole run: from inputs, through the workers, to results in order.
#pragma once

#include "audit/config/baseline.h"
#include "audit/config/configuration.h"
#include "audit/fix/commit.h"
#include "audit/summary.h"

namespace hullcheck {

struct Batch {
  std::vector<Job> jobs;
  std::vector<WaiverUse> waivers;
  Shard shard;
  size_t workers = 1;  // 0 to work in this process, with no limits.
  Path cache_folder;   // Empty for no cache.
  Destination destination;
  std::optional<Baseline> baseline;
};

// A job like `model` for each input that is not excluded, with its own settings and waivers.
Batch plan_batch(const Job& model, const std::vector<Input>& inputs, Configuration& configuration);

// Keeps every `count`th job, starting with the `index`th (from 1).
void keep_shard(Batch& batch, size_t index, size_t count);

Run run_batch(Task task, const Batch& batch);

// One job, in a worker. Nothing is written: the result keeps its outputs.
FileResult run_alone(const Job& job);

}  // namespace hullcheck
