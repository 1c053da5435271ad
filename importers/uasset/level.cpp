#include "importers/uasset/level.h"

#include "importers/uasset/package_file.h"
#include "importers/uasset/placing.h"

namespace hullcheck::uasset {
namespace {

Object level_in(const OpenPackage& package) {
  for (const Object& object : main_object(package, "World").children()) {
    if (object.type() == "Level") return object;
  }
  return {};
}

Asset empty_scene(const OpenPackage& package) {
  return {.file = package.file,
          .units = "1 unit = 1 cm, Z up",
          .awaits_import = false,
          .states_every_role = true,
          .editor_path = editor_path(package.file, package.tables)};
}

// A level that has been moved leaves a redirector behind.
std::optional<Path> level_file(std::string package, Library& library) {
  for (int hops = 0; hops < longest_chain; ++hops) {
    std::optional<Path> file = library.content.file_of(package, ".umap");
    const Object redirector = file ? main_object(library.open(*file), "ObjectRedirector") : Object();
    if (!redirector || level_in(*redirector.package)) return file;
    const Object target = redirector.at(redirector.tail().read<int32_t>());
    package = target ? target.path().front() : "";
  }
  refuse("its redirectors form a loop");
}

// A level instance rotates about its level's pivot. A sublevel has no pivot and an empty `instance_name`, so
// its actors keep their names.
void place_level(const std::string& package, Pose pose, const std::string& instance_name, Library& library,
                 Asset& scene) {
  try {
    const std::optional<Path> file = level_file(package, library);
    if (!file) return library.gaps.add("These levels were not found, so they were not checked", package);
    if (!instance_name.empty())
      pose = composed({.origin = level_in(library.open(*file))["WorldSettings"].properties().vector(
                           "LevelInstancePivotOffset")},
                      pose);
    scene.instances.push_back({.target = library.project.definition(*file),
                               .transform = in_our_space(pose),
                               .name = instance_name});
  } catch (const PlacesItself& cycle) {
    // Each level in the cycle is unreadable. A level that only uses one of them is partly checked.
    if (cycle.scene != real_path(scene.file)) throw;
    refuse("it places itself, through {}", package);
  } catch (const ReadError& error) {
    library.gaps.add("These levels could not be read", fmt::format("{} ({})", package, error.what()));
  }
}

// Places only the always-loaded sublevels. Streamed sublevels may never be loaded together, so each is
// audited separately.
void place_sublevels(const OpenPackage& package, Library& library, Asset& scene) {
  for (const Object& streaming : main_object(package, "World").children()) {
    const Properties& values =
        streaming.type() == "LevelStreamingAlwaysLoaded" ? streaming.properties() : Object().properties();
    if (!values.has("WorldAsset")) continue;
    const Properties move = values.nested("LevelTransform");
    place_level(
        values.soft_package("WorldAsset"),
        {move.quaternion("Rotation"), move.vector("Translation"), move.vector("Scale3D", Vec3::Ones())}, "",
        library, scene);
  }
}

void place_actors(const Actors& actors, Library& library, Asset& scene) {
  place_components(actors, library, scene);
  for (const auto& actor : actors) {
    const Class& its_class = *actor->its_class;
    const std::string level = actor->values.holding("WorldAsset").soft_package("WorldAsset");
    if (its_class.base == "LevelInstance" && !level.empty() && actor->root != nullptr)
      place_level(level, actor->root->pose.value_or(Pose()), actor->label, library, scene);
    if (its_class.base == "Landscape" || its_class.base == "LandscapeStreamingProxy")
      library.gaps.add("Landscape is not read, so nothing was checked against it", actor->label);
    if (!its_class.is_complete() && !its_class.module.starts_with("/Engine/"))
      library.gaps.add("These Blueprints were not found, so their components were not checked",
                       its_class.module);
  }
}

}  // namespace

Asset read_level(const Path& file, Project& project) {
  Library library(file, project);
  const OpenPackage& package = library.open(file);
  const Object level = level_in(package);
  if (!level) throw NotAnAsset("the package holds no level");
  Asset scene = empty_scene(package);
  Classes classes(library);
  place_actors(actors_of_level(level, classes, library), library, scene);
  place_sublevels(package, library, scene);
  if (std::ranges::count(package.tables.exports, "ModelComponent", &Export::type) > 0)
    library.gaps.add("BSP brushes are not read, so nothing was checked against them",
                     text_of(file.filename()));
  std::ranges::copy(library.gaps.notes(), std::back_inserter(scene.notes));
  return scene;
}

Asset read_blueprint(const Path& file, Project& project) {
  Library library(file, project);
  const OpenPackage& package = library.open(file);
  Asset scene = empty_scene(package);
  Classes classes(library);
  place_actors(actors_of_blueprint(main_object(package, "BlueprintGeneratedClass"), classes, library),
               library, scene);
  std::ranges::copy(library.gaps.notes(), std::back_inserter(scene.notes));
  if (scene.instances.empty() && scene.bodies.empty() && scene.notes.empty())
    throw NotAnAsset("the package holds a Blueprint that has no static mesh or shape");
  return scene;
}

}  // namespace hullcheck::uasset
