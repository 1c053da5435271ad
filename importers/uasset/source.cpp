#include "importers/uasset/source.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "importers/format.h"

namespace hullcheck::uasset {

std::optional<Path> find_source(Reader record, const Path& package, Project& project) {
  if (record.package->v4 < v4::source_checksums) return std::nullopt;  // Older records have no checksum.
  const std::string text = record.string();
  const Json list = text.starts_with('[') ? parse_json(text) : Json();
  if (list.empty() || !member(list[0], "RelativeFilename").is_string() ||
      !member(list[0], "FileMD5").is_string())
    return std::nullopt;
  const Path recorded = path_from(replaced(list[0]["RelativeFilename"], "\\", "/"));
  if (!is_asset_path(recorded) || is_scene_path(recorded) || text_of(recorded).starts_with("//") ||
      format_of(recorded) == format_of(package))
    return std::nullopt;

  const auto is_the_source = [&](const Path& place) {
    const Bytes bytes = project.files.read_if_there(place);
    return bytes && md5_of(*bytes) == lower_case(list[0]["FileMD5"].get<std::string>());
  };
  for (const Path& place : {referred_to(package.parent_path(), recorded),
                            referred_to(package.parent_path(), recorded.filename())}) {
    if (is_the_source(place)) return place;
  }
  const Path source_root = project.settings_of(package).source_root;
  if (source_root.empty()) return std::nullopt;
  for (const Path& place : project.search(source_root, text_of(recorded.filename()))) {
    if (is_the_source(place)) return place.lexically_normal();
  }
  return std::nullopt;
}

Mesh art_from_source(const Path& source, const Bounds& bounds, Project& project) {
  std::vector<Mesh> candidates(1);  // All its meshes combined, then each by itself.
  try {
    for (const Body& body : project.definition(source)->bodies) {
      append(candidates.front(), body.art->mesh());
      candidates.push_back(body.art->mesh());
    }
  } catch (const ReadError&) {
    return {};
  }
  constexpr double tolerance = 0.01;  // A fraction of the mesh's size.
  const Vec3 size = bounds.sizes();
  for (const Mesh& mesh : candidates) {
    const Bounds own = bounds_of(mesh.points);
    if (mesh.triangles.empty() || !((own.sizes().normalized() - size.normalized()).norm() < tolerance) ||
        own.sizes().norm() == 0)
      continue;
    return transformed(mesh, Eigen::Translation3d(bounds.center()) *
                                 Eigen::Scaling(size.norm() / own.sizes().norm()) *
                                 Eigen::Translation3d(-own.center()));
  }
  return {};
}

}  // namespace hullcheck::uasset
