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

}  // namespace hullcheck
