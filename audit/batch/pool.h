// Long-lived worker processes. Work that crashes, hangs or runs out of memory costs its own item, and no
// other.
#pragma once

#include <functional>
#include <string>

namespace hullcheck {

struct WorkLimits {
  double seconds = 0;
  size_t memory_mb = 0;
};

struct WorkOutcome {
  std::string reply;
  std::string failure;  // Why there is no reply.
};

struct Work {
  size_t count = 0;
  std::function<WorkLimits(size_t item)> limits;
  std::function<std::string(size_t item)> request;        // What the worker is sent.
  std::function<void(size_t item, WorkOutcome)> deliver;  // Here, in the order of the items.
  std::function<void(size_t finished)> progress = [](size_t) {};
};

// Workers keep to the memory limit themselves; the pool keeps them to the time limit.
void run_in_workers(const Work& work, size_t workers);

}  // namespace hullcheck
