// The order in which reports list things: whatever does the most harm comes first.
#pragma once

#include "audit/results/summary.h"

namespace hullcheck {

// The members are compared in this order.
struct Harm {
  Severity severity = Severity::note;
  Motion motion = Motion::still;
  size_t uses = 0;
  double size = 0;  // m

  // NOLINTNEXTLINE(modernize-use-nullptr): the zero is in the code that the compiler writes for this.
  auto operator<=>(const Harm&) const = default;
};

Harm harm_of(const FindingReport& finding);

// The harm of the file's worst finding, failed scenario or explained symptom.
Harm harm_of(const FileResult& file);

// Both keep the given order where the harm is equal.
std::vector<FindingReport> worst_first(std::vector<FindingReport> findings);
std::vector<const FileResult*> worst_first(std::vector<const FileResult*> files);

}  // namespace hullcheck
