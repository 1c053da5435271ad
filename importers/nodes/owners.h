// Which render mesh a collider's name points to.
#pragma once

#include <map>

#include "importers/nodes/names.h"

namespace hullcheck {

class OwnerIndex {
 public:
  explicit OwnerIndex(Engine engine) : engine_(engine) {}

  // Lets `body` answer to `name`, in any letter case or namespace.
  void add(std::string_view name, size_t body);

  // The bodies that the tag names by the most direct of its engine's rules; often one, or none.
  std::vector<size_t> candidates(const NameTag& tag) const;

  // Unreal's legacy importer gives UCX_Rock_01 to Rock as well as to Rock_01. This is the former.
  std::vector<size_t> second_owners(const NameTag& tag) const;

  // Whether the tag is a slip of the hand away from some mesh's name.
  bool has_near_miss(const NameTag& tag) const;

  // The mesh that the engine looks for, as a person would name it: "Chair" for UCX_Chair_01.
  std::string wanted_name(const NameTag& tag) const;

 private:
  using Table = std::map<std::string, std::vector<size_t>, std::less<>>;

  std::string as_imported(std::string_view name) const;
  std::string key_of(std::string_view name) const;

  Engine engine_;
  Table by_name_;
  Table by_stem_;  // Less trailing digits and underscores.
};

// Chooses among bodies of one name: by scene first, then by place, then by Blender's copy number.
size_t likeliest_owner(const std::vector<size_t>& candidates, const std::vector<Body>& bodies,
                       const SceneNode& collider, const Bounds& collider_bounds);

}  // namespace hullcheck
