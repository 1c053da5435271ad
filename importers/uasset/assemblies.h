// Groups components into assemblies. Parts of one assembly may overlap without physics pushing them apart.
#pragma once

#include "geometry/disjoint_sets.h"
#include "importers/uasset/actors.h"

namespace hullcheck::uasset {

bool simulates(const Component& component);

// Whether the level leaves a Blueprint actor's components unchanged. Overlaps within such an actor are
// checked once, in the Blueprint, and not in each level.
bool is_as_its_blueprint_made_it(const Actor& actor);

// A component that is attached to a simulating component is welded to it. Components that a constraint joins
// are assumed to touch on purpose, like a door and its frame. So are the shards of a broken object.
class Assemblies {
 public:
  Assemblies(const Actors& actors, const Path& file);

  // The id of the component's assembly. It is never 0, and differs between files.
  size_t of(const Component& component) { return first_ + sets_.find(index_.at(&component)); }

 private:
  void join_all(const Actor& actor, const Component& to);

  std::map<const Component*, size_t> index_;
  DisjointSets sets_;
  size_t first_;
};

}  // namespace hullcheck::uasset
