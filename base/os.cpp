// The parts of os.h that are the same on every system.
#include "base/os.h"

#include "base/messages.h"

namespace hullcheck::os {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})),
      durable_(other.durable_) {}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) remove_file(temporary_);
}

void write_file(const Path& path, std::string_view bytes) {
  if (write_if_a_stream(path, bytes)) return;
  if (path.has_parent_path()) make_folders(path.parent_path());
  const Uninterrupted guard;
  StagedFile(is_link(path) ? real_path(path) : path, bytes).replace_target();
}

ScratchFolder::~ScratchFolder() { remove_tree(path_); }

void answer_requests(const std::function<bool(std::string&)>& read,
                     const std::function<bool(std::string_view)>& write,
                     const std::function<std::string(std::string_view)>& answer) {
  std::set_new_handler([] { std::_Exit(out_of_memory_code); });
  try {
    for (std::string requests; read(requests);) {
      take_messages(requests, [&](const std::string& request) {
        std::string reply;
        append_message(reply, answer(request));
        if (!write(reply)) std::_Exit(EXIT_FAILURE);
      });
    }
  } catch (const std::bad_alloc&) {
    std::_Exit(out_of_memory_code);
  } catch (...) {
    std::_Exit(EXIT_FAILURE);
  }
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace hullcheck::os
