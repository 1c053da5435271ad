// From an Unreal package to an Asset.
#include "importers/import.h"
#include "importers/uasset/body_setup.h"
#include "importers/uasset/frame.h"
#include "importers/uasset/render_mesh.h"
#include "importers/uasset/source.h"

namespace hullcheck {
namespace uasset {
namespace {

// "/Game/Props/SM_Bed", or under a plugin's name, from the file's place below a Content folder.
std::string editor_path(const Path& file, const Package& package) {
  const Path full = std::filesystem::absolute(file).lexically_normal().replace_extension();
  for (Path folder = full.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() != "Content") continue;
    const bool is_plugin = std::find(folder.begin(), folder.end(), "Plugins") != folder.end();
    return fmt::format("/{}/{}", is_plugin ? folder.parent_path().filename().string() : "Game",
                       full.lexically_relative(folder).generic_string());
  }
  return package.name.starts_with('/') ? package.name : "";
}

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

Mesh own_art(const Reader& reader, const Properties& mesh, std::string_view file, const ReadLimits& limits) {
  const std::vector<Properties> levels = mesh.structs("SourceModels");
  const Vec3 scale =
      levels.empty() ? Vec3::Ones() : levels[0].nested("BuildSettings").vector("BuildScale3D", Vec3::Ones());
  Mesh art = transformed(read_render_mesh(reader, file, limits), Transform(Eigen::Scaling(scale)));
  // Its fronts wind the other way, so the mirroring of the axes is all the turning over that they need.
  for (Vec3& point : art.points) point = from_unreal() * point;
  return art;
}

Package read_header(const Path& path, SourceFiles& files, const ReadLimits& limits) {
  constexpr size_t summary_size = 16'384;  // Far more than any list of custom versions.
  const std::string start = files.read_start(path, summary_size);
  if (start.empty() || start.starts_with("version "))
    read_asset_file(path, files);  // Says what it is instead.
  const size_t size = header_size_of(start);
  check_megabytes(size, limits.file_mb, "the size of its header", "file_mb");
  return read_package(size <= start.size() ? start : files.read_start(path, size));
}

}  // namespace
}  // namespace uasset

// Throws NotAnAsset, having read only the header, for a package that holds no static mesh.
Asset import_uasset(const Path& path, SourceFiles& files, const ImportSettings& settings) {
  using namespace uasset;
  const Package package = read_header(path, files, settings.limits);
  const auto object = std::ranges::find_if(
      package.exports, [](const Export& each) { return each.type == "StaticMesh" && each.outer == 0; });
  if (object == package.exports.end()) throw NotAnAsset("the package holds no static mesh");
  const Bytes file = read_asset_file(path, files);
  for (const Export& each : package.exports) reader_of(package, each, *file);  // Refuses a truncated file.

  Reader reader = reader_of(package, *object, *file);
  const Properties mesh = read_object(reader);
  reader.take(6);
  Asset asset{.units = "1 unit = 1 cm, Z up", .is_package = true, .editor_path = editor_path(path, package)};
  Body& body = asset.bodies.emplace_back(Body{.name = object->name});
  if (const Export* setup = package.referred(reader.read<int32_t>())) {
    Reader setup_reader = reader_of(package, *setup, *file);
    read_body_setup(read_object(setup_reader), body, asset.notes);
  }
  if (const Export* record = package.referred(mesh.reference("AssetImportData")))
    asset.source_file = find_source(reader_of(package, *record, *file), path, files, settings);

  const Bounds bounds = stated_bounds(mesh);
  Mesh art = package.v5 == 0 ? own_art(reader, mesh, *file, settings.limits) : Mesh{};
  if (art.triangles.empty() && asset.source_file && !bounds.isEmpty())
    art = art_from_source(*asset.source_file, bounds, files, settings);
  body.art = art.triangles.empty() ? std::make_shared<Art>(bounds) : std::make_shared<Art>(std::move(art));
  if (body.art->empty()) {
    asset.notes.emplace_back(
        "The render mesh could not be read (Unreal 5 compresses it with Oodle) and no matching source file "
        "was found; try --source-root. Only bounds and shapes were checked: full-bounds-box is at most a "
        "note, and uncovered-mesh, the checks between bodies, splitting and the scenarios did not run.");
  }
  return asset;
}

}  // namespace hullcheck
