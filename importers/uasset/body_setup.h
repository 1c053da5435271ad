// A static mesh's simple collision.
#pragma once

#include "importers/asset.h"
#include "importers/uasset/properties.h"

namespace hullcheck::uasset {

// Shapes are named as the editor lists them: Boxes[1]. A kind that we do not know is added to `notes`.
void read_body_setup(const Properties& setup, Body& body, std::vector<std::string>& notes);

}  // namespace hullcheck::uasset
