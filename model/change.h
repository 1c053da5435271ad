// A change to collision as a fixer sees it: on a body of a World, in world space.
#pragma once

#include "model/edit.h"
#include "model/world.h"

namespace hullcheck {

struct Change {
  Action action = Action::remove;
  size_t body = 0;
  // The collider to change. For `add`, the one whose conventions the new one follows, if there is one.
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

// A definition can take only one shape, so of several placements of it, only the first keeps its changes.
Changes once_per_definition(Changes changes, const World& world);

// The change, taken back through its placement to where the collider is defined.
Edit edit_for(const Change& change, const World& world);

}  // namespace hullcheck
