#include "importers/uasset/profiles.h"

#include <sstream>

#include "base/text.h"

namespace hullcheck::uasset {
namespace {

std::map<std::string, Profile> engine_profiles() {
  std::map<std::string, Profile> profiles{
      {"nocollision", {Response::none}},
      {"blockall", {}},
      {"invisiblewall", {}},
      {"blockalldynamic", {.channel = "worlddynamic"}},
      {"invisiblewalldynamic", {.channel = "worlddynamic"}},
      {"pawn", {.channel = "pawn"}},
      {"physicsactor", {.channel = "physicsbody"}},
      {"ragdoll", {.channel = "physicsbody", .blocks = {{"pawn", false}}}},
      {"vehicle", {.channel = "vehicle"}},
      {"destructible", {.channel = "destructible"}}};
  for (const char* name : {"overlapall", "overlapalldynamic", "overlaponlypawn", "ignoreonlypawn", "trigger",
                           "spectator", "charactermesh", "ui"})
    profiles[name] = {Response::overlaps, "worlddynamic"};
  return profiles;
}

Response response_named(const std::string& word) {
  if (word == "nocollision" || word == "probeonly") return Response::none;
  return word == "queryonly" || word == "queryandprobe" ? Response::overlaps : Response::blocks;
}

// What follows `key=` in a line such as `+profiles=(name="prop",collisionenabled=queryonly)`.
std::string value_in(std::string_view text, std::string_view key) {
  for (const char before : {'(', ','}) {
    const size_t at = text.find(fmt::format("{}{}=", before, key));
    if (at == std::string_view::npos) continue;
    const std::string_view rest = text.substr(at + key.size() + 2);
    return std::string(rest.starts_with('"') ? rest.substr(1, rest.find('"', 1) - 1)
                                             : rest.substr(0, rest.find_first_of(",)")));
  }
  return {};
}

bool is_blocking(const std::string& response) { return response.empty() || response == "ecr_block"; }

void read_responses(std::string_view line, Profile& profile) {
  constexpr std::string_view start = "(channel=";
  for (size_t at = line.find(start); at != std::string_view::npos; at = line.find(start, at + 1)) {
    const std::string_view entry = line.substr(at, line.find(')', at) - at);
    profile.blocks[value_in(entry, "channel")] = is_blocking(value_in(entry, "response"));
  }
}

}  // namespace

Profiles::Profiles(const std::string& settings) : by_name_(engine_profiles()) {
  std::istringstream lines(replaced(lower_case(plain_utf8(settings)), "\r", "\n"));
  for (std::string line; std::getline(lines >> std::ws, line);) read_line(line);
}

void Profiles::read_line(const std::string& line) {
  const std::string name = value_in(line, "name");
  if (line.starts_with("+profiles=")) {
    read_responses(line, by_name_[name] = {response_named(value_in(line, "collisionenabled")),
                                           value_in(line, "objecttypename")});
  } else if (line.starts_with("+editprofiles=") && by_name_.contains(name)) {
    read_responses(line, by_name_[name]);
  } else if (line.starts_with("+defaultchannelresponses=")) {
    channel_names_[value_in(line, "channel")] = name;
    blocks_by_default_[name] = is_blocking(value_in(line, "defaultresponse"));
  }
}

std::string Profiles::channel_named(const std::string& word) const {
  const auto own = channel_names_.find(word);
  return own != channel_names_.end() ? own->second : word.substr(word.find('_') + 1);
}

// A known profile name replaces every setting. Otherwise each stored setting overrides the inherited one.
void Profiles::apply(const Properties& part, Profile& profile) const {
  const auto word = [](const Properties& properties, std::string_view name) {
    return lower_case(properties.word(name));
  };
  if (const auto named = by_name_.find(word(part, "CollisionProfileName")); named != by_name_.end()) {
    profile = named->second;
    return;
  }
  if (part.has("CollisionEnabled")) profile.response = response_named(word(part, "CollisionEnabled"));
  if (part.has("ObjectType")) profile.channel = channel_named(word(part, "ObjectType"));
  const Properties responses = part.nested("CollisionResponses");
  if (responses.has("ResponseArray")) profile.blocks.clear();
  for (const Properties& entry : responses.structs("ResponseArray"))
    profile.blocks[word(entry, "Channel")] = is_blocking(word(entry, "Response"));
}

Overrides Profiles::collision_of(const std::vector<Properties>& parts, const std::string& fallback) const {
  Profile profile = by_name_.at(lower_case(fallback));
  const auto naming =
      std::ranges::find_if(parts, [](const Properties& part) { return part.has("CollisionProfileName"); });
  const auto named =
      by_name_.find(lower_case(naming != parts.end() ? naming->word("CollisionProfileName") : fallback));
  if (named != by_name_.end()) {
    profile = named->second;
  } else {
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) apply(*part, profile);
  }
  Layers layers{.on = {profile.channel}};
  profile.blocks.insert(blocks_by_default_.begin(), blocks_by_default_.end());
  for (const auto& [channel, blocks] : profile.blocks) {
    if (!blocks) layers.never_with.insert(channel);
  }
  // The usual way to make a trigger of a mesh is to leave its collision on, and block nothing.
  constexpr std::array moving_things{"worlddynamic", "pawn", "physicsbody", "vehicle"};
  const bool stops_nothing = layers.never_with.contains("worldstatic") &&
                             std::ranges::all_of(moving_things, [&](const char* channel) {
                               return layers.never_with.contains(channel);
                             });
  return {.engine = Engine::unreal,
          .response = stops_nothing ? std::max(profile.response, Response::overlaps) : profile.response,
          .layers = std::move(layers)};
}

}  // namespace hullcheck::uasset
