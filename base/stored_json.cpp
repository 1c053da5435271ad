#include "base/stored_json.h"

#include "base/base64.h"
#include "base/text.h"

namespace hullcheck {

std::string read_stored(const Path& path) {
  try {
    return plain_utf8(read_file(path));
  } catch (const ReadError& error) {
    reject("{} {}", path, error.what());
  }
}

Json parse_stored(std::string_view text, const std::string& format, int version) {
  Json json = parse_json(text);
  if (member(json, "format") != "hullcheck-" + format) refuse("it is not a hullcheck {}", format);
  const Json& stated = member(json, "version");
  if (!stated.is_number() || stated < 1) refuse("it states no version");
  if (stated > version)
    refuse("it is a version {} {}, from a newer hullcheck; this one reads up to version {}", stated.dump(),
           format, version);
  return json;
}

Json path_json(const Path& path) {
  const std::string text = text_of(path);
  const bool survives = text.find('\\') == std::string::npos && Json::parse(json_text(text)) == text;
  return survives ? Json(text) : Json{{"base64", to_base64(text)}};
}

Path stored_path(const Json& json) {
  if (json.is_object()) return path_from(from_base64(json.at("base64").get<std::string>()));
  auto text = json.get<std::string>();
  std::ranges::replace(text, '\\', '/');
  return path_from(text);
}

}  // namespace hullcheck
