#include "importers/godot/meshes.h"

#include "base/bytes.h"
#include "geometry/winding.h"
#include "importers/scenes/simple_meshes.h"

namespace hullcheck::godot {
namespace {

constexpr int most_sides = 24;  // Within 1% of a circle. Godot draws 64.

Vec3 position_at(ByteReader vertex, int64_t format, bool is_old, const Bounds& bounds) {
  constexpr int64_t old_has_halves = 1 << 9;
  constexpr int64_t is_compressed = 1 << 29;
  Vec3 point;
  for (double& part : point) {
    if (is_old && (format & old_has_halves) != 0) {
      part = static_cast<float>(Eigen::numext::bit_cast<Eigen::half>(vertex.read<uint16_t>()));
    } else if (!is_old && (format & is_compressed) != 0) {
      part = vertex.read<uint16_t>() / double{UINT16_MAX};
    } else {
      part = vertex.read<float>();
    }
  }
  return !is_old && (format & is_compressed) != 0 ? Vec3(bounds.min() + point.cwiseProduct(bounds.sizes()))
                                                  : point;
}

Mesh packed_surface(const Value& surface) {
  const bool is_old = !surface["array_data"].is_null();
  const int64_t format = surface["format"].whole();
  const std::string& vertices = surface[is_old ? "array_data" : "vertex_data"].text();
  const auto count = static_cast<size_t>(surface["vertex_count"].whole());
  const std::vector<Vec3> box = surface["aabb"].points();
  const bool is_2d = (format >> (is_old ? 18 : 25) & 1) != 0;
  if (is_2d || count == 0) return {};
  if (count > vertices.size() || box.size() != 2) refuse("one of its surfaces is damaged");
  const Bounds bounds(box[0], box[0] + box[1]);
  // From Godot 4.2, all the positions come before the normals.
  const size_t stride = is_old || format >> 35 == 0 ? vertices.size() / count
                        : (format >> 29 & 1) != 0   ? 8
                                                    : 12;
  std::vector<Vec3> points;
  for (size_t i = 0; i < count; ++i)
    points.push_back(position_at({vertices, i * stride}, format, is_old, bounds));
  if (!padded(bounds, 0.01 * bounds.diagonal().norm()).contains(bounds_of(points)))
    refuse("its vertex format is not supported");

  ByteReader stored{surface[is_old ? "array_index_data" : "index_data"].text()};
  const bool is_wide =
      stored.left() / sizeof(uint32_t) >= static_cast<size_t>(surface["index_count"].whole());
  std::vector<double> indices;
  while (stored.left() > 0) indices.push_back(is_wide ? stored.read<uint32_t>() : stored.read<uint16_t>());
  return from_clockwise(std::move(points), indices);
}

Mesh array_mesh(const Resource& resource) {
  constexpr size_t index_array = 8;
  Mesh mesh;
  const auto add = [&](const Value& surface, int64_t triangles) {
    if (surface["primitive"].whole() > triangles)
      refuse("it is made of triangle strips, which are not supported");
    if (surface["primitive"].whole() < triangles) return;
    const std::span<const Value> arrays = surface["arrays"].items();  // As Blender's exporter writes it.
    append(mesh, arrays.size() > index_array
                     ? from_clockwise(arrays[0].points(), arrays[index_array].numbers())
                     : packed_surface(surface));
  };
  for (const Value& surface : resource["_surfaces"].items()) add(surface, 3);
  for (const auto& [key, property] : resource.section->properties) {
    if (key.starts_with("surfaces/")) add(property.value, 4);
  }
  return mesh;
}

Mesh plane_mesh(const Resource& resource) {
  const bool is_quad = resource.type() == "QuadMesh";
  const std::span<const double> size = resource["size"].numbers();
  const double width = size.size() == 2 ? size[0] : is_quad ? 1 : 2;
  const double depth = size.size() == 2 ? size[1] : width;
  const int64_t facing = resource["orientation"].whole(is_quad ? 2 : 1);
  const Mesh mesh = facing == 0   ? scenes::rectangle_mesh({0, 0, -width}, {0, depth, 0})
                    : facing == 1 ? scenes::rectangle_mesh({width, 0, 0}, {0, 0, -depth})
                                  : scenes::rectangle_mesh({width, 0, 0}, {0, depth, 0});
  return transformed(mesh, Transform(Eigen::Translation3d(resource["center_offset"].vector(Vec3::Zero()))));
}

Mesh prism_mesh(const Vec3& size, double ridge) {
  Mesh mesh = box_mesh({.size = size});
  for (Vec3& point : mesh.points) point.x() = point.y() > 0 ? (ridge - 0.5) * size.x() : point.x();
  return scenes::welded(mesh);
}

Mesh sphere_mesh(double radius, double height, bool is_half, int sides) {
  Mesh mesh = scenes::capsule_mesh(1, 0, sides);
  for (Vec3& point : mesh.points) {
    point.y() = is_half ? std::max(point.y(), 0.0) : point.y() / 2;
    point = point.cwiseProduct(Vec3(radius, height, radius));
  }
  return mesh;
}

Mesh torus_mesh(double inner, double outer) {
  constexpr int steps = 12;
  std::vector<std::pair<double, double>> outline;
  for (int step = 0; step <= steps; ++step) {
    const double angle = radians(360) * (step % steps) / steps;
    outline.emplace_back((inner + outer) / 2 + (outer - inner) / 2 * std::cos(angle),
                         (outer - inner) / 2 * std::sin(angle));
  }
  return scenes::lathed(outline, most_sides);
}

Mesh built_mesh(const Resource& resource) {
  const std::string_view type = resource.type();
  const bool is_old = resource.document->is_godot_3;
  const double unit = is_old ? 2 : 1;  // Most of Godot 3's defaults are twice as large.
  const Vec3 size = resource["size"].vector(Vec3::Constant(unit));
  const double radius = resource["radius"].number(unit / 2);
  const auto sides =
      static_cast<int>(std::clamp<int64_t>(resource["radial_segments"].whole(most_sides), 3, most_sides));
  if (type == "ArrayMesh") return array_mesh(resource);
  if (type == "BoxMesh" || type == "CubeMesh") return box_mesh({.size = size.cwiseAbs()});
  if (type == "PlaneMesh" || type == "QuadMesh") return plane_mesh(resource);
  if (type == "PrismMesh") return prism_mesh(size, resource["left_to_right"].number(0.5));
  if (type == "SphereMesh")
    return sphere_mesh(radius, resource["height"].number(unit), resource["is_hemisphere"].flag(), sides);
  if (type == "TorusMesh")
    return torus_mesh(resource["inner_radius"].number(0.5), resource["outer_radius"].number(1));
  if (type == "CylinderMesh")
    return scenes::cylinder_mesh(resource["bottom_radius"].number(unit / 2),
                                 resource["top_radius"].number(unit / 2), resource["height"].number(2),
                                 sides);
  if (type != "CapsuleMesh") refuse("it is a {}, which is not supported", type);
  if (!is_old)
    return scenes::capsule_mesh(radius, std::max(resource["height"].number(2) - 2 * radius, 0.0), sides);
  return transformed(scenes::capsule_mesh(radius, resource["mid_height"].number(1), sides),
                     Transform(rotation_about(Vec3::UnitX(), radians(90))));
}

}  // namespace

Mesh from_clockwise(std::vector<Vec3> points, std::span<const double> indices) {
  Mesh mesh{std::move(points)};
  const auto corner = [&](size_t i) {
    if (indices.empty()) return static_cast<uint32_t>(i);
    if (!(indices[i] >= 0 && indices[i] < static_cast<double>(mesh.points.size())))
      refuse("one of its surfaces is damaged");
    return static_cast<uint32_t>(indices[i]);
  };
  const size_t corners = indices.empty() ? mesh.points.size() : indices.size();
  for (size_t i = 0; i + 3 <= corners; i += 3)
    mesh.triangles.push_back({corner(i), corner(i + 2), corner(i + 1)});
  return mesh;
}

scenes::MeshRef mesh_of(const Resource& resource) {
  std::optional<scenes::Form>& form = resource.section->form;
  if (!form) {
    Mesh mesh = built_mesh(resource);
    if (resource["flip_faces"].flag()) mesh = with_faces_turned(mesh, every_triangle(mesh));
    form = {.kind = ShapeKind::mesh, .mesh = scenes::share_mesh(std::move(mesh))};
  }
  if (!form->mesh) refuse("it is not a mesh");
  return form->mesh;
}

}  // namespace hullcheck::godot
