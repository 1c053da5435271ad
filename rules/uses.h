// The distinct ways in which a scene uses its definitions. Moving, turning and mirroring make no new use.
#pragma once

#include "model/world.h"
#include "rules/finding.h"

namespace hullcheck {

struct Use {
  const Instance* first = nullptr;  // Represents all the instances of this use.
  size_t first_body = 0;            // The index of that instance's first body in the scene's world.
  Mat3 stretch;
  size_t count = 0;
};

// Labels for some of a scene's instances, by index. Instances with different labels never share a use.
using InstanceGroups = std::map<size_t, std::set<size_t>>;

// A level gives each rock and tree a different scale. For such scenery, only one placement of each rough size
// is checked.
bool is_level_scenery(const Instance& instance);

std::vector<Use> distinct_uses(const Asset& scene, const InstanceGroups& groups);

// The definition as a use changes it.
Asset variant_of(const Asset& definition, const Mat3& stretch, const Overrides& overrides);

// A finding on that variant, restated for the use's first instance.
Finding seen_in_scene(Finding finding, const Use& use);

}  // namespace hullcheck
