// All the work on one file.
#pragma once

#include "audit/discover.h"
#include "audit/result.h"
#include "audit/settings.h"

namespace hullcheck {

enum class Task { audit, inspect };

// Never throws for a bad file: that is a result.
FileResult examine(Task task, const Input& input, const Settings& settings);

}  // namespace hullcheck
