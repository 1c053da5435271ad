// Turns components into the instances and bodies of an Asset.
#pragma once

#include "importers/uasset/actors.h"

namespace hullcheck::uasset {

// Meshes become instances. Shape components and blocking volumes become the asset's own bodies.
void place_components(const Actors& actors, Library& library, Asset& scene);

}  // namespace hullcheck::uasset
