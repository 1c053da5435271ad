// What hullcheck knows about each glTF extension.
#pragma once

#include <string_view>

namespace hullcheck::gltf {

// Each level includes the one before it.
enum class Support {
  unknown,
  readable,      // hullcheck decodes the extension, or the extension cannot move a vertex.
  renumberable,  // Its indices are listed in indices.cpp, or point into lists that hullcheck never changes.
};

Support support_for(std::string_view extension);

// Whether the extension is unknown and its name suggests physics.
bool may_hold_unread_collision(std::string_view extension);

}  // namespace hullcheck::gltf
