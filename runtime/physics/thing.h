// The state that a `Thing` handle points to.
#pragma once

#include "runtime/physics/bullet.h"
#include "runtime/physics/world.h"

namespace hullcheck::runtime {

struct Thing::State {
  btRigidBody rigid;
  Transform to_local;
  std::optional<size_t> body;
};

}  // namespace hullcheck::runtime
