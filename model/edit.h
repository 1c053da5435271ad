// A change to collision, as the file that holds it must make it.
#pragma once

#include "model/asset.h"

namespace hullcheck {

enum class Action { remove, replace, add, rebind };
std::string_view name_of(Action action);

struct Edit {
  // The collider to change. For `add`, the one whose conventions the new one follows, if there is one.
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
