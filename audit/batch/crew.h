// Sends jobs to workers, and turns what comes back into results.
#pragma once

#include "audit/batch/batch.h"
#include "audit/batch/codec.h"
#include "audit/batch/pool.h"

namespace hullcheck {

// Runs jobs in worker processes, or in this process if there are no workers, and delivers the results in
// order.
struct Crew {
  const WorkerSetup& setup;
  size_t workers;
  std::string encoded_setup = encode(setup);
  std::optional<Examiner> examiner{};

  void run(
      std::span<const BatchItem> items, const std::function<void(const BatchItem&, FileResult)>& take,
      const std::function<void(size_t)>& progress = [](size_t) {}) {
    if (workers == 0) {
      Examiner& own = examiner ? *examiner : examiner.emplace(setup);
      for (const BatchItem& item : items) take(item, decode<FileResult>(own.encoded_result(item.job)));
      return;
    }
    const auto limits = [&](size_t i) {
      return WorkLimits{items[i].applied.settings->seconds, items[i].applied.settings->memory_mb};
    };
    const auto request = [&](size_t i) { return encode(Request{encoded_setup, items[i].job}); };
    const auto deliver = [&](size_t i, const WorkOutcome& outcome) {
      take(items[i],
           outcome.failure.empty() ? decode<FileResult>(outcome.reply) : after_failure(items[i], outcome));
    };
    const auto is_large = [&](size_t i) {
      constexpr size_t large = 256 << 10;  // Bytes. A file of this size takes about 10 ms or more.
      return workers > 1 && os::status_of(items[i].job.input.path).size > large;
    };
    run_in_workers({items.size(), limits, request, deliver, progress, is_large}, workers);
  }

  // Fixing can take far longer than auditing, so a file that ran out of time may still get its findings.
  FileResult after_failure(BatchItem item, const WorkOutcome& outcome) {
    if (!outcome.ran_out_of_time || !makes_fixes(item.job.task))
      return unreadable(item.job.input, outcome.failure);
    item.job.task = Task::audit;
    FileResult result = run_one(item);
    if (result.status == Status::audited)
      result.repair = {.remaining = result.findings,
                       .refusal = "no fix was finished, because " + outcome.failure};
    return result;
  }

  FileResult run_one(const BatchItem& item) {
    FileResult only;
    run({&item, 1}, [&](const BatchItem&, FileResult result) { only = std::move(result); });
    return only;
  }
};

}  // namespace hullcheck
