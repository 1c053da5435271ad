// From a file's objects to its tree of bodies, colliders and art.
#pragma once

#include "importers/scenes/tree.h"
#include "importers/unity/contents.h"

namespace hullcheck::unity {

// Where an object is, in our space. A primitive never shears, so it has axes and a scale beside the matrix.
struct Pose {
  Transform world = Transform::Identity();
  Mat3 axes = Mat3::Identity();  // They may be mirrored.

  Vec3 scale() const { return (axes.transpose() * world.linear()).diagonal().cwiseAbs(); }
  Pose then(const Vec3& position, const Mat3& rotation, const Vec3& own_scale) const;  // That of a child.
};

// A game object with all that is on it.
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
