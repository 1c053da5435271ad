// From a body's plan to the body, and from its sites back to the tree.
#pragma once

#include "importers/scenes/tree.h"
#include "model/edit.h"

namespace hullcheck::scenes {

// `copies` are among the tree's bodies. The first is built, and stands for them all.
Body build_body(const Tree& tree, const std::vector<size_t>& copies);

// An edit, for one of the copies that its body stands for.
struct NodeEdit {
  size_t edit = 0;  // Among those given.
  Action action = Action::remove;
  size_t body = 0;                 // Its node.
  std::optional<Member> collider;  // As in the Edit.
  Shape shape;                     // In the scene's frame.
};

// The first copy of each comes first. Throws WriteError.
std::vector<NodeEdit> node_edits(const Tree& tree, const Edits& edits);

}  // namespace hullcheck::scenes
