// How a body fits through each entrance: one route for its art, and one for its collision.
#pragma once

#include "geometry/passage/search.h"
#include "runtime/fit/entrances.h"
#include "runtime/scenario.h"

namespace hullcheck::runtime {

struct Fitting {
  const Entrance* entrance = nullptr;
  WayThrough art;
  WayThrough collision;
  // The colliders to blame when only the art fits. At least one of the two is then set.
  std::string own_culprit;
  std::vector<std::string> frame_culprits;
  // The poses in which the body is carried, in the entrance's space. They follow the collision's route if
  // that fits, and otherwise the art's route, which a player would try. The body's origin is the centre of
  // its art.
  std::vector<Transform> poses;
  Manner manner = Manner::straight;

  bool only_art_fits() const { return art.fits() && !collision.fits(); }
  std::vector<std::string> culprits() const;  // The prop's collider first, then the frame's.
};

// Empty if there are no entrances, or if the body is a part of one.
const std::vector<Fitting>& fittings_of(const Stage& stage);

// Adds the collision round the entrance as an endless wall, in the entrance's space.
void add_frame(PhysicsWorld& world, const Fitting& fitting);
void add_frame(PhysicsWorld& world, const Aperture& aperture);

// "the doorway of SM_Wall (80.0 cm wide, 200.0 cm high)"
std::string describe(const Entrance& entrance);

}  // namespace hullcheck::runtime
