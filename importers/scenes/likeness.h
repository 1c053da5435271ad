// Compares bodies with each other, and an instance's bodies with those of its prefab.
#pragma once

#include "importers/scenes/tree.h"

namespace hullcheck::scenes {

struct PlanIn {
  const Tree& tree;
  const BodyPlan& plan;

  const Transform& world() const { return tree.nodes[plan.node].world; }
};

// The transform that maps `from` onto `to`, if the two bodies differ in nothing else.
std::optional<Transform> move_between(const PlanIn& from, const PlanIn& to);

// What became of one of a prefab's bodies in an instance.
struct Descendant {
  size_t original = 0;            // An index into the prefab's bodies.
  size_t body = 0;                // An index into the scene's bodies.
  std::optional<Transform> move;  // Set if the body differs from the original only by this transform.
  // For each of the body's colliders: whether it is unchanged from the original.
  std::vector<bool> inherited;
  bool has_other_shapes = false;
  bool has_other_art = false;
};

class Lineage {
 public:
  explicit Lineage(const Tree& tree);

  // Leaves out the prefab's bodies that the instance has removed entirely.
  std::vector<Descendant> descendants(const Opened& instance) const;

 private:
  using NodeMap = std::vector<std::optional<size_t>>;  // From the prefab's nodes to the scene's.
  NodeMap nodes_of(const Opened& instance) const;
  void compare(const PlanIn& original, const NodeMap& map, Descendant& descendant) const;

  const Tree& tree_;
  std::map<std::pair<size_t, int64_t>, size_t> children_;  // By parent and key.
  std::map<std::pair<size_t, int64_t>, size_t> owners_;    // The body of each collider, by node and key.
  std::map<size_t, size_t> body_at_;                       // By node.
};

}  // namespace hullcheck::scenes
