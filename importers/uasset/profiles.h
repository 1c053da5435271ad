// Collision profiles and responses: whether a component is solid, and to what.
#pragma once

#include "importers/uasset/properties.h"
#include "model/asset.h"

namespace hullcheck::uasset {

// Channels are named in lower case.
struct Profile {
  Response response = Response::blocks;
  std::string channel = "worldstatic";   // The component's object type.
  std::map<std::string, bool> blocks{};  // The responses that differ from their channel's default.
};

class Profiles {
 public:
  // Holds the engine's built-in profiles, and those in `settings`, the text of a project's DefaultEngine.ini.
  explicit Profiles(const std::string& settings);

  // `parts` are the layers of a BodyInstance, most derived first. `fallback` is the default profile of the
  // component's class.
  Overrides collision_of(const std::vector<Properties>& parts, const std::string& fallback) const;

 private:
  void read_line(const std::string& line);
  void apply(const Properties& part, Profile& profile) const;
  std::string channel_named(const std::string& word) const;

  std::map<std::string, Profile> by_name_;
  // The names of a project's custom channels, by "gametracechannel1" and so on.
  std::map<std::string, std::string> channel_names_;
  std::map<std::string, bool> blocks_by_default_;
};

}  // namespace hullcheck::uasset
