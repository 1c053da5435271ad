#include "importers/uasset/rewrite.h"

#include "base/blake3.h"
#include "importers/uasset/geometry_tag.h"
#include "importers/uasset/splice.h"

namespace hullcheck::uasset {
namespace {

// An object of any other class may hold file offsets that the rewriter would not update.
bool is_familiar_class(std::string_view type, const Package& package) {
  constexpr std::array<std::string_view, 6> classes{"StaticMesh", "BodySetup",          "NavCollision",
                                                    "MetaData",   "SceneThumbnailInfo", "StaticMeshSocket"};
  if (type == "StaticMeshDescriptionBulkData") return package.v5 > 0;
  return std::ranges::count(classes, type) > 0 || type.ends_with("ImportData") ||
         type.starts_with("Interchange");
}

void check_is_familiar(const Package& package) {
  if (package.v4 < v4::oldest_rewritten)
    refuse_to_write("it was saved by an Unreal older than 4.16; save it again in a newer one");
  // No released Unreal writes these versions, so there were no real files to check the rewriter against.
  if (package.v4 > v4::newest || (package.v5 != 0 && package.v5 < v5::optional_resources) ||
      (package.v5 >= v5::property_offsets && package.v5 < v5::type_trees))
    refuse_to_write("it was saved by an Unreal between two releases; save it again in a released one");
  if (!package.places.summary_meets_names)
    refuse_to_write("its summary has fields that hullcheck does not know");
  if (package.places.data_resources > 0)
    refuse_to_write("it has a table of data resources, which hullcheck cannot update");
  for (const Export& entry : package.exports) {
    if (!is_familiar_class(entry.type, package))
      refuse_to_write("it holds an object of the class {}, which hullcheck does not know", entry.type);
  }
}

std::string digest_of(std::string_view bytes, size_t size) {
  const auto digest = blake3_of(bytes);
  return {digest.begin(), digest.begin() + size};
}

// Replaces a GUID with a deterministic new one.
Splice renewed_id(size_t at, std::string_view file, const std::string& geometry) {
  const std::string old(ByteReader{file, at}.take(guid_size));
  return {at, guid_size, digest_of(old + geometry, guid_size)};
}

// Replaces the object's tag `key`. If there is none, the new tag goes first or last, as `goes_first` says.
Splice tag_splice(const OpenObject& object, std::string_view key, std::string tag, bool goes_first,
                  std::string_view file) {
  const auto place_of = [&](const Property& property) -> size_t {
    return property.whole.data() - file.data();
  };
  if (const auto own = object.properties.all.find(key); own != object.properties.all.end())
    return {place_of(own->second), own->second.whole.size(), std::move(tag), object.entry};
  const size_t control_size = object.rest.package->v5 >= v5::tag_extensions ? 1 : 0;
  size_t at = object.entry->offset + control_size;
  for (const auto& [other, property] : object.properties.all) {
    if (!goes_first) at = std::max(at, place_of(property) + property.whole.size());
  }
  return {at, 0, std::move(tag), object.entry};
}

// Updates the shape count in the asset registry, which the Content Browser shows without loading the mesh.
void add_shape_count(const MeshPackage& opened, size_t count, std::vector<Splice>& splices) {
  const Package& package = opened.package;
  if (package.places.registry <= 0) return;
  Reader registry{{*opened.file, static_cast<size_t>(package.places.registry)}, &package};
  registry.skip("offset of its dependencies", sizeof(int64_t), package.v4 >= v4::registry_dependencies);
  for (size_t objects = registry.count(3 * int_size); objects > 0; --objects) {
    registry.string();  // Its path.
    registry.string();  // Its class.
    for (size_t tags = registry.count(2 * int_size); tags > 0; --tags) {
      const bool is_the_count = registry.string() == "CollisionPrims";
      const size_t start = registry.position;
      registry.string();
      if (is_the_count)
        splices.push_back({start, registry.position - start, string_bytes(std::to_string(count))});
    }
  }
}

void add_names(const Package& package, const TagWriter& tags, std::vector<Splice>& splices) {
  if (tags.added_names() == 0) return;
  splices.push_back({package.places.names_end, 0, tags.added_name_entries()});
  for (const Field& count : package.places.name_counts)
    splices.push_back(
        number_splice(count, std::ssize(package.names) + static_cast<int64_t>(tags.added_names())));
}

// The saved hash covers everything before the trailer, with the hash field itself zeroed.
void renew_saved_hash(std::string& bytes) {
  const Places places = read_package(bytes).places;
  bytes.replace(places.id.at, places.id.size, places.id.size, '\0');
  const std::string_view covered =
      std::string_view(bytes).substr(0, places.trailer > 0 ? places.trailer : bytes.size());
  bytes.replace(places.id.at, places.id.size, digest_of(covered, places.id.size));
}

std::string with_elements(const MeshPackage& opened, const PendingElements& pending) {
  const Package& package = opened.package;
  const std::string& file = *opened.file;
  TagWriter tags(package);
  const std::string geometry = geometry_tag(opened, pending, tags);
  if (opened.setup.rest.left() < guid_size) refuse_to_write("its body setup has no guid");
  std::vector<Splice> splices{
      tag_splice(opened.setup, "AggGeom", geometry, true, file),
      // The editor's cache of cooked hulls is keyed on the body setup's guid.
      renewed_id(opened.setup.entry->offset + opened.setup.rest.position, file, geometry),
      // A reimport then keeps the shapes.
      tag_splice(opened.mesh, "bCustomizedCollision", tags.flag("bCustomizedCollision", true), false, file)};
  if (package.v5 < v5::saved_hash) splices.push_back(renewed_id(package.places.id.at, file, geometry));
  add_shape_count(opened, pending.size(), splices);
  add_names(package, tags, splices);
  std::string bytes = spliced(opened, std::move(splices));
  if (package.v5 >= v5::saved_hash) renew_saved_hash(bytes);
  return bytes;
}

bool is_the_same(const Collider& a, const Collider& b) {
  const auto is_same_point = [](const Vec3& p, const Vec3& q) {
    return p == q || (!p.allFinite() && !q.allFinite());
  };
  return a.name == b.name && a.trigger == b.trigger &&
         std::ranges::equal(a.shape.mesh.points, b.shape.mesh.points, is_same_point);
}

void check_reads_back(const Path& file, const std::string& bytes, Project project) {
  const AssetRef wanted = project.definition(file);
  project.replace(file, share(bytes));
  const AssetRef found = project.definition(file);
  if (!std::ranges::equal(found->bodies.at(0).colliders, wanted->bodies.at(0).colliders, is_the_same))
    refuse_to_write("its shapes would not read back as they were written");
  // Project reuses the Art object when the art is unchanged, so comparing pointers is enough.
  if (found->bodies[0].art != wanted->bodies[0].art) refuse_to_write("its art would not read back the same");
}

}  // namespace

std::string rewrite_package(const Path& file, Project& project) {
  const MeshPackage opened(file, project);
  check_is_familiar(opened.package);
  check_encodes_alike(opened);
  std::string bytes = with_elements(opened, pending_elements(opened.stored, project.files.pending(file)));
  check_reads_back(file, bytes, project);
  return bytes;
}

}  // namespace hullcheck::uasset
