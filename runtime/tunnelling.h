// What helps a body that passes through things, found by running its trials again.
#pragma once

#include "runtime/scenario.h"

namespace hullcheck::runtime {

// Gives the result a remedy, from the lowest of the usual step rates at which `holds` is true, from whether
// CCD works, and from any safe speed that the result has measured.
void add_tunnelling_remedy(const Stage& stage, const std::function<bool(double rate)>& holds,
                           bool holds_with_ccd, ScenarioResult& result);

// The step rate that stands in for CCD, for a body that meets the settings' wall at this speed.
double rate_like_ccd(const SimSettings& settings, double speed);

// The highest value up to `most` for which `holds` is true, to within `precision`.
double highest_that_holds(double most, double precision, const std::function<bool(double)>& holds);

}  // namespace hullcheck::runtime
