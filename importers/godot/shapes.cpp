#include "importers/godot/shapes.h"

#include <fmt/ranges.h>

#include "importers/godot/meshes.h"
#include "importers/scenes/simple_meshes.h"

namespace hullcheck::godot {
namespace {

using scenes::Form;

Mesh height_map(const Resource& shape) {
  const std::span<const double> heights = shape["map_data"].numbers();
  const int64_t width = shape["map_width"].whole(2);
  const int64_t depth = shape["map_depth"].whole(2);
  const int64_t most = std::max<int64_t>(std::ssize(heights), 4);
  if (width < 1 || depth < 1 || width > most / depth) refuse("a height map has fewer heights than points");
  Mesh mesh;
  const Vec3 middle = Vec3(static_cast<double>(width - 1), 0, static_cast<double>(depth - 1)) / 2;
  const auto row = static_cast<uint32_t>(width);
  for (uint32_t i = 0; i < width * depth; ++i) {
    const uint32_t z = i / row;
    mesh.points.emplace_back(Vec3(i % row, i < heights.size() ? heights[i] : 0, z) - middle);
    if (z == 0 || i % row == 0) continue;
    mesh.triangles.push_back({i - row - 1, i - 1, i - row});
    mesh.triangles.push_back({i - row, i - 1, i});
  }
  // A height that is not a number makes a hole.
  std::erase_if(mesh.triangles,
                [&](const Triangle& triangle) { return !all_finite(mesh.corners(triangle)); });
  return submesh(mesh, every_triangle(mesh));
}

std::optional<Form> of_mesh(ShapeKind kind, Mesh mesh) {
  if (mesh.points.empty()) return std::nullopt;
  return Form{.kind = kind, .mesh = scenes::share_mesh(std::move(mesh))};
}

std::optional<Form> decoded_shape(const Resource& shape) {
  const std::string_view type = shape.type();
  const bool is_old = shape.document->is_godot_3;
  double radius = std::abs(shape["radius"].number(is_old ? 1 : 0.5));
  if (type == "BoxShape") {
    const Vec3 size = shape["size"].vector(Vec3::Constant(is_old ? 2 : 1));
    return Form{.size = 2 * shape["extents"].vector(size / 2).cwiseAbs()};
  }
  if (type == "SphereShape") return Form{.kind = ShapeKind::sphere, .radius = radius};
  if (type == "CylinderShape")
    return Form{.kind = ShapeKind::cylinder, .radius = radius, .length = shape["height"].number(2)};
  if (type == "CapsuleShape") {
    if (is_old)
      return Form{.kind = ShapeKind::capsule, .radius = radius, .length = shape["height"].number(1)};
    const double height = shape["height"].number(std::max(2.0, 2 * radius));
    radius = std::min(radius, height / 2);
    return Form{.kind = ShapeKind::capsule, .radius = radius, .length = height - 2 * radius};
  }
  if (type == "ConvexPolygonShape") return of_mesh(ShapeKind::hull, {shape["points"].points()});
  if (type == "ConcavePolygonShape")
    return of_mesh(ShapeKind::mesh, scenes::welded(from_clockwise(shape["data"].points())));
  if (type == "HeightMapShape") return of_mesh(ShapeKind::mesh, height_map(shape));
  return std::nullopt;
}

Form prism(std::span<const Vec3> outline, double depth) {
  Mesh mesh;
  for (const Vec3& point : outline) {
    for (const double side : {-depth / 2, depth / 2}) mesh.points.emplace_back(point.x(), point.y(), side);
  }
  return {.kind = ShapeKind::hull, .mesh = scenes::share_mesh(std::move(mesh))};
}

std::vector<double> coordinates_of(const Form& form) {
  std::vector<double> numbers;
  const auto add = [&](const Vec3& point) { numbers.insert(numbers.end(), point.begin(), point.end()); };
  if (form.kind == ShapeKind::hull) std::ranges::for_each(form.mesh->points, add);
  for (const auto& [a, b, c] : form.kind == ShapeKind::mesh ? form.mesh->triangles : std::vector<Triangle>())
    std::ranges::for_each(form.mesh->corners({a, c, b}), add);
  return numbers;
}

}  // namespace

std::optional<Form> form_of(const Resource& shape) {
  if (!shape.type().ends_with("Shape")) return std::nullopt;
  if (!shape.section->form) shape.section->form = decoded_shape(shape);
  return shape.section->form;
}

Transform form_to_node(ShapeKind kind, bool is_godot_3) {
  Transform turn = Transform::Identity();
  if (kind == ShapeKind::capsule && is_godot_3) turn.linear() << 1, 0, 0, 0, 0, -1, 0, 1, 0;
  return turn;
}

// Clips ears off the polygon until the rest is convex. Godot decomposes it differently, but covers the same
// space.
std::vector<Form> extruded(std::span<const double> polygon, double depth) {
  constexpr size_t most_corners = 512;
  if (polygon.size() > 2 * most_corners) refuse("a collision polygon has more than {} corners", most_corners);
  std::vector<Vec3> outline;
  for (size_t i = 0; i + 2 <= polygon.size(); i += 2) outline.emplace_back(polygon[i], polygon[i + 1], 0);
  const auto turn = [](const Vec3& a, const Vec3& b, const Vec3& c) { return area_vector({a, b, c}).z(); };
  const auto corner = [&](size_t i) {
    return Corners{outline[(i + outline.size() - 1) % outline.size()], outline[i],
                   outline[(i + 1) % outline.size()]};
  };
  double area = 0;
  for (size_t i = 0; i < outline.size(); ++i) area += turn(Vec3::Zero(), outline[i], corner(i)[2]);
  if (area < 0) std::ranges::reverse(outline);

  std::vector<Form> pieces;
  while (outline.size() >= 3) {
    bool is_convex = true;
    std::optional<size_t> ear;
    for (size_t i = 0; i < outline.size(); ++i) {
      const Corners c = corner(i);
      const auto is_inside = [&](const Vec3& point) {
        return std::ranges::count(c, point) == 0 && turn(c[0], c[1], point) >= 0 &&
               turn(c[1], c[2], point) >= 0 && turn(c[2], c[0], point) >= 0;
      };
      is_convex &= turn(c[0], c[1], c[2]) >= 0;
      if (!ear && turn(c[0], c[1], c[2]) > 0 && std::ranges::none_of(outline, is_inside)) ear = i;
    }
    if (is_convex) pieces.push_back(prism(outline, depth));
    if (is_convex || !ear) break;
    pieces.push_back(prism(corner(*ear), depth));
    outline.erase(outline.begin() + static_cast<ptrdiff_t>(*ear));
  }
  return pieces;
}

std::string constructor_text(std::string_view name, std::span<const double> numbers,
                             const Document& document) {
  std::vector<std::string> texts;
  std::ranges::transform(numbers, std::back_inserter(texts), scenes::number_text);
  return fmt::format("{0}({1}{2}{1})", name, document.format == 2 ? " " : "", fmt::join(texts, ", "));
}

ShapeText shape_text(const Form& form, const Document& document) {
  using scenes::number_text;
  const bool is_old = document.is_godot_3;
  const auto named = [&](const char* name) { return fmt::format("{}Shape{}", name, is_old ? "" : "3D"); };
  const std::pair radius("radius", number_text(form.radius));
  if (form.kind == ShapeKind::sphere) return {named("Sphere"), {radius}};
  if (form.kind == ShapeKind::cylinder)
    return {named("Cylinder"), {{"height", number_text(form.length)}, radius}};
  if (form.kind == ShapeKind::capsule)
    return {named("Capsule"),
            {radius, {"height", number_text(form.length + (is_old ? 0 : 2 * form.radius))}}};
  if (form.kind == ShapeKind::box) {
    const Vec3 size = form.size / (is_old ? 2 : 1);
    return {named("Box"),
            {{is_old ? "extents" : "size", constructor_text("Vector3", {size.data(), 3}, document)}}};
  }
  const std::string points =
      constructor_text(is_old ? "PoolVector3Array" : "PackedVector3Array", coordinates_of(form), document);
  if (form.kind == ShapeKind::hull) return {named("ConvexPolygon"), {{"points", points}}};
  return {named("ConcavePolygon"), {{"data", points}}};
}

}  // namespace hullcheck::godot
