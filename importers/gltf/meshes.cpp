#include "importers/gltf/meshes.h"

#include <draco/compression/decode.h>

#include <functional>
#include <numeric>

#include "base/errors.h"

namespace hullcheck::gltf {
namespace {

enum Mode { triangle_list = 4, triangle_strip = 5, triangle_fan = 6 };

// Reads a primitive's attribute, given its name and the number of components per element.
using AttributeReader = std::function<Numbers(const std::string& name, size_t width)>;

std::vector<Vec3> points_from(const Numbers& coordinates) {
  std::vector<Vec3> points;
  points.reserve(coordinates.size() / 3);
  for (size_t i = 0; i < coordinates.size(); i += 3) points.emplace_back(&coordinates[i]);
  return points;
}

std::unique_ptr<draco::Mesh> draco_decoded(std::string_view packed) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    refuse("the file is damaged: a Draco mesh does not decompress ({})", decoded.status().error_msg());
  return std::move(decoded).value();
}

Numbers draco_values(const draco::Mesh& source, size_t id, const Json& accessor, size_t width) {
  const auto* attribute = source.GetAttributeByUniqueId(id);
  if (attribute == nullptr) refuse("the file is damaged: a Draco mesh lacks one of its attributes");
  Numbers numbers(source.num_points() * width);
  for (draco::PointIndex i(0); i < source.num_points(); ++i)
    attribute->ConvertValue(attribute->mapped_index(i), static_cast<int8_t>(width),
                            &numbers[i.value() * width]);
  // The accessor may be normalised even though the Draco attribute is not.
  if (member(accessor, "normalized") == true && !attribute->normalized()) {
    const double unit = normalised_unit(size_member(accessor, "componentType"));
    for (double& number : numbers) number *= unit;
  }
  return numbers;
}

std::vector<Triangle> draco_triangles(const draco::Mesh& source) {
  std::vector<Triangle> triangles;
  for (draco::FaceIndex i(0); i < source.num_faces(); ++i)
    triangles.push_back({source.face(i)[0].value(), source.face(i)[1].value(), source.face(i)[2].value()});
  return triangles;
}

// Point and line primitives give no triangles.
std::vector<Triangle> triangles_of(const Numbers& indices, size_t mode) {
  std::vector<Triangle> triangles;
  if (mode < triangle_list || mode > triangle_fan) return triangles;
  const auto at = [&](size_t i) { return static_cast<uint32_t>(indices[i]); };
  for (size_t i = 2; i < indices.size(); i += mode == triangle_list ? 3 : 1) {
    triangles.push_back({at(mode == triangle_fan ? 0 : i - 2), at(i - 1), at(i)});
    if (mode == triangle_strip && i % 2 == 1) std::swap(triangles.back()[0], triangles.back()[1]);
  }
  return triangles;
}

// Whether the points match their accessor's `min` and `max`. True if those are absent or the data is
// normalised.
bool have_stated_bounds(const std::vector<Vec3>& points, const Json& accessor) {
  constexpr double rounding = 1e-3;  // A fraction of the bounds' diagonal. Some exporters write few digits.
  if (member(accessor, "min").size() != 3 || member(accessor, "max").size() != 3 ||
      member(accessor, "normalized") == true)
    return true;
  const Bounds stated(Vec3(accessor["min"].get<std::array<double, 3>>().data()),
                      Vec3(accessor["max"].get<std::array<double, 3>>().data()));
  const Bounds found = bounds_of(points);
  return (stated.min() - found.min()).norm() + (stated.max() - found.max()).norm() <=
         rounding * stated.sizes().norm();
}

// Applies linear blend skinning. A point with no weights does not move.
void skin(Mesh& mesh, const Json& attributes, const AttributeReader& read,
          const std::vector<Transform>& joints) {
  constexpr size_t per_set = 4;
  std::vector<Vec3> sums(mesh.points.size(), Vec3::Zero());
  Numbers totals(mesh.points.size());
  for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
    const Numbers indices = read(fmt::format("JOINTS_{}", set), per_set);
    const Numbers weights = read(fmt::format("WEIGHTS_{}", set), per_set);
    if (indices.size() != per_set * sums.size() || weights.size() != indices.size())
      refuse("the file is damaged: a skinned mesh does not have weights for each vertex");
    for (size_t i = 0; i < indices.size(); ++i) {
      if (weights[i] == 0) continue;
      if (!(indices[i] >= 0 && indices[i] < static_cast<double>(joints.size())))
        refuse("the file is damaged: a vertex names a joint that its skin lacks");
      sums[i / per_set] += weights[i] * (joints[static_cast<size_t>(indices[i])] * mesh.points[i / per_set]);
      totals[i / per_set] += weights[i];
    }
  }
  for (size_t i = 0; i < sums.size(); ++i) {
    if (totals[i] > 0) mesh.points[i] = sums[i] / totals[i];
  }
}

}  // namespace

Mesh MeshReader::read(size_t index, const Pose& pose) {
  Mesh mesh;
  for (const Json& primitive : member(item(json_, "meshes", index), "primitives"))
    append(mesh, read_primitive(primitive, pose));
  return mesh;
}

Mesh MeshReader::read_primitive(const Json& primitive, const Pose& pose) {
  const Json& attributes = member(primitive, "attributes");
  if (member(attributes, "POSITION").is_null()) return {};
  const Json& positions = item(json_, "accessors", attributes["POSITION"]);
  const Json& corners =
      primitive.contains("indices") ? item(json_, "accessors", primitive["indices"]) : positions;
  triangles_ += std::max(size_member(corners, "count"), size_member(positions, "count")) / 3;
  check_limit(triangles_, limits_.triangles, "the number of triangles", "triangles");

  const Json& packing = extension(primitive, "KHR_draco_mesh_compression");
  std::unique_ptr<draco::Mesh> unpacked;
  if (!packing.is_null()) unpacked = draco_decoded(accessors_.view_bytes(member(packing, "bufferView")));
  const AttributeReader attribute = [&](const std::string& name, size_t width) {
    const Json& accessor = item(json_, "accessors", member(attributes, name));
    const Json& ids = member(packing, "attributes");
    return ids.contains(name) ? draco_values(*unpacked, size_member(ids, name), accessor, width)
                              : accessors_.values(accessor, width);
  };
  Mesh mesh;
  if (unpacked) {
    mesh.points = points_from(attribute("POSITION", 3));
    if (mesh.points.size() != unpacked->num_points())
      refuse("the file is damaged: a Draco mesh has no positions");
    mesh.triangles = draco_triangles(*unpacked);
  } else {
    mesh = read_plain(primitive, positions);
  }
  morph(mesh, member(primitive, "targets"), pose.morph_weights);
  if (!pose.joints.empty()) skin(mesh, attributes, attribute, pose.joints);
  return mesh;
}

Mesh MeshReader::read_plain(const Json& primitive, const Json& positions) {
  Mesh mesh;
  mesh.points = points_from(accessors_.values(positions, 3));
  const size_t mode = size_member(primitive, "mode", triangle_list);
  // Trailing zeros can be valid data. They count as damage only if they contradict the stated bounds, or if
  // all three indices of the last triangle are 0.
  bool is_zeroed =
      accessors_.ends_in_zeroed_tail(positions, 3, 1) && !have_stated_bounds(mesh.points, positions);
  Numbers indices;
  if (primitive.contains("indices")) {
    const Json& corners = item(json_, "accessors", primitive["indices"]);
    indices = accessors_.values(corners, 1);
    is_zeroed |=
        mode == triangle_list && mesh.points.size() > 1 && accessors_.ends_in_zeroed_tail(corners, 1, 3);
  } else {
    indices.resize(mesh.points.size());
    std::iota(indices.begin(), indices.end(), 0);
  }
  if (is_zeroed)
    refuse("the file is damaged: it ends in zeros where its meshes should be, as after a failed copy");
  const auto point_count = static_cast<double>(mesh.points.size());
  if (!std::ranges::all_of(indices, [&](double index) { return index >= 0 && index < point_count; })) {
    refuse("the file is damaged: a face names a vertex that its mesh lacks");
  }
  mesh.triangles = triangles_of(indices, mode);
  return mesh;
}

void MeshReader::morph(Mesh& mesh, const Json& targets, const Numbers& weights) {
  for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
    const Json& accessor = member(targets[target], "POSITION");
    if (weights[target] == 0 || accessor.is_null()) continue;
    const std::vector<Vec3> moves = points_from(accessors_.values(item(json_, "accessors", accessor), 3));
    if (moves.size() != mesh.points.size())
      refuse("the file is damaged: a morph target does not match its mesh");
    for (size_t i = 0; i < moves.size(); ++i) mesh.points[i] += weights[target] * moves[i];
  }
}

}  // namespace hullcheck::gltf
