// JSON that keeps its keys in the order they were written.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace hullcheck {

using Json = nlohmann::ordered_json;

// Throws ReadError, naming the line.
Json parse_json(std::string_view text, size_t depth_limit = 1000);

// The member, or null where there is none.
const Json& member(const Json& object, std::string_view key);

// Bytes that are not UTF-8, which old exporters put in names, become U+FFFD.
inline std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// The JSON library's message, without its internal error code.
std::string cause_of(const Json::exception& error);

}  // namespace hullcheck
