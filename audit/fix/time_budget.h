// Lets a long job stop by itself, and keep what it has finished, before its worker would be ended.
#pragma once

#include <fmt/format.h>

#include "base/os.h"
#include "geometry/vectors.h"

namespace hullcheck {

class TimeBudget {
 public:
  explicit TimeBudget(double limit_seconds = infinity) : limit_seconds_(limit_seconds) {}

  bool is_spent() {
    constexpr double usable_share = 0.8;  // The rest is for the step that is under way, and for the reply.
    was_spent_ = was_spent_ ||
                 (limit_seconds_ < infinity && os::cpu_seconds() - start_ > usable_share * limit_seconds_);
    return was_spent_;
  }

  // Whether `is_spent` has ever said so, which means that some work was left out.
  bool was_spent() const { return was_spent_; }

  std::string excuse() const {
    return fmt::format("it neared the limit of {:g} s of CPU time for one file; raise limits.seconds",
                       limit_seconds_);
  }

 private:
  double limit_seconds_;
  double start_ = os::cpu_seconds();
  bool was_spent_ = false;
};

}  // namespace hullcheck
