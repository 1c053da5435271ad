// The actors of a level or a Blueprint, as the editor would build them on loading it.
#pragma once

#include <deque>

#include "importers/uasset/classes.h"
#include "importers/uasset/pose.h"

namespace hullcheck::uasset {

struct Actor;

struct Component {
  const Actor* actor = nullptr;
  std::string name;
  const Class* its_class = nullptr;
  Inherited values;
  Pose relative;
  Component* parent = nullptr;
  std::string socket;
  std::optional<Pose> pose;  // The pose in the level. It is set after all components are attached.
};

struct Actor {
  std::string label;
  const Class* its_class = nullptr;
  Object saved;  // Null for an actor that is built from its class alone.
  Inherited values;
  std::deque<Component> components;
  std::map<std::string, Component*> by_name;  // The keys are in lower case.
  Component* root = nullptr;

  Component* component(const std::string& name) const;
};

// Components point at their actors and at each other, so none is ever moved.
using Actors = std::vector<std::unique_ptr<Actor>>;

// An actor that cannot be read because of another file is left out, and added to the library's gaps.
// Both throw ReadError.
Actors actors_of_level(const Object& level, Classes& classes, Library& library);
Actors actors_of_blueprint(const Object& blueprint_class, Classes& classes, Library& library);

}  // namespace hullcheck::uasset
