// A body against each entrance: the way through for its art, and the way for its collision.
#pragma once

#include "geometry/passage/search.h"
#include "runtime/fit/entrances.h"
#include "runtime/scenario.h"

namespace hullcheck::runtime {

struct Fitting {
  const Entrance* entrance = nullptr;
  WayThrough art;
  WayThrough collision;
  // Where only the art fits, the colliders to blame. At least one of these is set.
  std::string own_culprit;
  std::vector<std::string> frame_culprits;
  // The poses in which it is carried, in the entrance's space. They follow the collision's way if that fits,
  // and otherwise the way that the player would try. The origin is the middle of the art.
  std::vector<Transform> poses;
  Manner manner = Manner::straight;

  bool only_art_fits() const { return art.fits() && !collision.fits(); }
  std::vector<std::string> culprits() const;  // Its own first.
};

// Empty if there are no entrances, or if the body is a part of one.
const std::vector<Fitting>& fittings_of(const Stage& stage);

// Adds the collision round the entrance as an endless wall, in the entrance's space.
void add_frame(PhysicsWorld& world, const Fitting& fitting);
void add_frame(PhysicsWorld& world, const Aperture& aperture);

// "the doorway of SM_Wall (80.0 cm wide, 200.0 cm high)"
std::string describe(const Entrance& entrance);

}  // namespace hullcheck::runtime
