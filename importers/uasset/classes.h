// The defaults and components that an actor or a component gets from its class.
#pragma once

#include "importers/uasset/objects.h"

namespace hullcheck::uasset {

// A component in a Blueprint's tree.
struct BlueprintNode {
  std::string name;
  std::string parent;  // In lower case; empty for a root.
  std::string socket;
  std::vector<Object> templates;  // The most derived Blueprint's template comes first.
};

struct Class {
  std::vector<Object> blueprints;  // Most derived first.
  std::vector<Object> defaults;    // The class default object of each Blueprint.
  std::string base;                // The last class in the chain of parents, normally a C++ class.
  std::string module;              // The package of `base`: "/Script/Engine", say, or a missing Blueprint's.
  std::vector<BlueprintNode> nodes;          // Parents before their children.
  std::map<std::string, size_t> node_index;  // By name in lower case.

  bool is_complete() const { return module.starts_with("/Script/"); }
  bool is_the_engines() const { return module == "/Script/Engine" || module == "/Script/Foliage"; }
  const BlueprintNode* node(const std::string& name) const;

  // The templates that a component of this name inherits from, most derived first.
  std::vector<Object> templates_of(const std::string& name) const;
};

class Classes {
 public:
  explicit Classes(Library& library) : library_(library) {}

  const Class& operator[](const Object& reference);  // Throws ReadError.

 private:
  Library& library_;
  std::map<Object, Class> known_;
};

}  // namespace hullcheck::uasset
