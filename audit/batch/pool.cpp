#include "audit/batch/pool.h"

#include <fmt/format.h>

#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <thread>

#include "base/os.h"

namespace hullcheck {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t deepest_queue = 64;  // Enough cached results to take a few tens of milliseconds.

struct Slot {
  std::unique_ptr<os::Worker> worker;
  std::deque<size_t> items;  // Sent and not yet answered. The worker is busy with the first.
  Clock::time_point started;
  double cpu_at_start = 0;  // s
  bool has_a_large_item = false;

  void restart_clocks() {
    started = Clock::now();
    cpu_at_start = worker->cpu_seconds();
  }

  // Which limit the current item has passed; empty if none.
  std::string why_overdue(double limit) const {
    // A worker that waits for a dead network share uses no CPU time, so the wall clock has a limit too.
    const double longest_wait = 10 * limit + 10;  // s
    const double waited = std::chrono::duration<double>(Clock::now() - started).count();
    if (waited > limit && worker->cpu_seconds() - cpu_at_start > limit)
      return fmt::format(
          "it needs more than the limit of {:g} s of CPU time for one file; raise limits.seconds", limit);
    if (waited <= longest_wait) return {};
    return fmt::format(
        "there was no result after {:g} s, so the disk or the machine may be stalled; try again, or raise "
        "limits.seconds",
        longest_wait);
  }
};

struct Pool {
  const Work& work;
  std::vector<Slot> slots;
  std::map<size_t, WorkOutcome> waiting{};  // Outcomes that wait for earlier items to be delivered.
  size_t next = 0;
  size_t delivered = 0;
  std::optional<bool> is_next_large{};

  void start(Slot& slot) {
    slot.worker = std::make_unique<os::Worker>();
    for (const size_t item : slot.items) slot.worker->send(work.request(item));
    slot.restart_clocks();
  }

  // Items are queued ahead, so that no worker idles between small files. The queues shrink near the end,
  // where an item could be stuck behind a large file.
  void feed(Slot& slot) {
    // Limits how many results can wait behind one slow item.
    const size_t most_ahead = 8 * deepest_queue * slots.size();
    const size_t depth = std::clamp<size_t>((work.count - next) / (8 * slots.size()), 1, deepest_queue);
    while (next < work.count && next < delivered + most_ahead && slot.items.size() < depth) {
      // A folder's levels come one after another, and must not all be queued for one worker.
      if (!is_next_large) is_next_large = work.is_large(next);
      if (!slot.items.empty() && (*is_next_large || slot.has_a_large_item)) return;
      slot.has_a_large_item = std::exchange(is_next_large, std::nullopt).value_or(false);
      if (!slot.worker) start(slot);
      if (slot.items.empty()) slot.restart_clocks();
      slot.items.push_back(next);
      slot.worker->send(work.request(next++));
    }
  }

  void finish(Slot& slot, WorkOutcome outcome) {
    waiting[slot.items.front()] = std::move(outcome);
    slot.items.pop_front();
    slot.restart_clocks();
  }

  void collect(Slot& slot) {
    if (slot.items.empty()) return;
    const bool alive = slot.worker->receive([&](std::string reply) { finish(slot, {std::move(reply)}); });
    if (slot.items.empty()) {
      if (!alive) slot.worker.reset();
      return;
    }
    const WorkLimits limits = work.limits(slot.items.front());
    const std::string overdue = alive ? slot.why_overdue(limits.seconds) : "";
    if (alive && overdue.empty()) return;
    const os::Worker::End end = slot.worker->stop();
    finish(slot, {.failure =
                      alive ? overdue
                      : end.out_of_memory
                          ? fmt::format(
                                "it needs more than the limit of {} MB of memory (setting: limits.memory_mb)",
                                limits.memory_mb)
                          : fmt::format("the process reading it crashed ({})", end.cause),
                  .ran_out_of_time = alive});
    slot.worker.reset();
    if (!slot.items.empty()) start(slot);
  }

  void run() {
    while (delivered < work.count) {
      std::vector<const os::Worker*> busy;
      for (Slot& slot : slots) {
        feed(slot);
        if (!slot.items.empty()) busy.push_back(slot.worker.get());
      }
      // While every queue is well filled, sleep 1 ms to batch the replies. Waking for each one slows small
      // files.
      const auto is_stocked = [](const Slot& slot) { return slot.items.size() > deepest_queue / 8; };
      if (std::ranges::all_of(slots, is_stocked)) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      os::Worker::wait_for_any(busy, std::chrono::milliseconds(50));
      for (Slot& slot : slots) collect(slot);
      while (auto ready = waiting.extract(delivered)) work.deliver(delivered++, std::move(ready.mapped()));
      work.progress(delivered + waiting.size());
    }
  }
};

}  // namespace

void run_in_workers(const Work& work, size_t workers) { Pool{work, std::vector<Slot>(workers)}.run(); }

}  // namespace hullcheck
