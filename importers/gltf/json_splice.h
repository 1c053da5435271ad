// Writing changed JSON over its original text, so that what did not change keeps its spelling and layout.
#pragma once

#include "base/json.h"

namespace hullcheck {

// `before` is `text`, parsed.
std::string splice_json(std::string_view text, const Json& before, const Json& after);

}  // namespace hullcheck
