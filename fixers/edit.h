// A change to an asset's collision, free of any file format.
#pragma once

#include <optional>
#include <vector>

#include "geometry/shape.h"

namespace hullcheck {

struct Edit {
  enum class Action { remove, replace, add, rebind };

  Action action = Action::remove;
  size_t body = 0;
  // The collider to change. For `add`, the one whose conventions the new one follows, if there is one.
  std::optional<size_t> collider;
  Shape shape;          // For `replace` and `add`, in world space.
  size_t new_body = 0;  // For `rebind`.
};

using Edits = std::vector<Edit>;

// The body that has the collider once the edit is made.
inline size_t owner_after(const Edit& edit) {
  return edit.action == Edit::Action::rebind ? edit.new_body : edit.body;
}

// Whether any of the edits removes, replaces or rebinds this collider.
inline bool is_edited(const Edits& edits, size_t body, size_t collider) {
  return std::ranges::any_of(edits, [&](const Edit& edit) {
    return edit.body == body && edit.collider == collider && edit.action != Edit::Action::add;
  });
}

}  // namespace hullcheck
