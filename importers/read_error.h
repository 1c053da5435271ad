// How importers refuse a file.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace hullcheck {

// The message is the cause, in an artist's words. Whoever catches it adds the file's name.
struct ReadError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A sound file of a kind that has no collision, such as a texture's package.
struct NotAnAsset : ReadError {
  using ReadError::ReadError;
};

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw ReadError(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

}  // namespace hullcheck
