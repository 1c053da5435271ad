// The meshes that objects refer to: Unity's own, those that a text file stores, and those of models.
#pragma once

#include "importers/scenes/form.h"
#include "importers/unity/files.h"
#include "importers/unity/object.h"

namespace hullcheck::unity {

struct FoundMesh {
  scenes::MeshRef mesh;  // In our space. Null if it cannot be had.
  Path file;             // Empty for one that has no file of its own.
  std::string why_not;
};

bool is_built_in(const Reference& reference);
FoundMesh find_mesh(const Reference& reference, UnityProject& unity, Project& project);

// The fields of a Mesh object, from its name on, for a mesh in our space.
std::string mesh_fields(const Mesh& mesh, std::string_view name);

}  // namespace hullcheck::unity
