// An asset with its instances laid out in one space. A placed body is built only when it is asked for, so a
// placement that touches nothing costs next to nothing.
#pragma once

#include "geometry/bounds_tree.h"
#include "model/asset.h"

namespace hullcheck {

// An instance at any depth, with the transforms and overrides of its parents applied.
struct Placement {
  const Instance* instance = nullptr;
  std::string name;  // Prefixed with the names of the enclosing instances; empty if all are unnamed.
  Transform transform = Transform::Identity();
  Overrides overrides;
};

// What is known of a body without building it.
struct Occupant {
  const Body* definition = nullptr;
  std::string name;
  std::optional<size_t> placement;  // Absent for the asset's own bodies.
  std::optional<size_t> instance;   // The top-level instance that contains the body.
  Role role = Role::unknown;
  Bounds art;  // Both AABBs contain the true bounds, but may be looser.
  Bounds collision;
  size_t prefab = 0;  // As Body::prefab, but numbered by the top-level asset.
};

// Bodies are numbered depth first: an asset's own bodies, then the bodies in each of its instances in turn.
class World {
 public:
  World() = default;
  explicit World(AssetRef asset);
  explicit World(Asset asset);

  const Asset& asset() const { return *asset_; }
  const std::vector<Placement>& placements() const { return placements_; }
  const std::vector<Occupant>& occupants() const { return occupants_; }
  size_t size() const { return occupants_.size(); }

  const Body& operator[](size_t body) const;              // Builds the body and caches it.
  std::shared_ptr<const Body> borrow(size_t body) const;  // Builds the body without caching it.
  void stand_in(size_t body, Body view) { built_[body] = std::make_shared<Body>(std::move(view)); }
  void forget_built() { std::ranges::fill(built_, nullptr); }

  // Whether neither body is dynamic in an engine's scene, so that their overlap does not matter.
  bool are_scenery(size_t a, size_t b) const;

  Transform transform_of(size_t body) const;  // From the definition's frame to the world.

  // The body, every other placement of its definition, and the bodies derived from that definition.
  std::vector<size_t> copies_of(size_t body) const;

  // The bodies that are made from this definition, directly or through prefabs, in ascending order.
  const std::vector<size_t>& bodies_made_from(const Body& definition) const;

  // Holds the bounds of each body's art and collision together. It is built on first use.
  const BoundsTree& tree() const;

  // For `is_in_a_stack`, by body and kit depth.
  std::map<std::pair<size_t, double>, bool>& stack_cache() const { return lookups_->stacked; }

 private:
  // Copies of a world share these.
  struct Lookups {
    std::optional<BoundsTree> tree;
    std::map<const Body*, std::vector<size_t>> by_definition;
    std::map<std::pair<size_t, double>, bool> stacked;
  };

  void add(const Asset& asset, std::optional<size_t> placement, std::optional<size_t> instance);

  AssetRef asset_;
  std::vector<Placement> placements_;
  std::vector<Occupant> occupants_;
  mutable std::vector<std::shared_ptr<const Body>> built_;
  std::shared_ptr<Lookups> lookups_ = std::make_shared<Lookups>();
};

// The scale and shear of a transform. The rest of the transform only rotates, mirrors and translates.
Mat3 stretch_of(const Transform& transform);
bool is_same_stretch(const Mat3& a, const Mat3& b);

}  // namespace hullcheck
