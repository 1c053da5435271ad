// Results as bytes, for workers, the cache and shards. Only the build that wrote them can read them.
#pragma once

#include "audit/summary.h"

namespace hullcheck {

std::string encode(const FileResult& result);
std::string encode(const Run& run);
FileResult decode_result(std::string_view bytes);
Run decode_run(std::string_view bytes);

}  // namespace hullcheck
