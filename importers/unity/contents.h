// Every object of a prefab, scene or model, with its prefab instances expanded and their overrides applied.
#pragma once

#include "importers/gaps.h"
#include "importers/unity/document.h"

namespace hullcheck::unity {

struct Contents {
  std::vector<Object> objects;
  std::unordered_map<Id, size_t> object_with_id;
  // The root transform and source file of each instance. An instance comes before those nested in it.
  std::vector<std::pair<Id, Path>> instances;
  Gaps gaps;

  const Object* find(Id id) const;
};

std::shared_ptr<const Contents> contents_of(const Path& file, Project& project);  // Throws ReadError.

}  // namespace hullcheck::unity
