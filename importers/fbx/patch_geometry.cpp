#include "importers/fbx/patch_geometry.h"

namespace hullcheck::fbx {
namespace {

using namespace std::string_literals;

// Calls `visit` with each polygon's indices and their offset in the index list.
template <class Visit>
void for_each_polygon(const Polygons& polygons, Visit visit) {
  for (size_t start = 0, end = 0; end < polygons.indices.size(); ++end) {
    if (polygons.indices[end] >= 0) continue;
    visit(std::span(polygons.indices).subspan(start, end + 1 - start), start);
    start = end + 1;
  }
}

std::vector<double> flat_normals(const Polygons& polygons) {
  std::vector<double> normals;
  const auto point = [&](int32_t stored) {
    return Vec3(&polygons.coordinates[size_t{3} * point_index(stored)]);
  };
  for_each_polygon(polygons, [&](std::span<const int32_t> corners, size_t) {
    Vec3 area = Vec3::Zero();
    for (size_t i = 2; i < corners.size(); ++i)
      area += area_vector({point(corners[0]), point(corners[i - 1]), point(corners[i])});
    const Vec3 normal = area.allFinite() ? area.normalized() : up;
    for (size_t i = 0; i < corners.size(); ++i) normals.insert(normals.end(), normal.begin(), normal.end());
  });
  return normals;
}

Record layer_element(const Document& document, const std::string& type, const std::string& mapping,
                     const std::string& reference, Record data) {
  return make_record(document, type, {int32_t{0}},
                     {make_record(document, "Version", {int32_t{101}}), make_record(document, "Name", {""s}),
                      make_record(document, "MappingInformationType", {mapping}),
                      make_record(document, "ReferenceInformationType", {reference}), std::move(data)});
}

}  // namespace

Polygons without_polygons(const Polygons& polygons, const TriangleList& dropped) {
  std::vector<bool> is_dropped(polygons.indices.size());
  for (const uint32_t place : dropped) is_dropped[place] = true;
  Polygons kept;
  std::map<uint32_t, int32_t> new_index;
  for_each_polygon(polygons, [&](std::span<const int32_t> corners, size_t start) {
    if (std::count(is_dropped.begin() + start, is_dropped.begin() + start + corners.size(), true) > 0) return;
    kept.indices.insert(kept.indices.end(), corners.begin(), corners.end());
    for (const int32_t stored : corners) new_index[point_index(stored)] = 0;
  });
  for (auto& [old, index] : new_index) {
    index = static_cast<int32_t>(kept.coordinates.size() / 3);
    std::copy_n(&polygons.coordinates[size_t{3} * old], 3, std::back_inserter(kept.coordinates));
  }
  for (int32_t& stored : kept.indices)
    stored = stored < 0 ? ~new_index[point_index(stored)] : new_index[stored];
  return kept;
}

void append_polygons(Polygons& polygons, const Mesh& mesh) {
  const auto first = static_cast<int32_t>(polygons.coordinates.size() / 3);
  for (const Vec3& point : mesh.points)
    polygons.coordinates.insert(polygons.coordinates.end(), point.begin(), point.end());
  const auto normal = [&](const Triangle& triangle) {
    return Vec3(area_vector(mesh.corners(triangle)).normalized());
  };
  for (size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle& one = mesh.triangles[i];
    std::vector<uint32_t> corners(one.begin(), one.end());
    if (i + 1 < mesh.triangles.size()) {
      const Triangle& next = mesh.triangles[i + 1];
      const bool fans_out = one[0] == next[0] && (one[2] == next[1] || one[1] == next[2]);
      if (fans_out && (normal(one) - normal(next)).norm() < 1e-9) {
        one[2] == next[1] ? corners.insert(corners.end(), next[2])
                          : corners.insert(corners.begin() + 1, next[1]);
        ++i;
      }
    }
    for (const uint32_t corner : corners) polygons.indices.push_back(first + static_cast<int32_t>(corner));
    polygons.indices.back() = ~polygons.indices.back();
  }
}

void set_polygons(const Document& document, Record& geometry, const Polygons& polygons, bool has_material) {
  std::erase_if(geometry.children, [](const Record& child) {
    return child.name.starts_with("Layer") || child.name == "Vertices" ||
           child.name == "PolygonVertexIndex" || child.name == "Edges";
  });
  if (Record* properties = geometry.find("Properties70")) {
    std::erase_if(properties->children,
                  [&](const Record& p) { return text_at(values_of(document, p), 0).starts_with("BBox"); });
  }
  std::vector<Record>& content = geometry.children;
  geometry.nested = true;
  if (geometry.find("GeometryVersion") == nullptr)
    content.push_back(make_record(document, "GeometryVersion", {int32_t{124}}));
  content.push_back(make_array(document, "Vertices", polygons.coordinates));
  content.push_back(make_array(document, "PolygonVertexIndex", polygons.indices));

  std::vector<Record> layer{make_record(document, "Version", {int32_t{100}})};
  const auto add_element = [&](const std::string& type, const char* mapping, const char* reference,
                               Record data) {
    content.push_back(layer_element(document, type, mapping, reference, std::move(data)));
    layer.push_back(make_record(
        document, "LayerElement", {},
        {make_record(document, "Type", {type}), make_record(document, "TypedIndex", {int32_t{0}})}));
  };
  add_element("LayerElementNormal", "ByPolygonVertex", "Direct",
              make_array(document, "Normals", flat_normals(polygons)));
  if (has_material)
    add_element("LayerElementMaterial", "AllSame", "IndexToDirect",
                make_array(document, "Materials", std::vector<int32_t>{0}));
  content.push_back(make_record(document, "Layer", {int32_t{0}}, std::move(layer)));
}

}  // namespace hullcheck::fbx
