// The openings that props are to be carried through, each measured once by its art and once by its collision.
#pragma once

#include "geometry/passage/aperture.h"
#include "model/world.h"

namespace hullcheck {

struct Entrance {
  std::string name;  // The name of the body that forms the lintel.
  Hole hole;
  std::vector<Aperture> art;           // Never empty.
  std::vector<Aperture> collision;     // Empty if it is sealed.
  std::vector<std::string> intruders;  // The colliders that block what the art leaves open, worst first.

  // The next two are set only if the entrance is in the same scene as the props.
  std::optional<size_t> intruding_body;
  std::set<const Body*> frames;  // The definitions that frame this entrance, or another of the same size.
};

// One doorway of each size in a scene, the narrowest first.
std::vector<Entrance> doorways_in(const World& scene);

// The entrances of a file that the user named as the opening: its doorways or, if it has none, its largest
// window or hatch.
std::vector<Entrance> entrances_of_file(const World& file);

}  // namespace hullcheck
