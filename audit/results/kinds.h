// Merges findings for reports. A body gets one finding for each rule, however many of its colliders have that
// fault. Many bodies that run into the same body also share one finding. Fixers, waivers and baselines still
// use the separate findings.
#pragma once

#include "audit/results/result.h"

namespace hullcheck {

// Each merged finding is based on the worst of its group, and takes the position of the first.
std::vector<FindingReport> one_of_each_kind(std::vector<FindingReport> findings);

// Splits merged findings back into their parts.
std::vector<FindingReport> one_by_one(const std::vector<FindingReport>& findings);

// The measurement by which the finding's rule ranks faults, if there is one.
std::optional<double> badness_measure(const FindingReport& finding);

// That measurement, signed so that a worse fault has a larger value.
double badness_rank(const std::string& rule, std::optional<double> measure);

}  // namespace hullcheck
