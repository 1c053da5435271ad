// A whole run: from inputs, through the workers, to results in order.
#pragma once

#include "audit/batch/worker.h"
#include "audit/results/baseline.h"
#include "audit/results/summary.h"
#include "audit/write/delivery.h"

namespace hullcheck {

// A job, and the settings by which its result is judged.
struct BatchItem {
  Job job;
  Applied applied;
  std::shared_ptr<Baseline> baseline;  // Null for none.
};

struct BaselineChoice {
  Path file;                   // Use this baseline for every file.
  bool follows_config = true;  // Without `file`, use the baseline that each file's config names.
};

struct Batch {
  std::vector<BatchItem> items;
  // These run first. There is one for each scene, even if another shard audits that scene.
  std::vector<BatchItem> surveys;
  std::vector<WaiverUse> waivers;
  Shard shard;
  std::optional<Coverage> coverage;
  size_t workers = 0;  // If 0, the work is done in this process, with no time or memory limit.
  WorkerSetup setup;
  Destination destination;
  bool leaves_known_faults = false;  // A file gets no fixes if the baseline lists all of its faults.
  PathMemo<Path> real_path_of{real_path};
  std::shared_ptr<Heirs> heirs = std::make_shared<Heirs>();  // Shared by batches that make up one run.
};

// Makes a job like `model` for each input that is not excluded, with that input's settings and waivers.
Batch plan_batch(const Job& model, const std::vector<Input>& inputs, Configuration& configuration);

Coverage coverage_of(const Discovery& found, Configuration& configuration);

// Gives each item its baseline. Throws UsageError for a baseline that cannot be read.
void load_baselines(Batch& batch, const BaselineChoice& choice);

// Keeps every `count`th job, starting with the `index`th (from 1).
void keep_shard(Batch& batch, size_t index, size_t count);

Run run_batch(Task task, Batch batch);

// Runs the jobs as if each were the only one. Nothing is written: each result keeps its outputs.
void run_separately(const Batch& batch, const std::function<void(const BatchItem&, FileResult)>& take);

// Runs one job in a worker. Nothing is written: the result keeps its outputs.
FileResult run_alone(const Job& job, Configuration& configuration);

}  // namespace hullcheck
