// Which components are parts of one thing, and so are not thrown out of each other.
#pragma once

#include "geometry/disjoint_sets.h"
#include "importers/uasset/actors.h"

namespace hullcheck::uasset {

bool simulates(const Component& component);

// How the parts of such an actor lie together is judged once, in its Blueprint, and not in each level.
bool is_as_its_blueprint_made_it(const Actor& actor);

// What is attached to a simulating component is welded to it. What a constraint holds together is taken to
// be meant to touch, as a door is in its frame.
class Assemblies {
 public:
  Assemblies(const Actors& actors, const Path& file);

  // Never 0, and different in different files.
  size_t of(const Component& component) { return first_ + sets_.find(index_.at(&component)); }

 private:
  void join_all(const Actor& actor, const Component& to);

  std::map<const Component*, size_t> index_;
  DisjointSets sets_;
  size_t first_;
};

}  // namespace hullcheck::uasset
