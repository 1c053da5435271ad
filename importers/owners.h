// Which render mesh a collider's name points to.
#pragma once

#include <map>

#include "importers/names.h"

namespace hullcheck {

class OwnerIndex {
 public:
  // Lets `body` answer to `name`, in any letter case, namespace or numbered copy.
  void add(std::string_view name, size_t body);

  // The bodies that the tag names by the most direct of its engine's rules; often one, or none.
  std::vector<size_t> candidates(const NameTag& tag) const;

 private:
  using Table = std::map<std::string, std::vector<size_t>, std::less<>>;
  Table by_name_;
  Table by_stem_;  // Less trailing digits and underscores.
};

// Chooses among bodies of one name: by place first, then by Blender's copy number.
size_t likeliest_owner(const std::vector<size_t>& candidates, const std::vector<Body>& bodies,
                       std::string_view collider_name, const Bounds& collider_bounds);

// The shared volume of two bounds as a share of their union. Flat bounds count as 2 cm thick.
double bounds_likeness(const Bounds& a, const Bounds& b);

}  // namespace hullcheck
