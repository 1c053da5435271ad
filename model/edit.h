// A change to collision, in the terms of the file that defines the collider.
#pragma once

#include "model/asset.h"

namespace hullcheck {

enum class Action { remove, replace, add, rebind };
std::string_view name_of(Action action);

struct Edit {
  // The collider to change. For `add`, an optional collider whose conventions the new collider follows.
  std::optional<Site> site;
  Action action = Action::remove;
  Shape local;  // For `replace` and `add`, in the frame of the file.
  Site owner;   // The body that has the collider afterwards, or that had it if it is removed.
};
using Edits = std::vector<Edit>;

// These throw WriteError for a site that is not in the asset.
const Body& body_at(const Asset& asset, const Site& site);
const Collider& collider_at(const Asset& asset, const Site& site);

}  // namespace hullcheck
