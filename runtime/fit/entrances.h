// The openings that props are to be carried through, each measured once by its art and once by its collision.
#pragma once

#include "geometry/passage/aperture.h"
#include "model/world.h"

namespace hullcheck {

struct Entrance {
  std::string name;  // Of the body that its lintel belongs to.
  Hole hole;
  std::vector<Aperture> art;           // Never empty.
  std::vector<Aperture> collision;     // Empty if it is sealed.
  std::vector<std::string> intruders;  // The colliders that cover what the art leaves open, the worst first.

  // These are set only if it is in the props' own scene.
  std::optional<size_t> intruding_body;
  std::set<const Body*> frames;  // The definitions that make it, and any others of its size.
};

// One doorway of each size in a scene, the narrowest first.
std::vector<Entrance> doorways_in(const World& scene);

// For a file that was named as the opening: its doorways, or with none, its largest window or hatch.
std::vector<Entrance> entrances_of_file(const World& file);

}  // namespace hullcheck
