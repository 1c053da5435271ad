// In an engine's own asset, someone set the collision up and played with it. They may have had a reason that
// no scenario can test, so some fixes that are whole are still a guess.
#pragma once

#include "model/asset.h"
#include "rules/finding.h"

namespace hullcheck {

// Why the fix that turns `before` into `after` should be left to a person. Empty if there is no such reason.
std::string doubt_about_intent(const Finding& finding, const Body& before, const Body& after);

}  // namespace hullcheck
