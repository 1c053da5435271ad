// The objects and meshes that Unity's importer makes of an FBX or OBJ file, under the ids that it gives them.
#pragma once

#include "importers/scenes/form.h"
#include "importers/unity/document.h"

namespace hullcheck::unity {

struct Model {
  std::vector<Object> objects;
  std::map<Id, scenes::MeshRef> meshes;  // In our space.
};

std::shared_ptr<const Model> open_model(const Path& file, Project& project);  // Throws ReadError.

}  // namespace hullcheck::unity
