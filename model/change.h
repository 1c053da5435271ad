// A change to collision as a fixer sees it: on a body of a World, in world space.
#pragma once

#include "model/edit.h"
#include "model/world.h"

namespace hullcheck {

struct Change {
  Action action = Action::remove;
  size_t body = 0;
  // The collider to change. For `add`, an optional collider whose conventions the new collider follows.
  std::optional<size_t> collider;
  Shape shape;          // For `replace` and `add`.
  size_t new_body = 0;  // For `rebind`.
};
using Changes = std::vector<Change>;

// The body that has the collider once the change is made.
inline size_t owner_after(const Change& change) {
  return change.action == Action::rebind ? change.new_body : change.body;
}

// Whether any of the changes removes, replaces or rebinds this collider.
bool is_changed(const Changes& changes, size_t body, size_t collider);

// Keeps only the changes to the first changed placement of each definition, because all placements share one
// shape.
Changes once_per_definition(Changes changes, const World& world);

// Converts a world-space change into an edit in the frame of the file that defines the collider.
Edit edit_for(const Change& change, const World& world);

}  // namespace hullcheck
