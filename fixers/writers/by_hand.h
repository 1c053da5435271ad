// Edits to an Unreal package, which we never write: a person enters them in the Static Mesh Editor.
#pragma once

#include "fixers/edit.h"
#include "importers/asset.h"

namespace hullcheck {

// The asset as it will be, for verifying the edits. `names` gets each edit's place in the editor.
Asset with_edits(Asset asset, const Edits& edits, std::vector<std::string>& names);

// The shape in Unreal's units and axes.
std::string editor_values(const Shape& shape);

}  // namespace hullcheck
