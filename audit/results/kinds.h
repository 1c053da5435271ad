// A body gets one finding of a kind, however many of its colliders have that fault, and so does a crowd of
// bodies that run into one other. Fixers, waivers and baselines still work on them one by one.
#pragma once

#include "audit/results/result.h"

namespace hullcheck {

// The worst of each kind speaks for the others, in the place of the first.
std::vector<FindingReport> one_of_each_kind(std::vector<FindingReport> findings);

// The reverse.
std::vector<FindingReport> one_by_one(const std::vector<FindingReport>& findings);

// The measure by which its rule tells how bad it is, if it has one.
std::optional<double> badness_measure(const FindingReport& finding);

// That measure, with the sign that makes it grow as the fault gets worse.
double badness_rank(const std::string& rule, std::optional<double> measure);

}  // namespace hullcheck
