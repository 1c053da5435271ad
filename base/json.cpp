#include "base/json.h"

#include "base/errors.h"

namespace hullcheck {
namespace {

// Copying and printing JSON are recursive, so the depth is checked before parsing.
size_t nesting_depth(std::string_view text) {
  size_t depth = 0;
  size_t deepest = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string && c == '\\') ++i;
    if (!in_string && (c == '{' || c == '[')) deepest = std::max(deepest, ++depth);
    if (!in_string && (c == '}' || c == ']') && depth > 0) --depth;
  }
  return deepest;
}

}  // namespace

Json parse_json(std::string_view text, size_t depth_limit) {
  check_limit(nesting_depth(text), depth_limit, "the depth of its JSON", "depth");
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) refuse("the file is truncated: its JSON has no end");
    refuse("its JSON is broken: {}", cause_of(error));
  } catch (const Json::exception& error) {
    refuse("its JSON is broken: {}", cause_of(error));
  }
}

const Json& member(const Json& object, std::string_view key) {
  static const Json nothing;
  if (!object.is_object()) return nothing;
  const auto found = object.find(key);
  return found == object.end() ? nothing : *found;
}

std::string cause_of(const Json::exception& error) {
  constexpr size_t longest = 160;  // The rest quotes the input, which may be a whole embedded buffer.
  const std::string_view message = error.what();
  return std::string(message.substr(message.find("] ") + 2, longest));
}

}  // namespace hullcheck
