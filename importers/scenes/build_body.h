// Builds a Body from its BodyPlan, and maps edits to that body back to the tree's nodes.
#pragma once

#include "importers/scenes/tree.h"
#include "model/edit.h"

namespace hullcheck::scenes {

// `copies` holds indices into the tree's bodies. The first copy is built, and represents them all.
Body build_body(const Tree& tree, const std::vector<size_t>& copies);

// An edit, applied to one copy of its body.
struct NodeEdit {
  size_t edit = 0;  // An index into the edits passed to node_edits.
  Action action = Action::remove;
  size_t body = 0;                 // The body's node.
  std::optional<Member> collider;  // The collider that the Edit names, if any.
  Shape shape;                     // In the scene's frame.
};

// Repeats each edit for every copy of its body, starting with the first copy. Throws WriteError.
std::vector<NodeEdit> node_edits(const Tree& tree, const Edits& edits);

}  // namespace hullcheck::scenes
