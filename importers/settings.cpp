#include "importers/settings.h"

#include "importers/read_error.h"

namespace hullcheck {

void check_limit(size_t amount, size_t limit, const char* what, const char* setting) {
  if (amount > limit) refuse("{} is over the limit of {} (setting: limits.{})", what, limit, setting);
}

void check_megabytes(size_t bytes, size_t limit_mb, const char* what, const char* setting) {
  if (bytes > limit_mb * megabyte)
    refuse("{} is over the limit of {} MB (setting: limits.{})", what, limit_mb, setting);
}

}  // namespace hullcheck
