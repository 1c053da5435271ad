#include "importers/uasset/basic_shapes.h"

#include "base/text.h"

namespace hullcheck::uasset {
namespace {

constexpr double basic_radius = 0.5;  // m; each basic shape is a metre across, and centred on its origin

Shape upright_hull(double top_radius) {
  const Mesh faceted =
      round_shape(ShapeKind::cylinder, {-basic_radius * up, basic_radius * up, basic_radius, top_radius})
          .mesh;
  return hull_shape(make_solid(faceted.points).value_or(Solid()));
}

// The box's axes are in Unreal's order, because Unreal scales a box along the box's own axes.
Shape unturned_box(const Vec3& centre, double side, double height) {
  Shape shape = box_shape({centre, Mat3{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {side, side, height}});
  shape.flat_is_solid = true;
  return shape;
}

std::optional<Shape> shape_of_engine_mesh(const std::string& name) {
  if (name == "/engine/basicshapes/cube") return unturned_box(Vec3::Zero(), 1, 1);
  if (name == "/engine/basicshapes/plane") return unturned_box(Vec3::Zero(), 1, 0);
  if (name == "/engine/basicshapes/cylinder") return upright_hull(basic_radius);
  if (name == "/engine/basicshapes/cone") return upright_hull(0);
  if (name == "/engine/basicshapes/sphere")
    return round_shape(ShapeKind::sphere, {Vec3::Zero(), Vec3::Zero(), basic_radius, basic_radius});
  if (name == "/engine/maptemplates/sm_template_map_floor") return unturned_box({0, -0.25, 0}, 10, 0.5);
  return std::nullopt;
}

Asset stand_in_for(const std::string& package) {
  return {.file = path_from(package), .awaits_import = false, .is_stand_in = true, .editor_path = package};
}

}  // namespace

AssetRef engine_mesh(const std::string& package) {
  const std::optional<Shape> shape = shape_of_engine_mesh(lower_case(package));
  if (!shape) return nullptr;
  Asset asset = stand_in_for(package);
  const Site site{asset.file};
  const std::string name = text_of(asset.file.filename());
  asset.bodies.push_back(
      {.name = name,
       .site = site,
       .art = std::make_shared<Art>(shape->mesh),
       .colliders = {{name + "'s collision", *shape, cook(*shape), site, Nature::stated}},
       .why_read_only = package + " belongs to the engine; move the actor, or give it a mesh of your own"});
  asset.totals = count_totals(asset);
  return std::make_shared<Asset>(std::move(asset));
}

AssetRef missing_mesh(const std::string& package) { return std::make_shared<Asset>(stand_in_for(package)); }

}  // namespace hullcheck::uasset
