// Packages for tests, laid out as the editor lays them out. It shares no code with the rewriter.
#pragma once

#include "audit/test_support.h"
#include "importers/uasset/frame.h"
#include "importers/uasset/package.h"

namespace hullcheck::test {

template <class... Numbers>
std::string packed(Numbers... numbers) {
  std::string bytes;
  (append_number(bytes, numbers), ...);
  return bytes;
}

inline std::string zeros(size_t count) { return std::string(count, '\0'); }
inline std::string counted(const std::string& text) {
  return packed(static_cast<int32_t>(text.size() + 1)) + text + '\0';
}

// Builds a package of Unreal 4.21, or of 5.4 if `ue5` is set; their tags and vectors differ. Set `v4` and
// `v5` for other versions.
struct PackageBuilder {
  bool ue5 = false;
  int32_t v5 = ue5 ? 1012 : 0;
  int32_t v4 = ue5 ? 522 : 517;
  std::string mesh_name = "SM_Test";
  std::string record_class = "FbxStaticMeshImportData";
  std::vector<std::string> names{};

  std::string name(const std::string& text) {
    if (std::ranges::count(names, text) == 0) names.push_back(text);
    return packed(static_cast<int32_t>(std::ranges::find(names, text) - names.begin()), 0);
  }

  // `inner` is the rest of the type, outermost first.
  std::string tag(const std::string& key, const std::string& type, const std::string& value,
                  const std::vector<std::string>& inner = {}, char flags = 0) {
    const auto size = static_cast<int32_t>(value.size());
    std::string bytes = name(key) + name(type);
    if (v5 >= 1012) {
      for (const std::string& part : inner) bytes += packed(1) + name(part);
      return bytes + packed(0, size, flags) + value;
    }
    bytes += packed(size, 0);
    if (type == "StructProperty" || type == "ArrayProperty" || type == "ByteProperty")
      bytes += name(inner.empty() ? "None" : inner[0]) + zeros(type == "StructProperty" ? 16 : 0);
    return bytes + '\0' + value;
  }
  std::string reals(const Vec3& v) const {
    return v5 >= 1004 ? packed(v.x(), v.y(), v.z()) : packed(float(v.x()), float(v.y()), float(v.z()));
  }
  std::string vector(const std::string& key, const Vec3& v) {
    return tag(key, "StructProperty", reals(v),
               {key == "Rotation" ? "Rotator" : "Vector", "/Script/CoreUObject"}, 8);
  }
  std::string number(const std::string& key, double value) {
    return tag(key, "FloatProperty", packed(float(value)));
  }
  std::string nested(const std::string& key, const std::string& tags) {
    return tag(key, "StructProperty", tags + name("None"),
               {key == "AggGeom" ? "KAggregateGeom" : key, "/Script/Engine"});
  }
  std::string array(const std::string& key, size_t count, const std::string& items, const std::string& type,
                    const std::string& module, char flags = 0) {
    return tag(key, "ArrayProperty",
               packed(static_cast<int32_t>(count)) +
                   (v5 >= 1012 ? items : tag(key, "StructProperty", items, {type})),
               {"StructProperty", type, module}, flags);
  }
  // The items of BoxElems are each a KBoxElem, and so on.
  std::string structs(const std::string& key, const std::vector<std::string>& items) {
    std::string bytes;
    for (const std::string& tags : items) bytes += tags + name("None");
    return array(key, items.size(), bytes, "K" + key.substr(0, key.size() - 1), "/Script/Engine");
  }
  std::string array_of_one(const std::string& key, const std::string& tags) { return structs(key, {tags}); }

  std::string box_members(const Vec3& centre, const Vec3& size, const Vec3& rotator = Vec3::Zero()) {
    return vector("Center", centre) + vector("Rotation", rotator) + number("X", size.x()) +
           number("Y", size.y()) + number("Z", size.z());
  }
  std::string hull_members(const std::vector<Vec3>& vertices) {
    std::string items;
    for (const Vec3& vertex : vertices) items += reals(vertex);
    return array("VertexData", vertices.size(), items, "Vector", "/Script/CoreUObject", 8);
  }
  std::string box(const Vec3& centre, const Vec3& size, const Vec3& rotator = Vec3::Zero()) {
    return nested("AggGeom", array_of_one("BoxElems", box_members(centre, size, rotator)));
  }
  std::string object(const std::string& tags) {
    return zeros(v5 >= 1011 ? 1 : 0) + tags + name("None") + packed(0);
  }

  static std::string raw_mesh(const Mesh& art) {
    std::string raw = zeros(16) + packed(static_cast<int32_t>(art.points.size()));
    for (const Vec3& p : art.points)
      raw += packed(float(100 * p.x()), float(100 * p.z()), float(100 * p.y()));
    raw += packed(static_cast<int32_t>(3 * art.triangles.size()));
    for (const auto& [a, b, c] : art.triangles) raw += packed(a, b, c);
    return packed(0, static_cast<int32_t>(raw.size()), static_cast<int32_t>(raw.size()), int64_t{0}) + raw;
  }

  // Where each section starts.
  struct Layout {
    int32_t names = 0, imports = 0, exports = 0, thumbnail = 0, thumbnails = 0, registry = 0, objects = 0,
            end = 0;
  };

  std::string summary(const Layout& at, int32_t objects) const {
    const auto name_count = static_cast<int32_t>(names.size());
    const bool has_hash = v5 >= 1016;
    std::string bytes =
        packed(uasset::package_magic) + (v5 > 0 ? packed(has_hash ? -9 : -8, 0, v4, v5) : packed(-7, 0, v4));
    bytes +=
        packed(0) + (has_hash ? zeros(20) + packed(at.objects, 0) : packed(0, at.objects)) + packed(0, 0);
    bytes += packed(name_count, at.names) + zeros((v5 >= 1008 ? 8 : 0) + (v4 >= 516 ? 4 : 0) + 8);
    bytes += packed(objects, at.exports, objects, at.imports) +
             zeros((v5 >= 1015 ? 16 : 0) + (v5 >= 1014 ? 4 : 0));
    bytes += packed(at.thumbnail, 0, 0, 0, at.thumbnails);
    bytes += zeros((v5 >= 1018 ? 8 : 0) + (has_hash ? 0 : 16) + (v4 >= 518 ? 16 : 0)) +
             packed(1, objects, name_count);
    bytes += zeros(2 * 14 + 16) + packed(at.registry, int64_t{at.end}) + zeros(16);
    if (v5 > 0) bytes += packed(name_count, int64_t{-1}) + zeros(v5 >= 1009 ? 4 : 0);
    return bytes;
  }

  std::string export_entry(int32_t index, int64_t size, int64_t offset, int64_t properties_end) {
    return packed(-1 - index, 0, 0, index == 0 ? 0 : 1) + name(mesh_name) + packed(0, size, offset) +
           zeros(44 + (v5 < 1005 ? 16 : 0) + (v5 >= 1006 ? 4 : 0) + (v5 >= 1003 ? 4 : 0)) +
           (v5 >= 1010 ? packed(int64_t{0}, properties_end) : "");
  }

  std::string build(const Slabs& art, const std::string& setup, const std::string& source = "",
                    const std::string& type = "StaticMesh") {
    const Transform to_unreal = uasset::from_unreal().inverse();
    const std::string bounds = vector("Origin", to_unreal * around(art).center()) +
                               vector("BoxExtent", to_unreal * Vec3(around(art).sizes() / 2));
    // Each object's properties, then its class-specific bytes.
    const std::array<std::pair<std::string, std::string>, 3> objects{
        {{object(nested("ExtendedBounds", bounds) + tag("AssetImportData", "ObjectProperty", packed(3))),
          zeros(6) + packed(2) + zeros(32) + raw_mesh(mesh_of(art))},
         {object(setup), std::string(16, 'g') + zeros(4)},
         {counted(source) + object(""), ""}}};
    std::string imports;
    for (const std::string& each : {type, std::string("BodySetup"), record_class})
      imports += zeros(20) + name(each) + zeros((v4 >= 520 ? 8 : 0) + (v5 >= 1003 ? 4 : 0));
    name(mesh_name);
    std::string table;
    for (const std::string& each : names) table += counted(each) + zeros(4);

    // The first pass finds where the sections lie, and the second writes that into them.
    Layout at;
    std::string bytes;
    for (int pass = 0; pass < 2; ++pass) {
      bytes = summary(at, 3);
      const auto add = [&](int32_t& start, const std::string& section) {
        start = static_cast<int32_t>(bytes.size());
        bytes += section;
      };
      std::string exports;
      std::string data;
      for (int32_t i = 0; i < 3; ++i) {
        const auto& [properties, rest] = objects.at(i);
        exports += export_entry(i, std::ssize(properties + rest), at.objects + std::ssize(data),
                                std::ssize(properties) - 4);
        data += properties + rest;
      }
      add(at.names, table);
      add(at.imports, imports);
      add(at.exports, exports);
      add(at.thumbnail, "picture");
      add(at.thumbnails, packed(1) + counted(type) + counted(mesh_name) + packed(at.thumbnail));
      add(at.registry, (v4 >= 521 ? packed(int64_t{at.objects}) : "") + packed(1) + counted(mesh_name) +
                           counted(type) + packed(1) + counted("CollisionPrims") + counted("1"));
      add(at.objects, data);
      add(at.end, packed(uasset::package_magic));
    }
    return bytes;
  }
};

inline const Slabs tv{block(1.2, 0.7, 0.08)};

// Its box is 2 cm thick.
inline std::string razor_tv(bool ue5, const std::string& source = "") {
  PackageBuilder builder{ue5};
  return builder.build(tv, builder.box({0, 0, 35}, {120, 2, 70}), source);
}

}  // namespace hullcheck::test
