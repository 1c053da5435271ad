#include "importers/fbx/read_scene.h"

#include "base/errors.h"
#include "base/text.h"
#include "importers/fbx/assimp_scene.h"
#include "importers/fbx/transforms.h"
#include "importers/nodes/node_uses.h"

namespace hullcheck::fbx {
namespace {

using namespace std::string_literals;

struct Model {
  const Object* object;
  std::optional<size_t> parent;
  Properties properties;
  const Object* geometry = nullptr;
};

Transform units_and_axes(const Document& document) {
  const Properties settings = properties_of(document, document.root.find("GlobalSettings"));
  const double centimetres = number_property(settings, "UnitScaleFactor", 1);
  Mat3 axes = Mat3::Zero();
  const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
  for (int row = 0; row < 3; ++row) {
    const double axis = number_property(settings, names.at(row), row);
    if (axis >= 0 && axis <= 2)
      axes(row, static_cast<int>(axis)) = number_property(settings, names.at(row) + "Sign", 1) < 0 ? -1 : 1;
  }
  if (axes.determinant() == 0)
    refuse("the file is damaged: its up, front and side axes are not all different");
  if (!(centimetres > 0 && std::isfinite(centimetres)))
    refuse("the file is damaged: its unit is {} cm", centimetres);
  return Transform(axes * centimetres / 100);
}

// Parents before children, in file order.
std::vector<Model> list_models(const Document& document, const Objects& objects, const ReadLimits& limits) {
  Properties defaults = properties_of(document, property_template(document, "Model"));
  std::erase_if(defaults, [](const auto& property) {
    constexpr std::array<std::string_view, 7> used{"Lcl ", "Geometric", "Rotation", "Scaling",
                                                   "Pre",  "Post",      "Inherit"};
    const std::string& name = property.first;
    return name.find("Min") != std::string::npos || name.find("Max") != std::string::npos ||
           !starts_with_any(name, used);
  });
  struct Visit {
    int64_t id;
    std::optional<size_t> parent;
    size_t depth;
  };
  std::vector<Model> models;
  for (std::vector<Visit> pending{{0, {}, 0}}; !pending.empty();) {
    const Visit visit = pending.back();
    pending.pop_back();
    check_limit(visit.depth, limits.depth, "the depth of its node hierarchy", "depth");
    check_limit(models.size(), limits.nodes, "the number of nodes", "nodes");
    const Object& object = objects.at(visit.id);
    std::optional<size_t> self;
    if (visit.id != 0) {
      self = models.size();
      models.push_back({&object, visit.parent, properties_of(document, object.record, defaults)});
    }
    for (auto id = object.children.rbegin(); id != object.children.rend(); ++id) {
      const Object& child = objects.at(*id);
      if (child.type() == "Model") pending.push_back({*id, self, visit.depth + 1});
      if (self && child.type() == "Geometry" && child.subclass == "Mesh") models[*self].geometry = &child;
    }
  }
  return models;
}

// The polygons-only copy of the file for Assimp. Every model is at the root, named after its geometry's id.
struct BareFile {
  Document document;
  std::vector<Record> objects;
  std::vector<Record> connections;

  int64_t add(const char* type, const std::string& name, std::vector<Record> content, int64_t parent = 0) {
    const auto id = static_cast<int64_t>(objects.size() + 1);
    objects.push_back(
        make_record(document, type, {id, stored_name(document, name, type), "Mesh"s}, std::move(content)));
    connections.push_back(make_record(document, "C", {"OO"s, id, parent}));
    return id;
  }

  std::string bytes() {
    document.root.nested = true;
    document.root.children.push_back(make_record(document, "FBXHeaderExtension", {},
                                                 {make_record(document, "FBXVersion", {int32_t{7400}})}));
    document.root.children.push_back(make_record(document, "Objects", {}, std::move(objects)));
    document.root.children.push_back(make_record(document, "Connections", {}, std::move(connections)));
    return serialise(document);
  }
};

// Most game art has only triangles and convex quads, which are cut here just as Assimp would cut them. The
// result holds corner numbers. It is absent if any polygon is of another kind.
std::optional<std::vector<Triangle>> simple_triangles(const Polygons& polygons) {
  const auto is_convex_quad = [&](uint32_t first) {
    constexpr double least_sine = 0.05;  // At a straighter corner, Assimp's rounding decides the diagonal.
    const auto point = [&](uint32_t i) {
      return Vec3(&polygons.coordinates[3 * size_t{point_index(polygons.indices[first + i % 4])}]);
    };
    const Vec3 normal = (point(2) - point(0)).cross(point(3) - point(1)).normalized();
    const std::array<uint32_t, 4> corners{0, 1, 2, 3};
    return std::ranges::all_of(corners, [&](uint32_t i) {
      return (point(i + 1) - point(i))
                 .normalized()
                 .cross((point(i + 2) - point(i + 1)).normalized())
                 .dot(normal) > least_sine;
    });
  };
  std::vector<Triangle> triangles;
  uint32_t first = 0;
  for (uint32_t last = 0; last < polygons.indices.size(); ++last) {
    if (point_index(polygons.indices[last]) >= polygons.coordinates.size() / 3) return std::nullopt;
    if (polygons.indices[last] >= 0) continue;
    if (last != first + 2 && (last != first + 3 || !is_convex_quad(first))) return std::nullopt;
    for (uint32_t corner = first + 2; corner <= last; ++corner)
      triangles.push_back({first, corner - 1, corner});
    first = last + 1;
  }
  return first == polygons.indices.size() ? std::optional(std::move(triangles)) : std::nullopt;
}

// Assimp gives each polygon corner a separate float vertex, so its triangles are mapped back to the file's
// vertices. Also returns the first corner of each triangle.
std::pair<Mesh, TriangleList> mesh_of(const Polygons& polygons, const std::vector<Triangle>& by_corner) {
  Mesh mesh;
  mesh.points.reserve(polygons.coordinates.size() / 3);
  for (size_t i = 0; i < polygons.coordinates.size(); i += 3)
    mesh.points.emplace_back(&polygons.coordinates[i]);
  TriangleList first_corner;
  for (const auto& [a, b, c] : by_corner) {
    const auto point = [&](uint32_t corner) { return point_index(polygons.indices.at(corner)); };
    mesh.triangles.push_back({point(a), point(b), point(c)});
    first_corner.push_back(a);
  }
  return {std::move(mesh), std::move(first_corner)};
}

// The `usage` property. Enfusion accepts the property's name in any letter case.
std::string usage_of(const Properties& properties) {
  for (const auto& [name, values] : properties) {
    if (lower_case(name) == "usage") return text_at(values, 0);
  }
  return {};
}

std::vector<std::string> notes_on_curved_surfaces(const std::vector<Model>& models, const Objects& objects) {
  constexpr std::array<std::string_view, 3> curved{"NurbsSurface", "TrimNurbsSurface", "Patch"};
  const auto is_curved = [&](int64_t id) {
    const Object& object = objects.at(id);
    return object.type() == "Geometry" &&
           (object.subclass == "Nurbs" || starts_with_any(object.subclass, curved));
  };
  const auto has_one = [&](const Model& model) {
    return std::ranges::any_of(model.object->children, is_curved);
  };
  if (std::ranges::none_of(models, has_one)) return {};
  return {"NURBS and patch surfaces are not read, and were not checked. Export them as polygons."};
}

}  // namespace

FbxScene read_scene(const Document& document, const Objects& objects, const ReadLimits& limits) {
  const std::vector<Model> models = list_models(document, objects, limits);
  BareFile file;
  std::map<std::string, Mesh> loaded;
  std::map<int64_t, Polygons> geometries;
  Budget budget{.limit_mb = limits.decompressed_mb};
  size_t triangles = 0;
  for (const Model& model : models) {
    const Object* geometry = model.geometry;
    if (geometry == nullptr || geometries.contains(geometry->id)) continue;
    const Polygons& polygons = geometries[geometry->id] = polygons_of(document, *geometry, budget);
    triangles += polygons.indices.size() / 3;
    check_limit(triangles, limits.triangles, "the number of triangles", "triangles");
    if (std::optional<std::vector<Triangle>> simple = simple_triangles(polygons)) {
      loaded[fmt::format("mesh{}", geometry->id)].triangles = std::move(*simple);
      continue;
    }
    const int64_t holder = file.add("Model", fmt::format("mesh{}", geometry->id),
                                    {make_record(file.document, "Properties70", {})});
    file.add("Geometry", "",
             {make_array(file.document, "Vertices", polygons.coordinates),
              make_array(file.document, "PolygonVertexIndex", polygons.indices)},
             holder);
  }
  if (!file.objects.empty()) loaded.merge(load_with_assimp(std::exchange(file, {}).bytes()));

  std::map<int64_t, std::pair<std::shared_ptr<const Mesh>, std::shared_ptr<const TriangleList>>> meshes;
  for (const auto& [id, polygons] : geometries) {
    auto [mesh, first_corner] = mesh_of(polygons, loaded[fmt::format("mesh{}", id)].triangles);
    meshes[id] = {std::make_shared<Mesh>(std::move(mesh)),
                  std::make_shared<TriangleList>(std::move(first_corner))};
  }

  // Not in one initialiser: if a later member's value throws, GCC 12 destroys a nested aggregate twice.
  FbxScene result;
  result.root = units_and_axes(document);
  Eigen::Index up_axis = 0;
  const double metres = result.root.linear().row(1).cwiseAbs().maxCoeff(&up_axis);
  result.scene.unit = metres;
  result.scene.units = fmt::format("1 unit = {:g} cm, {} up", metres * 100, "XYZ"[up_axis]);
  std::vector<NodeFrame> frames;
  for (const Model& model : models) {
    frames.push_back(
        frame_of(model.properties, model.parent ? frames[*model.parent] : NodeFrame{result.root}));
    NodeSource source{.frame = frames.back().to_world,
                      .local = local_transform(model.properties),
                      .geometric = geometric_transform(model.properties),
                      .scale = vector_property(model.properties, "Lcl Scaling", Vec3::Ones()),
                      .scaling_pivot = vector_property(model.properties, "ScalingPivot", Vec3::Zero()),
                      .rotation_pivot = vector_property(model.properties, "RotationPivot", Vec3::Zero()),
                      .is_deformed = model.geometry != nullptr && !model.geometry->children.empty()};
    const std::string& subclass = model.object->subclass;
    SceneNode node{.id = model.object->id,
                   .name = model.object->name,
                   .parent = model.parent,
                   .world = source.frame * source.geometric,
                   .usage = usage_of(model.properties),
                   .could_be_mesh = subclass == "Mesh" || subclass == "Null",
                   .is_bone = subclass == "LimbNode" || subclass == "Limb" || subclass == "Root",
                   .is_lod_group = subclass == "LodGroup"};
    if (model.geometry != nullptr) {
      source.geometry = model.geometry->id;
      std::tie(node.mesh, source.first_corner) = meshes.at(source.geometry);
      node.mesh_name = model.geometry->name;
    }
    result.scene.nodes.push_back(std::move(node));
    result.sources.push_back(std::move(source));
  }
  check_triangle_count(result.scene, limits);
  if (points_to_enfusion(result.scene)) result.scene.points_to = Engine::enfusion;
  result.scene.notes = notes_on_curved_surfaces(models, objects);
  return result;
}

}  // namespace hullcheck::fbx
