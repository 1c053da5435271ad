#include "importers/uasset/placing.h"

#include "importers/uasset/assemblies.h"
#include "importers/uasset/basic_shapes.h"
#include "importers/uasset/body_setup.h"
#include "importers/uasset/frame.h"
#include "importers/uasset/instances.h"
#include "importers/uasset/profiles.h"

namespace hullcheck::uasset {
namespace {

// What a component needs to know about its static mesh.
struct PlacedMesh {
  AssetRef asset;
  Properties default_instance{};  // The mesh's default collision settings.
  bool collides_by_its_art = false;
};

// Complex collision as simple: the render triangles take the place of the shapes.
AssetRef with_art_as_collision(const Asset& mesh, bool simulates) {
  Asset copy = mesh;
  Body& body = copy.bodies.at(0);
  body.role = Role::unknown;
  body.uses_complex_as_simple = true;
  body.colliders.clear();
  // If the triangles could not be read, the bounding box stands in for them, so that simulating complex
  // collision is still reported.
  const bool takes_bounds = body.art->empty() && simulates && !body.art->bounds().isEmpty();
  const Shape shape{ShapeKind::mesh, takes_bounds ? box_mesh(box_of(body.art->bounds())) : body.art->mesh()};
  if (!shape.mesh.triangles.empty())
    body.colliders.push_back({"Complex collision", shape, cook(shape), body.site, Nature::art_itself});
  return std::make_shared<Asset>(std::move(copy));
}

bool is_a_mesh_actors_own(const Component& component) {
  return component.actor->its_class->base == "StaticMeshActor" && component.name == "StaticMeshComponent0";
}

bool is_a_characters_capsule(const Component& component) { return component.name == "CollisionCylinder"; }

// The shape of a box, sphere or capsule component, in Unreal's space. The default sizes are the engine's.
std::optional<Shape> shape_of_component(const Component& component) {
  constexpr double least_size = 0.01;  // cm; the engine makes nothing smaller
  const Inherited& values = component.values;
  const std::string& type = component.its_class->base;
  if (type == "BoxComponent")
    return box_shape(
        {.size = 2 * values.vector("BoxExtent", Vec3::Constant(32)).cwiseAbs().cwiseMax(least_size)});
  if (type == "SphereComponent") {
    const double radius = std::max(values.number("SphereRadius", 32), least_size);
    return round_shape(ShapeKind::sphere, {Vec3::Zero(), Vec3::Zero(), radius, radius});
  }
  if (type != "CapsuleComponent") return std::nullopt;
  const bool is_character = is_a_characters_capsule(component);
  const double radius = std::max(values.number("CapsuleRadius", is_character ? 34 : 22), least_size);
  const Vec3 end =
      Vec3::UnitZ() * std::max(values.number("CapsuleHalfHeight", is_character ? 88 : 44) - radius, 0.0);
  return round_shape(ShapeKind::capsule, {-end, end, radius, radius});
}

std::string settings_text(Library& library) {
  const Path file = library.content.engine_settings();
  const Bytes text = file.empty() ? nullptr : library.project.files.read_if_there(file);
  return text ? *text : "";
}

class Placer {
 public:
  Placer(const Actors& actors, Library& library, Asset& scene)
      : library_(library),
        scene_(scene),
        profiles_(settings_text(library)),
        assemblies_(actors, scene.file) {}

  void place(const Component& component, const std::string& name) {
    if (const Object mesh = component.values["StaticMesh"]) return place_mesh(component, name, mesh);
    if (const std::optional<Shape> shape = shape_of_component(component)) {
      Body body{.name = name,
                .colliders = {{component.name, transformed(*shape, from_unreal()), {}, {}, Nature::stated}}};
      body.is_character = is_a_characters_capsule(component);
      body.colliders[0].shape.flat_is_solid = shape->kind == ShapeKind::box;
      add_body(component, body, body.is_character ? "Pawn" : "OverlapAllDynamic");
    } else if (const Object setup = component.values["BrushBodySetup"];
               setup && component.actor->its_class->base == "BlockingVolume") {
      Body body{.name = name};
      read_body_setup(setup.properties(), setup.package->tables.v5 > 0, body, scene_.notes);
      add_body(component, body, "InvisibleWall");
    }
  }

 private:
  const PlacedMesh& mesh_at(const Object& reference) {
    const Object object = library_.follow(reference);
    const auto [entry, is_new] = meshes_.try_emplace(object);
    PlacedMesh& mesh = entry->second;
    if (!is_new) return mesh;
    const std::string package = reference.path().front();
    mesh.asset = missing_mesh(package);
    if (const AssetRef own = engine_mesh(package)) {
      mesh.asset = own;
    } else if (object.is_loaded() && object.type() == "StaticMesh" && object.package->file != scene_.file) {
      read_mesh(object, mesh);
    }
    return mesh;
  }

  void read_mesh(const Object& object, PlacedMesh& mesh) {
    try {
      Reader tail = object.tail();
      tail.skip("strip flags and cooked switch", 2 + int_size);
      const Properties& values = object.at(tail.read<int32_t>()).properties();
      mesh = {library_.project.definition(object.package->file), values.nested("DefaultInstance"),
              values.word("CollisionTraceFlag") == "CTF_UseComplexAsSimple"};
    } catch (const ReadError& error) {
      library_.gaps.add("These files could not be read",
                        fmt::format("{} ({})", object.package->file.filename(), error.what()));
    }
  }

  AssetRef target_for(const PlacedMesh& mesh, const Overrides& use) {
    if (use.response == Response::none) return mesh.asset;
    // The sky sphere is in nearly every level and is never solid, so it is not reported as missing.
    if (mesh.asset->bodies.empty() && !mesh.asset->editor_path.ends_with("/SM_SkySphere"))
      library_.gaps.add("These meshes were not found, so their placements were not checked",
                        mesh.asset->editor_path);
    if (!mesh.collides_by_its_art) return mesh.asset;
    const bool simulates = use.role == Role::dynamic;
    AssetRef& complex = complex_meshes_[{mesh.asset.get(), simulates && mesh.asset->totals.triangles == 0}];
    if (!complex) complex = with_art_as_collision(*mesh.asset, simulates);
    return complex;
  }

  Overrides use_of(const Component& component, const std::vector<Properties>& settings,
                   const std::string& profile) {
    const Actor& actor = *component.actor;
    Overrides use = profiles_.collision_of(settings, profile);
    if (!actor.values.is_on("bActorEnableCollision", true) || actor.values.is_on("bIsEditorOnlyActor") ||
        component.values.is_on("bIsEditorOnly"))
      use.response = Response::none;
    use.role = simulates(component)                 ? Role::dynamic
               : use.response == Response::overlaps ? Role::trigger
                                                    : Role::fixed;
    const bool is_made_in_code = actor.its_class->node(component.name) == nullptr;
    for (const Class* each : {component.its_class, is_made_in_code ? actor.its_class : component.its_class}) {
      if (each->is_complete() && !each->is_the_engines() && use.response == Response::blocks)
        library_.gaps.add(
            "These classes are written in C++, so any collision that their constructors set up was not "
            "checked",
            each->base);
    }
    return use;
  }

  void place_mesh(const Component& component, const std::string& name, const Object& reference) {
    if (reference.type() != "StaticMesh" && reference.type() != "ObjectRedirector") return;
    const std::string& type = component.its_class->base;
    if (type == "SplineMeshComponent")
      return library_.gaps.add("Spline meshes bend their collision, and were not checked",
                               component.actor->label);
    const PlacedMesh& mesh = mesh_at(reference);
    const bool is_plain = is_a_mesh_actors_own(component);
    const Overrides use = component.values.is_on("bUseDefaultCollision", is_plain)
                              ? use_of(component, {mesh.default_instance}, "BlockAll")
                              : use_of(component, component.values.parts_of("BodyInstance"),
                                       is_plain ? "BlockAll" : "BlockAllDynamic");
    const AssetRef target = target_for(mesh, use);
    const Pose pose = component.pose.value_or(Pose());
    const auto add = [&](const Pose& where) {
      scene_.instances.push_back({.target = target,
                                  .transform = in_our_space(where),
                                  .overrides = use,
                                  .name = name,
                                  .assembly = assemblies_.of(component)});
    };
    if (type.find("InstancedStaticMesh") == std::string::npos) return add(pose);
    for (const Pose& instance : instances_of(component.values)) add(composed(instance, pose));
  }

  void add_body(const Component& component, Body body, const std::string& profile) {
    const Overrides use = use_of(component, component.values.parts_of("BodyInstance"), profile);
    if (use.response == Response::none || body.colliders.empty()) return;
    body = placed(body, in_our_space(component.pose.value_or(Pose())), use);
    body.assembly = assemblies_.of(component);
    body.why_read_only = fmt::format("{} is a component, not a mesh; change it in the editor", body.name);
    body.site.handle = std::to_string(scene_.bodies.size());
    scene_.bodies.push_back(std::move(body));
  }

  Library& library_;
  Asset& scene_;
  Profiles profiles_;
  Assemblies assemblies_;
  std::map<Object, PlacedMesh> meshes_;
  std::map<std::pair<const Asset*, bool>, AssetRef> complex_meshes_;
};

bool may_collide(const Component& component) {
  const std::string& type = component.its_class->base;
  return component.values.holder_of("StaticMesh") || type == "BoxComponent" || type == "SphereComponent" ||
         type == "CapsuleComponent" || type == "BrushComponent";
}

}  // namespace

void place_components(const Actors& actors, Library& library, Asset& scene) {
  Placer placer(actors, library, scene);
  for (const auto& actor : actors) {
    const bool has_several = std::ranges::count_if(actor->components, may_collide) > 1;
    if (has_several && is_as_its_blueprint_made_it(*actor))
      ++scene.prefabs[actor->its_class->blueprints.front().package->file];
    for (const Component& component : actor->components) {
      const std::string name = has_several ? actor->label + "." + component.name : actor->label;
      try {
        if (may_collide(component)) placer.place(component, name);
      } catch (const ReadError& error) {
        library.gaps.add("These components could not be read", fmt::format("{} ({})", name, error.what()));
      }
      check_limit(scene.instances.size(), library.limits.nodes, "the number of placements", "nodes");
    }
  }
}

}  // namespace hullcheck::uasset
