#include "importers/uasset/source.h"

#include <md5.h>

#include "importers/json.h"
#include "importers/text.h"

namespace hullcheck::uasset {
namespace {

std::string md5_of(std::string_view bytes) {
  std::array<char, MD5_DIGEST_STRING_LENGTH> digest{};
  return MD5Data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), digest.data());
}

// By file name in lower case. Listed once in a process, however many packages ask.
const std::multimap<std::string, Path>& files_under(const Path& root) {
  static std::map<Path, std::multimap<std::string, Path>> listings;
  const auto [listing, is_new] = listings.try_emplace(root);
  if (!is_new || root.empty()) return listing->second;
  std::set<Path> sorted;
  std::error_code error;
  using Walk = std::filesystem::recursive_directory_iterator;
  for (Walk entry(root, std::filesystem::directory_options::skip_permission_denied, error);
       !error && entry != Walk(); entry.increment(error)) {
    if (is_asset_path(entry->path())) sorted.insert(entry->path());
  }
  for (const Path& path : sorted) listing->second.emplace(lower_case(path.filename().string()), path);
  return listing->second;
}

}  // namespace

std::optional<Path> find_source(Reader record, const Path& package, SourceFiles& files,
                                const ImportSettings& settings) {
  if (record.package->v4 < 464) return std::nullopt;  // Older records have no checksum.
  const std::string text = record.string();
  const Json list = text.starts_with('[') ? parse_json(text) : Json();
  if (list.empty() || !member(list[0], "RelativeFilename").is_string() ||
      !member(list[0], "FileMD5").is_string())
    return std::nullopt;
  const Path recorded = replaced(list[0]["RelativeFilename"], "\\", "/");
  if (!is_asset_path(recorded) || recorded.string().starts_with("//") ||
      recorded.extension() == package.extension())
    return std::nullopt;

  std::vector<Path> places{package.parent_path() / recorded, package.parent_path() / recorded.filename()};
  const auto [first, last] =
      files_under(settings.source_root).equal_range(lower_case(recorded.filename().string()));
  for (auto each = first; each != last; ++each) places.push_back(each->second);
  for (const Path& place : places) {
    const Bytes bytes = files.read_if_there(place);
    if (bytes && md5_of(*bytes) == lower_case(list[0]["FileMD5"].get<std::string>()))
      return place.lexically_normal();
  }
  return std::nullopt;
}

Mesh art_from_source(const Path& source, const Bounds& bounds, SourceFiles& files,
                     const ImportSettings& settings) {
  std::vector<Mesh> candidates(1);  // All its meshes combined, then each by itself.
  try {
    for (const Body& body : import_asset(source, files, settings).bodies) {
      append(candidates.front(), body.art->mesh());
      candidates.push_back(body.art->mesh());
    }
  } catch (const ReadError&) {
    return {};
  }
  constexpr double tolerance = 0.01;  // Of its size.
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
