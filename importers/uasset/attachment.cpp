#include "importers/uasset/attachment.h"

#include "base/text.h"
#include "importers/uasset/frame.h"

namespace hullcheck::uasset {
namespace {

using ActorsByName = std::map<std::string, const Actor*>;  // By the name of the saved object, in lower case.

Component* stored_parent(const Component& component, const ActorsByName& actors) {
  const Object holder = component.values.holder_of("AttachParent");
  const Object parent = holder["AttachParent"];
  if (!holder || holder.outer() != component.actor->saved || !component.actor->saved)
    return component.actor->component(parent.name());
  const auto owner = actors.find(lower_case(parent.outer().name()));
  return owner != actors.end() ? owner->second->component(parent.name()) : nullptr;
}

void attach(Actor& actor, const ActorsByName& actors) {
  for (Component& component : actor.components) {
    component.parent = stored_parent(component, actors);
    component.socket = component.values.word("AttachSocketName");
    if (&component == actor.root) continue;
    // The editor rebuilds a Blueprint's component tree on loading, whatever the level has saved.
    if (const BlueprintNode* node = actor.its_class->node(component.name)) {
      if (Component* parent = actor.component(node->parent)) component.parent = parent;
      if (component.parent == nullptr || node->parent.empty()) component.parent = actor.root;
      if (!node->socket.empty()) component.socket = node->socket;
    } else if (!actor.saved && component.parent == nullptr) {
      component.parent = actor.root;
    }
  }
}

// The pose of a static mesh socket, relative to `parent`. Empty for a bone or the end of a spring arm, whose
// pose is not known.
std::optional<Pose> socket_on(const Component& parent, const std::string& name, Library& library) {
  try {
    for (const Object& socket : library.follow(parent.values["StaticMesh"]).children()) {
      if (socket.type() != "StaticMeshSocket" ||
          lower_case(socket.properties().word("SocketName")) != lower_case(name))
        continue;
      Pose pose = relative_pose({{socket}});
      pose.scale = socket.properties().vector("RelativeScale", Vec3::Ones());
      return pose;
    }
  } catch (const ReadError&) {
    return std::nullopt;  // The error is reported when the mesh is placed.
  }
  return std::nullopt;
}

// The component's parent must already have its pose.
Pose pose_in_level(const Component& component, Library& library) {
  if (component.parent == nullptr) return component.relative;
  Pose base = component.parent->pose.value_or(Pose());
  if (!component.socket.empty() && component.socket != "None") {
    if (const std::optional<Pose> socket = socket_on(*component.parent, component.socket, library)) {
      base = composed(*socket, base);
    } else if (component.values.holder_of("StaticMesh")) {
      library.gaps.add(
          "These components are attached to a bone or socket that was not found, so their parent's origin "
          "was used",
          component.actor->label + "." + component.name);
    }
  }
  Pose pose = composed(component.relative, base);
  if (component.values.is_on("bAbsoluteRotation")) pose.rotation = component.relative.rotation;
  if (component.values.is_on("bAbsoluteLocation")) pose.origin = component.relative.origin;
  if (component.values.is_on("bAbsoluteScale")) pose.scale = component.relative.scale;
  return pose;
}

}  // namespace

Pose relative_pose(const Inherited& component) {
  return {axes_of_rotator(component.vector("RelativeRotation")), component.vector("RelativeLocation"),
          component.vector("RelativeScale3D", Vec3::Ones())};
}

void attach_within(Actor& actor) { attach(actor, {}); }

void attach_components(const Actors& actors) {
  ActorsByName by_name;
  for (const auto& actor : actors) by_name[lower_case(actor->saved.name())] = actor.get();
  for (const auto& actor : actors) attach(*actor, by_name);
}

void pose_components(const Actors& actors, Library& library) {
  for (const auto& actor : actors) {
    for (Component& component : actor->components) {
      std::vector<Component*> unposed;
      for (Component* each = &component; each != nullptr && !each->pose; each = each->parent) {
        if (unposed.size() > library.limits.depth)
          refuse("the components of {} are attached in a loop", actor->label);
        unposed.push_back(each);
      }
      for (; !unposed.empty(); unposed.pop_back())
        unposed.back()->pose = pose_in_level(*unposed.back(), library);
    }
  }
}

}  // namespace hullcheck::uasset
