// Collision profiles and responses: whether a component is solid, and to what.
#pragma once

#include "importers/uasset/properties.h"
#include "model/asset.h"

namespace hullcheck::uasset {

// Channels are named in lower case.
struct Profile {
  Response response = Response::blocks;
  std::string channel = "worldstatic";   // Its own object type.
  std::map<std::string, bool> blocks{};  // Where it differs from a channel's default.
};

class Profiles {
 public:
  // The engine's own, and those in the text of a project's DefaultEngine.ini.
  explicit Profiles(const std::string& settings);

  // `parts` are those of a BodyInstance, nearest first. `fallback` is the profile that its class sets.
  Overrides collision_of(const std::vector<Properties>& parts, const std::string& fallback) const;

 private:
  void read_line(const std::string& line);
  void apply(const Properties& part, Profile& profile) const;
  std::string channel_named(const std::string& word) const;

  std::map<std::string, Profile> by_name_;
  std::map<std::string, std::string> channel_names_;  // A project's own, by "gametracechannel1" and so on.
  std::map<std::string, bool> blocks_by_default_;
};

}  // namespace hullcheck::uasset
