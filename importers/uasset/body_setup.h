// A static mesh's simple collision.
#pragma once

#include "importers/source_files.h"
#include "importers/uasset/properties.h"
#include "model/asset.h"

namespace hullcheck::uasset {

// Shapes are named as the editor lists them: Boxes[1]. A kind that we do not know is added to `notes`.
// With `pending` edits, the shapes are those that the mesh will have once they are made.
void read_body_setup(const Properties& setup, bool is_unreal_5, Body& body, std::vector<std::string>& notes,
                     const Bytes& pending = nullptr);

}  // namespace hullcheck::uasset
