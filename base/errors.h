// The kinds of error. Each message states the cause in words that an artist understands.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace hullcheck {

// A file cannot be used. The code that catches this adds the file's name.
struct ReadError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A valid file of a kind that has no collision, such as a texture's package.
struct NotAnAsset : ReadError {
  using ReadError::ReadError;
};

// A file cannot be edited, or its new version cannot be saved.
struct WriteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Wrong usage or configuration: the run stops, with exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw ReadError(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

template <class... Arguments>
[[noreturn]] void refuse_to_write(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw WriteError(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw UsageError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

constexpr size_t megabyte = 1 << 20;

// Refuses a file that is past a limit, naming the setting that raises it.
void check_limit(size_t amount, size_t limit, const char* what, const char* setting);
void check_megabytes(size_t bytes, size_t limit_mb, const char* what, const char* setting);

// "unknown rule 'thin-plat'; did you mean 'thin-plate'?" The suggestion is made only if a known name is
// close.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

}  // namespace hullcheck
