#include "importers/uasset/assemblies.h"

namespace hullcheck::uasset {
namespace {

std::map<const Component*, size_t> numbered_components(const Actors& actors) {
  std::map<const Component*, size_t> numbers;
  for (const auto& actor : actors) {
    for (const Component& component : actor->components) numbers.emplace(&component, numbers.size());
  }
  return numbers;
}

// The shards of a broken object are exported with one pivot, so they are different meshes with the same pose.
bool is_made_of_shards(const Actor& actor) {
  constexpr size_t fewest_shards = 5;  // A bed and its bedding have fewer parts.
  std::set<Object> meshes;
  Bounds pivots;
  for (const Component& component : actor.components) {
    const Object mesh = component.values["StaticMesh"];
    if (!mesh || !simulates(component)) continue;
    meshes.insert(mesh);
    pivots.extend(component.pose.value_or(Pose()).origin);
  }
  return meshes.size() >= fewest_shards && pivots.diagonal().norm() < 1;  // cm
}

}  // namespace

bool simulates(const Component& component) {
  for (const Properties& part : component.values.parts_of("BodyInstance")) {
    if (part.has("bSimulatePhysics")) return part.is_on("bSimulatePhysics");
  }
  return false;
}

bool is_as_its_blueprint_made_it(const Actor& actor) {
  if (!actor.saved || actor.root == nullptr || actor.its_class->blueprints.empty()) return false;
  return std::ranges::all_of(actor.components, [&](const Component& component) {
    const Object& nearest = component.values.layers.front();
    const auto is_changed = [&](const char* property) {
      return nearest.package == actor.saved.package && nearest.properties().has(property);
    };
    const bool has_moved =
        &component != actor.root &&
        (is_changed("RelativeLocation") || is_changed("RelativeRotation") || is_changed("RelativeScale3D"));
    return !has_moved && !is_changed("StaticMesh") && !is_changed("BodyInstance");
  });
}

Assemblies::Assemblies(const Actors& actors, const Path& file)
    : index_(numbered_components(actors)), sets_(index_.size()), first_(hash_value(file) / 2 + 1) {
  std::map<std::string, const Actor*> by_name;
  for (const auto& actor : actors) by_name[actor->saved.name()] = actor.get();
  by_name.erase("");
  for (const auto& actor : actors) {
    if (is_as_its_blueprint_made_it(*actor)) join_all(*actor, *actor->root);
    if (is_made_of_shards(*actor)) join_all(*actor, actor->components.front());
    for (const Component& component : actor->components) {
      if (component.parent != nullptr && !simulates(component))
        sets_.join(index_.at(&component), index_.at(component.parent));
      if (!component.its_class->base.ends_with("ConstraintComponent")) continue;
      join_all(*actor, component);
      for (const char* end : {"ConstraintActor1", "ConstraintActor2"}) {
        if (const auto held = by_name.find(component.values[end].name()); held != by_name.end())
          join_all(*held->second, component);
      }
    }
  }
}

void Assemblies::join_all(const Actor& actor, const Component& to) {
  for (const Component& component : actor.components) sets_.join(index_.at(&component), index_.at(&to));
}

}  // namespace hullcheck::uasset
