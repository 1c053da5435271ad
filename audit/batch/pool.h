// Long-lived worker processes. If a worker crashes, hangs or runs out of memory, only its current item fails.
#pragma once

#include <functional>
#include <string>

namespace hullcheck {

struct WorkLimits {
  double seconds = 0;  // Of CPU time, so that a busy machine gives the same results.
  size_t memory_mb = 0;
};

struct WorkOutcome {
  std::string reply;
  std::string failure;  // Why there is no reply.
  bool ran_out_of_time = false;
};

struct Work {
  size_t count = 0;
  std::function<WorkLimits(size_t item)> limits;
  std::function<std::string(size_t item)> request;        // What the worker is sent.
  std::function<void(size_t item, WorkOutcome)> deliver;  // Called in this process, in item order.
  std::function<void(size_t finished)> progress = [](size_t) {};
  std::function<bool(size_t item)> is_large = [](size_t) { return false; };  // It may keep a worker for long.
};

// Workers enforce the memory limit themselves. The pool enforces the time limit.
void run_in_workers(const Work& work, size_t workers);

}  // namespace hullcheck
