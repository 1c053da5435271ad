// Remedies for a body that tunnels, found by running its trials again with other settings.
#pragma once

#include "runtime/scenario.h"

namespace hullcheck::runtime {

// Sets the result's remedy from three things: the lowest common step rate at which `holds` is true, whether
// CCD works, and any safe speed that the result has measured.
void add_tunnelling_remedy(const Stage& stage, const std::function<bool(double rate)>& holds,
                           bool holds_with_ccd, ScenarioResult& result);

// The step rate that imitates CCD, for a body that hits the test wall at this speed.
double rate_like_ccd(const SimSettings& settings, double speed);

// The highest value up to `most` for which `holds` is true, to within `precision`.
double highest_that_holds(double most, double precision, const std::function<bool(double)>& holds);

}  // namespace hullcheck::runtime
