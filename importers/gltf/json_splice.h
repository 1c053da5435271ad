// Writes changed JSON over its original text, so that unchanged values keep their formatting.
#pragma once

#include "base/json.h"

namespace hullcheck {

// `before` is `text`, parsed.
std::string splice_json(std::string_view text, const Json& before, const Json& after);

}  // namespace hullcheck
