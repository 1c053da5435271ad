// How ready a run's assets are to ship, for a producer's summary.
#pragma once

#include "audit/results/summary.h"

namespace hullcheck {

// An asset is in the first of these states that applies. A fault is an error or a warning.
enum class Readiness {
  needs_artist,    // It has a fault that no accepted fix clears, or it is unreadable.
  fixable,         // Accepted fixes clear all of its faults. In an audit: each fault's rule has a fixer.
  known,           // It has faults, but the baseline lists them all.
  partly_checked,  // It shows no fault, but some of it was not read.
  ready
};
constexpr std::array<std::string_view, 5> readiness_names{"artist", "fixable", "known", "partly", "ready"};

Readiness readiness_of(const FileResult& file, Task task);

// Each is a count of assets.
struct BaselineChange {
  size_t worse = 0;    // They have faults that the baseline does not excuse.
  size_t same = 0;     // They have only faults that it excuses.
  size_t cleared = 0;  // They had faults when it was written, and have none now.
};

// Absent if the run used no baseline.
std::optional<BaselineChange> change_since_baseline(const Run& run);

}  // namespace hullcheck
