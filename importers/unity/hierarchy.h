// Builds the tree of bodies, colliders and art from a file's objects.
#pragma once

#include "importers/scenes/tree.h"
#include "importers/unity/contents.h"

namespace hullcheck::unity {

// An object's world pose, in hullcheck's space. Primitive colliders never shear, so the pose also gives
// unsheared axes and a scale.
struct Pose {
  Transform world = Transform::Identity();
  Mat3 axes = Mat3::Identity();  // They may be mirrored.

  Vec3 scale() const { return (axes.transpose() * world.linear()).diagonal().cwiseAbs(); }
  // Returns the pose of a child with this local transform.
  Pose then(const Vec3& position, const Mat3& rotation, const Vec3& own_scale) const;
};

// A game object with its components.
struct Host {
  const Object* object = nullptr;
  const Object* transform = nullptr;
  std::vector<const Object*> components;
  Pose pose;

  const Object* first(Class type) const;
};

struct Hierarchy {
  std::shared_ptr<const Contents> contents;
  scenes::Tree tree;
  std::vector<Host> hosts;  // One for each node.
};

std::shared_ptr<const Hierarchy> hierarchy_of(const Path& file, Project& project);  // Throws ReadError.

}  // namespace hullcheck::unity
