#include "importers/uasset/mesh_package.h"

#include "importers/uasset/package_file.h"

namespace hullcheck::uasset {

OpenObject open_object(const Package& package, const Export& entry, std::string_view file) {
  OpenObject object{.entry = &entry, .rest = reader_of(package, entry, file)};
  object.properties = read_object(object.rest);
  return object;
}

MeshPackage::MeshPackage(const Path& path, Project& project)
    : package(open_package(path, project.files, project.settings_of(path).limits)),
      file(read_asset_file(path, project.files)) {
  const Export* mesh_entry = package.main_export("StaticMesh");
  if (mesh_entry == nullptr)
    refuse_to_write("{} is not a static mesh, so its shapes must be changed in the editor", path.filename());
  mesh = open_object(package, *mesh_entry, *file);
  mesh.rest.skip("strip flags and cooked switch", 2 + int_size);
  const Export* setup_entry = package.referred(mesh.rest.read<int32_t>());
  if (setup_entry == nullptr) refuse_to_write("{} has no body setup to hold shapes", path.filename());
  setup = open_object(package, *setup_entry, *file);
  stored = stored_elements(setup.properties);
}

}  // namespace hullcheck::uasset
