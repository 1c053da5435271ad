// The meshes that objects refer to: built-in meshes, meshes stored in text assets, and the meshes of models.
#pragma once

#include "importers/scenes/form.h"
#include "importers/unity/files.h"
#include "importers/unity/object.h"

namespace hullcheck::unity {

struct FoundMesh {
  scenes::MeshRef mesh;  // In hullcheck's space. Null if the mesh could not be read.
  Path file;             // Empty for a built-in mesh, or one stored in a prefab or scene.
  std::string why_not;
};

bool is_built_in(const Reference& reference);
FoundMesh find_mesh(const Reference& reference, UnityProject& unity, Project& project);

// Returns the YAML fields of a Mesh object, from m_Name on. `mesh` is in hullcheck's space.
std::string mesh_fields(const Mesh& mesh, std::string_view name);

}  // namespace hullcheck::unity
