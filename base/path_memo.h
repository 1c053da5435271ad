// Remembers a function's answer for each path. Levels name the same files thousands of times, so resolving
// and hashing them is much of a cached run. Its answers go stale, so keep it for one run at most.
#pragma once

#include <functional>
#include <unordered_map>

#include "base/paths.h"

namespace hullcheck {

template <class Answer>
class PathMemo {
 public:
  explicit PathMemo(std::function<Answer(const Path&)> compute) : compute_(std::move(compute)) {}

  const Answer& operator()(const Path& path) {
    const auto known = answers_.find(path.native());
    return known != answers_.end() ? known->second
                                   : answers_.emplace(path.native(), compute_(path)).first->second;
  }

 private:
  std::function<Answer(const Path&)> compute_;
  std::unordered_map<Path::string_type, Answer> answers_;
};

}  // namespace hullcheck
