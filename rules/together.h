// What the rules between two bodies share.
#pragma once

#include "importers/placement.h"
#include "rules/rule.h"

namespace hullcheck {

constexpr Limit kit_depth{"swallowed-body.kit_depth", default_kit_depth, "m",
                          "How far two render meshes run into each other before they are a kit, not a scene"};

}  // namespace hullcheck
