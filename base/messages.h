// Messages between the program and its workers. Each is its size, then its bytes.
#pragma once

#include <cstring>
#include <functional>
#include <string>

namespace hullcheck::os {

constexpr int out_of_memory_code = 99;  // A worker's exit code.

inline void append_message(std::string& stream, std::string_view message) {
  const size_t size = message.size();
  stream.append(reinterpret_cast<const char*>(&size), sizeof size).append(message);
}

// Removes each complete message from the stream and passes it to `take`. An incomplete one stays.
inline void take_messages(std::string& stream, const std::function<void(std::string)>& take) {
  for (size_t size = 0; stream.size() >= sizeof size; stream.erase(0, sizeof size + size)) {
    std::memcpy(&size, stream.data(), sizeof size);
    if (stream.size() - sizeof size < size) break;
    take(stream.substr(sizeof size, size));
  }
}

// A worker's main loop. `read` appends the bytes that arrive, and `write` sends a reply. Both return false
// once the parent process has gone.
[[noreturn]] void answer_requests(const std::function<bool(std::string&)>& read,
                                  const std::function<bool(std::string_view)>& write,
                                  const std::function<std::string(std::string_view)>& answer);

}  // namespace hullcheck::os
