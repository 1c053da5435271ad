// A worker: it takes jobs, and answers them from the cache or by examining the file.
#pragma once

#include "audit/batch/cache.h"

namespace hullcheck {

// What is the same for every job of a run.
struct WorkerSetup {
  ConfigChoice config;
  Path cache_folder;  // Empty for no cache.
};

struct Request {
  std::string setup;  // Encoded, so that a worker can see at a glance that it has not changed.
  Job job;
};

// The library uses one directly; the program, through `hullcheck --worker`.
class Examiner {
 public:
  explicit Examiner(const WorkerSetup& setup);
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;

  std::string encoded_result(const Job& job) { return cache_.result_of(job, bench_); }
  size_t memory_limit_mb(const Job& job) {
    return configuration_.for_path(job.input.path).settings->memory_mb;
  }

 private:
  Configuration configuration_;
  Cache cache_;
  Workbench bench_;
};

// The whole life of `hullcheck --worker`.
[[noreturn]] void serve_as_worker();

}  // namespace hullcheck
