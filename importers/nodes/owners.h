// Which render mesh a collider's name points to.
#pragma once

#include <map>

#include "importers/nodes/names.h"

namespace hullcheck {

class OwnerIndex {
 public:
  explicit OwnerIndex(Engine engine) : engine_(engine) {}

  // Registers `body` under `name`. Lookups ignore letter case and namespace.
  void add(std::string_view name, size_t body);

  // The bodies that the tag names, by the first of the engine's matching rules that finds any. Often one or
  // none.
  std::vector<size_t> candidates(const NameTag& tag) const;

  // Unreal's legacy importer gives UCX_Rock_01 to Rock as well as to Rock_01. This returns the bodies named
  // Rock.
  std::vector<size_t> second_owners(const NameTag& tag) const;

  // Whether the tag is within a typo or two of some mesh's name.
  bool has_near_miss(const NameTag& tag) const;

  // The mesh that the engine looks for, as a person would name it: "Chair" for UCX_Chair_01.
  std::string wanted_name(const NameTag& tag) const;

 private:
  using Table = std::map<std::string, std::vector<size_t>, std::less<>>;

  std::string as_imported(std::string_view name) const;
  std::string key_of(std::string_view name) const;

  Engine engine_;
  Table by_name_;
  Table by_stem_;  // By name without its trailing digits and underscores.
};

// Chooses among bodies with the same name: by scene first, then by position, then by Blender's copy number.
size_t likeliest_owner(const std::vector<size_t>& candidates, const std::vector<Body>& bodies,
                       const SceneNode& collider, const Bounds& collider_bounds);

}  // namespace hullcheck
