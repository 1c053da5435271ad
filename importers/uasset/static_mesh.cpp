#include "importers/uasset/static_mesh.h"

#include "importers/uasset/body_setup.h"
#include "importers/uasset/frame.h"
#include "importers/uasset/oodle.h"
#include "importers/uasset/package_file.h"
#include "importers/uasset/render_mesh.h"
#include "importers/uasset/source.h"

namespace hullcheck::uasset {
namespace {

Bounds stated_bounds(const Properties& mesh) {
  if (!mesh.has("ExtendedBounds")) return {};
  const Properties stated = mesh.nested("ExtendedBounds");
  const std::array<Vec3, 2> corners{
      from_unreal() *
          Vec3(stated.vector("Origin") - stated.vector("BoxExtent") + mesh.vector("NegativeBoundsExtension")),
      from_unreal() * Vec3(stated.vector("Origin") + stated.vector("BoxExtent") -
                           mesh.vector("PositiveBoundsExtension"))};
  return all_finite(corners) ? bounds_of(corners) : Bounds();
}

// `reader` is positioned after the mesh's reference to its body setup. Throws MeshOutOfReach.
Mesh own_art(const Reader& reader, const Properties& mesh, std::string_view file, const Path& path,
             const ImportSettings& settings) {
  const Package& package = *reader.package;
  const std::vector<Properties> levels = mesh.structs("SourceModels");
  const Properties finest = levels.empty() ? Properties{} : levels[0];
  Mesh art;
  if (package.v5 == 0) {
    art = read_render_mesh_4(reader, file, settings.limits);
  } else if (const Export* bulk = package.referred(finest.reference("StaticMeshDescriptionBulkData"))) {
    art = read_render_mesh_5(reader_of(package, *bulk, file), file, path, settings);
  }
  if (art.triangles.empty()) throw MeshOutOfReach("the package holds no source triangles");
  const Vec3 scale = finest.nested("BuildSettings").vector("BuildScale3D", Vec3::Ones());
  art = transformed(std::move(art), Transform(Eigen::Scaling(scale)));
  // Unreal winds front faces the other way, but swapping Y and Z already flips the winding.
  for (Vec3& point : art.points) point = from_unreal() * point;
  return art;
}

std::string note_on_missing_art(std::string_view cause) {
  return fmt::format(
      "The render mesh could not be read: {}. No matching source file was found; try --source-root. Only "
      "bounds and shapes were checked: full-bounds-box is at most a note, and uncovered-mesh, the checks "
      "between bodies, splitting and the scenarios did not run.",
      cause);
}

}  // namespace

Asset read_static_mesh(const Path& path, const Package& package, const Export& object, Project& project) {
  const ImportSettings settings = project.settings_of(path);
  SourceFiles& files = project.files;
  const Bytes file = read_asset_file(path, files);
  for (const Export& each : package.exports) reader_of(package, each, *file);  // Refuses a truncated file.

  Reader reader = reader_of(package, object, *file);
  const Properties mesh = read_object(reader);
  reader.skip("strip flags and cooked switch", 2 + int_size);
  Asset asset{
      .units = "1 unit = 1 cm, Z up", .awaits_import = false, .editor_path = editor_path(path, package)};
  Body& body = asset.bodies.emplace_back(Body{.name = object.name});
  if (settings.for_a_survey) return asset;
  if (const Export* setup = package.referred(reader.read<int32_t>())) {
    Reader setup_reader = reader_of(package, *setup, *file);
    read_body_setup(read_object(setup_reader), package.v5 > 0, body, asset.notes, files.pending(path));
  }
  if (const Export* record = package.referred(mesh.reference("AssetImportData")))
    asset.source_file = find_source(reader_of(package, *record, *file), path, project);

  const Bounds bounds = stated_bounds(mesh);
  Mesh art;
  std::string cause = "it has no usable triangles";
  try {
    art = own_art(reader, mesh, *file, path, settings);
  } catch (const MeshOutOfReach& error) {
    cause = error.what();
    if (asset.source_file && !bounds.isEmpty()) art = art_from_source(*asset.source_file, bounds, project);
  }
  body.art = art.triangles.empty() ? std::make_shared<Art>(bounds) : std::make_shared<Art>(std::move(art));
  if (body.art->empty()) asset.notes.push_back(note_on_missing_art(cause));
  return asset;
}

}  // namespace hullcheck::uasset
