// A worker: it takes jobs, and answers them from the cache or by examining the file.
#pragma once

#include "audit/batch/cache.h"

namespace hullcheck {

// The settings that all jobs of a run share.
struct WorkerSetup {
  ConfigChoice config;
  Path cache_folder;  // Empty for no cache.
};

struct Request {
  std::string setup;  // An encoded WorkerSetup, so that a worker can cheaply tell whether it has changed.
  Job job;
};

// The library uses an Examiner directly. The program uses one in each `hullcheck --worker` process.
class Examiner {
 public:
  explicit Examiner(const WorkerSetup& setup);
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;

  void limit_time() { bench_.limits_time = true; }
  std::string encoded_result(const Job& job) { return cache_.result_of(job, bench_); }
  size_t memory_limit_mb(const Job& job) { return settings_(job.input.path).settings->memory_mb; }

 private:
  Configuration configuration_;
  PathMemo<Applied> settings_;
  Cache cache_;
  Workbench bench_;
};

// The main loop of `hullcheck --worker`.
[[noreturn]] void serve_as_worker();

}  // namespace hullcheck
