// A run as a flat list, for the formats that have no place for more.
#pragma once

#include "audit/summary.h"

namespace hullcheck {

// The file's findings or its cause; a refusal to write it; and its failed or advising scenarios, as errors
// and notes.
std::vector<FindingReport> rows_of(const FileResult& file);

}  // namespace hullcheck
