#include "importers/uasset/actors.h"

#include "base/text.h"
#include "importers/uasset/attachment.h"

namespace hullcheck::uasset {
namespace {

constexpr std::string_view default_root = "DefaultSceneRoot";

// Matches loosely, because plugins name their component classes freely. Only components with a transform or a
// mesh matter later.
bool is_a_component(const Object& object) {
  return object.type().find("Component") != std::string::npos || object.type().ends_with("_C");
}

void add_component(Actor& actor, const std::string& name, std::vector<Object> layers, Classes& classes) {
  if (layers.empty() || actor.component(name) != nullptr) return;
  const Class& its_class = classes[layers.front().its_class()];
  layers.insert(layers.end(), its_class.defaults.begin(), its_class.defaults.end());
  Component& component =
      actor.components.emplace_back(Component{&actor, name, &its_class, {std::move(layers)}});
  component.relative = relative_pose(component.values);
  actor.by_name[lower_case(name)] = &component;
}

void add_saved_components(Actor& actor, Classes& classes) {
  const Class& its_class = *actor.its_class;
  for (const Object& saved : actor.saved.children()) {
    if (!is_a_component(saved)) continue;
    const std::string made_by = saved.properties().word("CreationMethod");
    const bool has_left_its_blueprint = made_by == "SimpleConstructionScript" && its_class.is_complete() &&
                                        its_class.node(saved.name()) == nullptr &&
                                        saved.name() != default_root;
    if (has_left_its_blueprint) continue;
    std::vector<Object> layers =
        made_by == "Instance" ? std::vector<Object>() : its_class.templates_of(saved.name());
    layers.insert(layers.begin(), saved);
    add_component(actor, saved.name(), std::move(layers), classes);
  }
}

// Adds the components that the actor's class defines. A Blueprint may have gained some since the level was
// saved.
void add_class_components(Actor& actor, Classes& classes) {
  const Class& its_class = *actor.its_class;
  for (const Object& defaults : its_class.defaults) {
    for (const Object& made_in_code : defaults.children()) {
      if (is_a_component(made_in_code))
        add_component(actor, made_in_code.name(), its_class.templates_of(made_in_code.name()), classes);
    }
  }
  for (const BlueprintNode& node : its_class.nodes) {
    if (node.name != default_root || actor.components.empty())
      add_component(actor, node.name, node.templates, classes);
  }
}

bool has_a_place(const Component& component) {
  constexpr std::array endings{"SceneComponent", "MeshComponent", "BoxComponent", "SphereComponent",
                               "CapsuleComponent"};
  return std::ranges::any_of(
             endings, [&](const char* ending) { return component.its_class->base.ends_with(ending); }) ||
         std::ranges::count(component.actor->its_class->nodes, lower_case(component.name),
                            &BlueprintNode::parent) > 0;
}

void choose_root(Actor& actor) {
  const Object stated = actor.values["RootComponent"];
  actor.root = actor.component(stated.name());
  for (const BlueprintNode& node : actor.its_class->nodes) {
    Component* candidate = actor.component(node.name);
    if (actor.root != nullptr || !node.parent.empty() || candidate == nullptr || !has_a_place(*candidate))
      continue;
    actor.root = candidate;
    // The saved root component still gives the actor's position, even if the Blueprint no longer has that
    // component.
    const Pose saved = relative_pose({{stated}});
    candidate->relative = {saved.rotation, saved.origin,
                           stated.properties().vector("RelativeScale3D", candidate->relative.scale)};
  }
}

std::unique_ptr<Actor> build_actor(const Object& class_reference, const Object& saved,
                                   const std::string& label, Classes& classes) {
  const Class& its_class = classes[class_reference];
  auto actor = std::make_unique<Actor>(Actor{label, &its_class, saved, {its_class.defaults}});
  if (saved) {
    actor->values.layers.insert(actor->values.layers.begin(), saved);
    if (saved.properties().has("ActorLabel")) actor->label = saved.properties().word("ActorLabel");
    add_saved_components(*actor, classes);
  }
  add_class_components(*actor, classes);
  choose_root(*actor);
  return actor;
}

class Cast {
 public:
  Cast(Classes& classes, Library& library) : classes_(classes), library_(library) {}

  // Set `may_fail` for an actor that depends on other files. If one is damaged, only that actor is skipped,
  // not the whole level.
  Actor* add(const Object& class_reference, const Object& saved, const std::string& label, bool may_fail) {
    try {
      actors_.push_back(build_actor(class_reference, saved, label, classes_));
    } catch (const ReadError& error) {
      if (!may_fail) throw;
      library_.gaps.add("These actors could not be read", fmt::format("{} ({})", label, error.what()));
      return nullptr;
    }
    components_ += std::max<size_t>(actors_.back()->components.size(), 1);
    check_limit(components_, library_.limits.nodes, "the number of components", "nodes");
    return actors_.back().get();
  }

  Actors finish() {
    attach_components(actors_);
    add_child_actors();
    pose_components(actors_, library_);
    return std::move(actors_);
  }

 private:
  // Builds the child actors that were not saved. A level normally saves them, but a Blueprint or an
  // out-of-date level names only their class.
  void add_child_actors() {
    constexpr int deepest_child = 8;  // Stops the recursion if an actor is its own child.
    std::vector<int> depths(actors_.size());
    for (size_t next = 0; next < actors_.size(); ++next) {
      for (Component& holder : actors_[next]->components) {
        const Object child_class = holder.values["ChildActorClass"];
        if (!child_class || holder.values["ChildActor"]) continue;
        if (depths[next] == deepest_child) {
          library_.gaps.add("These child actors nest too deeply to be followed", child_class.name());
        } else if (Actor* child = add(child_class, {}, holder.actor->label + "." + holder.name, true)) {
          depths.push_back(depths[next] + 1);
          attach_within(*child);
          if (child->root != nullptr) child->root->parent = &holder;
        }
      }
    }
  }

  Classes& classes_;
  Library& library_;
  Actors actors_;
  size_t components_ = 0;
};

std::vector<Object> actors_listed_in(const Object& level) {
  constexpr int32_t release_plain_actor_list = 3;  // Before this version, the list starts with its owner.
  Reader reader = level.tail();
  reader.skip("owner", int_size,
              level.package->tables.version_of(custom::release) < release_plain_actor_list);
  std::vector<Object> actors;
  std::set<Object> seen;
  for (size_t left = reader.count(int_size); left > 0; --left) {
    const Object actor = level.at(reader.read<int32_t>());
    if (actor.is_loaded() && seen.insert(actor).second) actors.push_back(actor);
  }
  return actors;
}

std::vector<Object> external_actors(const Object& level, Library& library) {
  const std::vector<Path> files = library.content.external_actors_of(level.package->file);
  if (files.empty())
    library.gaps.add("These levels keep their actors under __ExternalActors__, where none was found",
                     text_of(level.package->file.filename()));
  std::vector<Object> actors;
  for (const Path& file : files) {
    try {
      const OpenPackage& package = library.open(file);
      for (const auto& [outer, inside] : package.inside) {
        if (const Object holder{&package, outer}; outer < 0 && holder.type() == "Level")
          std::ranges::copy(holder.children(), std::back_inserter(actors));
      }
    } catch (const ReadError& error) {
      library.gaps.add("These files could not be read",
                       fmt::format("{} ({})", file.filename(), error.what()));
    }
  }
  return actors;
}

}  // namespace

Component* Actor::component(const std::string& name) const {
  const auto found = by_name.find(lower_case(name));
  return found != by_name.end() ? found->second : nullptr;
}

Actors actors_of_level(const Object& level, Classes& classes, Library& library) {
  Cast cast(classes, library);
  for (const Object& actor : actors_listed_in(level))
    cast.add(actor.its_class(), actor, actor.name(), actor.type().ends_with("_C"));
  if (level.properties().is_on("bUseExternalActors")) {
    for (const Object& actor : external_actors(level, library))
      cast.add({actor.package, actor.row()->class_reference}, actor, actor.name(), true);
  }
  return cast.finish();
}

Actors actors_of_blueprint(const Object& blueprint_class, Classes& classes, Library& library) {
  Cast cast(classes, library);
  const std::string& name = blueprint_class.name();
  cast.add(blueprint_class, {}, name.ends_with("_C") ? name.substr(0, name.size() - 2) : name, false);
  return cast.finish();
}

}  // namespace hullcheck::uasset
