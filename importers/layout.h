// A *.layout.xml places assets together, so that faults between files can be found.
#pragma once

#include "importers/import.h"

namespace hullcheck {

constexpr int layout_version = 1;
constexpr std::string_view layout_ending = ".layout.xml";

struct Place {
  Path asset;
  Transform transform = Transform::Identity();
  std::string name;
  Role role = Role::unknown;
  int line = 0;
};

std::vector<Place> parse_layout(const Path& path, std::string_view bytes);

}  // namespace hullcheck
