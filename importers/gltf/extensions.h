// What hullcheck knows about each glTF extension.
#pragma once

#include <string_view>

namespace hullcheck::gltf {

// Each step includes the one before it.
enum class Support {
  unknown,
  readable,      // We decode it, or it cannot move a vertex.
  renumberable,  // Its indices are listed in gltf_references.cpp, or point to lists that we never change.
};

Support support_for(std::string_view extension);

// Whether it is one that we do not know, with a name that speaks of physics.
bool may_hold_unread_collision(std::string_view extension);

}  // namespace hullcheck::gltf
