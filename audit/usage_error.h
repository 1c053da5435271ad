// Wrong usage or configuration: the run stops, with exit code 2.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace hullcheck {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw UsageError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

// "unknown rule 'thin-plat'; did you mean 'thin-plate'?"
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

}  // namespace hullcheck
