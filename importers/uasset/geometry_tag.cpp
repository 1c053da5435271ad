#include "importers/uasset/geometry_tag.h"

namespace hullcheck::uasset {
namespace {

const TypeChain& collision_switch_type() {
  static const TypeChain type{"ByteProperty", "ECollisionEnabled", "/Script/Engine"};
  return type;
}

std::vector<std::string_view> keys_in_order(const Properties& properties) {
  std::vector<std::string_view> keys;
  for (const auto& [key, property] : properties.all) keys.push_back(key);
  std::ranges::sort(keys, {},
                    [&](std::string_view key) { return properties.all.find(key)->second.whole.data(); });
  return keys;
}

std::vector<double> read_reals(Reader& reader, size_t count) {
  std::vector<double> values(count);
  for (double& value : values) value = reader.real();
  return values;
}

std::string encoded_again(const Properties& properties, TagWriter& tags, bool is_transform = false);

// Re-encodes one member of an element, or of a hull's transform, from its decoded value.
std::string member_again(const Properties& owner, std::string_view key, TagWriter& tags, bool is_transform) {
  const Property& property = owner.all.find(key)->second;
  Reader value = property.value;
  if (property.type == "FloatProperty") return tags.number(key, value.read<float>());
  if (property.type == "BoolProperty") return tags.flag(key, property.flag);
  if (property.type == "StrProperty") return tags.text(key, value.string());
  if (property.type == "NameProperty") return tags.named(key, {"NameProperty"}, value.name());
  if (key == "CollisionEnabled") return tags.named(key, collision_switch_type(), value.name());
  if (key == "Center" || key == "Translation" || key == "Scale3D")
    return tags.packed(key, "Vector", read_reals(value, 3));
  if (key == "Rotation")
    return tags.packed(key, is_transform ? "Quat" : "Rotator", read_reals(value, is_transform ? 4 : 3));
  if (key == "VertexData") return tags.vectors(key, owner.vectors(key));
  if (key == "IndexData") return tags.integers(key, owner.references(key));
  if (key == "Transform" && !is_transform)
    return tags.nested(key, core_struct(key), encoded_again(owner.nested(key), tags, true));
  if (key != "ElemBox") refuse_to_write("its shapes have a member, {}, that hullcheck does not know", key);
  const std::vector<double> corners = read_reals(value, 6);
  return tags.bounds(key, {Vec3(corners.data()), Vec3(corners.data() + 3)}, value.read<uint8_t>() != 0);
}

std::string encoded_again(const Properties& properties, TagWriter& tags, bool is_transform) {
  std::string members;
  for (const std::string_view key : keys_in_order(properties))
    members += member_again(properties, key, tags, is_transform);
  return members;
}

// Each tag is written in a separate statement, so that every compiler adds names to the table in the same
// order.
std::string hull_members(const Element& hull, const Package& package, TagWriter& tags) {
  std::string members = tags.vectors("VertexData", hull.vertices);
  // The editor rebuilds the indices.
  if (package.v4 >= v4::newest) members += tags.integers("IndexData", {});
  members += tags.bounds("ElemBox", bounds_of(hull.vertices), true);
  std::string unmoved = tags.packed("Rotation", "Quat", std::array{0.0, 0.0, 0.0, 1.0});
  unmoved += tags.packed("Translation", "Vector", std::array{0.0, 0.0, 0.0});
  unmoved += tags.packed("Scale3D", "Vector", std::array{1.0, 1.0, 1.0});
  return members + tags.nested("Transform", core_struct("Transform"), unmoved);
}

std::string primitive_members(const Element& element, TagWriter& tags) {
  const bool is_sphere = element.kind == ElementKind::sphere;
  std::string members = tags.packed("Center", "Vector", {element.centre.data(), 3});
  if (!is_sphere) members += tags.packed("Rotation", "Rotator", {element.rotator.data(), 3});
  if (element.kind == ElementKind::box) {
    members += tags.number("X", element.size.x());
    members += tags.number("Y", element.size.y());
    return members + tags.number("Z", element.size.z());
  }
  members += tags.number("Radius", element.radius);
  return is_sphere ? members : members + tags.number("Length", element.length);
}

// Writes nothing for an older package. Its editor fills in the defaults, as it does for any file that
// predates these settings.
std::string default_settings(const Package& package, TagWriter& tags) {
  if (package.v4 < v4::newest) return {};
  std::string members = tags.number("RestOffset", 0);
  members += tags.flag("bIsGenerated", false);
  members += tags.named("Name", {"NameProperty"}, "None");
  members += tags.flag("bContributeToMass", true);
  return members +
         tags.named("CollisionEnabled", collision_switch_type(), "ECollisionEnabled::QueryAndPhysics");
}

std::string settings_like(const Properties& origin, TagWriter& tags) {
  std::string members;
  for (const std::string_view key : keys_in_order(origin)) {
    if (key == "bIsGenerated") members += tags.flag(key, false);
    if (key == "RestOffset" || key == "Name" || key == "bContributeToMass" || key == "CollisionEnabled")
      members += origin.all.find(key)->second.whole;
  }
  return members;
}

std::string members_of(const PendingElement& pending, const MeshPackage& opened, TagWriter& tags) {
  const Properties* origin = pending.origin ? &opened.stored.at(*pending.origin).members : nullptr;
  if (pending.is_kept && origin != nullptr) return encoded_again(*origin, tags);
  const std::string geometry = pending.element.kind == ElementKind::hull
                                   ? hull_members(pending.element, opened.package, tags)
                                   : primitive_members(pending.element, tags);
  return geometry +
         (origin != nullptr ? settings_like(*origin, tags) : default_settings(opened.package, tags));
}

}  // namespace

void check_encodes_alike(const MeshPackage& opened) {
  const Properties geometry = opened.setup.properties.nested("AggGeom");
  for (const auto& [key, property] : geometry.all) {
    const auto* list = std::ranges::find(element_lists, key, &ElementList::property);
    // Tapered capsules are refused because their encoding has not been checked against a real package.
    if (list == element_lists.end() || list->kind == ElementKind::tapered_capsule)
      refuse_to_write("it has shapes of the kind {}, which hullcheck cannot write", key);
  }
  const auto own = opened.setup.properties.all.find("AggGeom");
  TagWriter tags(opened.package);
  if (own != opened.setup.properties.all.end() &&
      own->second.whole != geometry_tag(opened, pending_elements(opened.stored, nullptr), tags))
    refuse_to_write(
        "its shapes are stored in an unfamiliar layout (re-encoding them does not give the same bytes)");
}

std::string geometry_tag(const MeshPackage& opened, const PendingElements& pending, TagWriter& tags) {
  std::string arrays;
  for (const ElementList& list : element_lists) {
    std::vector<std::string> items;
    for (const PendingElement& each : pending) {
      if (each.element.kind == list.kind) items.push_back(members_of(each, opened, tags));
    }
    if (!items.empty()) arrays += tags.structs(list.property, engine_struct(list.item), items);
  }
  return arrays.empty() ? "" : tags.nested("AggGeom", engine_struct("KAggregateGeom"), arrays);
}

}  // namespace hullcheck::uasset
