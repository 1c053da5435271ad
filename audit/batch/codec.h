// Jobs and results as bytes, for workers, the cache and shards. Only the build that wrote them can read them.
#pragma once

#include <string>
#include <string_view>

namespace hullcheck {

// The end of codec.cpp lists the types.
template <class Value>
std::string encode(const Value& value);

template <class Value>
Value decode(std::string_view bytes);

}  // namespace hullcheck
