#include "base/version.h"

namespace hullcheck {

std::string_view version() { return HULLCHECK_VERSION; }

}  // namespace hullcheck
