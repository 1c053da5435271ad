// An asset with its instances laid out in one space. A placed body is built only when it is asked for, so a
// placement that touches nothing costs next to nothing.
#pragma once

#include "model/asset.h"

namespace hullcheck {

// An instance at any depth, where it ends up.
struct Placement {
  const Instance* instance = nullptr;
  std::string name;  // With the names of the instances that it lies within; empty if none has one.
  Transform transform = Transform::Identity();
  Overrides overrides;
};

// What is known of a body without building it.
struct Occupant {
  const Body* definition = nullptr;
  std::string name;
  std::optional<size_t> placement;  // Absent for the asset's own bodies.
  std::optional<size_t> instance;   // Which of the asset's own instances it lies within.
  Role role = Role::unknown;
  Bounds art;  // These hold the true bounds, and may be looser.
  Bounds collision;
  size_t prefab = 0;  // As in a Body, but counted by the asset itself.
};

// Bodies are numbered as a walk meets them: an asset's own, then those within each of its instances in turn.
class World {
 public:
  World() = default;
  explicit World(AssetRef asset);
  explicit World(Asset asset);

  const Asset& asset() const { return *asset_; }
  const std::vector<Placement>& placements() const { return placements_; }
  const std::vector<Occupant>& occupants() const { return occupants_; }
  size_t size() const { return occupants_.size(); }

  const Body& operator[](size_t body) const;              // It is kept from then on.
  std::shared_ptr<const Body> borrow(size_t body) const;  // It goes when the caller lets go.
  void stand_in(size_t body, Body view) { built_[body] = std::make_shared<Body>(std::move(view)); }
  void forget_built() { std::ranges::fill(built_, nullptr); }

  // Whether an engine's scene leaves both still, so that it is no matter how they overlap.
  bool are_scenery(size_t a, size_t b) const;

  Transform transform_of(size_t body) const;  // From its definition's frame.

  // The body, every other placement of its definition, and the bodies that were made from that.
  std::vector<size_t> copies_of(size_t body) const;

 private:
  void add(const Asset& asset, std::optional<size_t> placement, std::optional<size_t> instance);

  AssetRef asset_;
  std::vector<Placement> placements_;
  std::vector<Occupant> occupants_;
  mutable std::vector<std::shared_ptr<const Body>> built_;
};

// The part of a transform that changes shapes. What remains only turns, mirrors and moves them.
Mat3 stretch_of(const Transform& transform);
bool is_same_stretch(const Mat3& a, const Mat3& b);

}  // namespace hullcheck
