// The review page: one HTML file that needs no server and no network.
#pragma once

#include "audit/results/summary.h"
#include "base/json.h"

namespace hullcheck {

// Past this much geometry, the mildest findings are listed without theirs.
constexpr size_t page_geometry_bytes = 32 * megabyte;

// `plan` is null for a page without decisions. `session` is null unless `hullcheck review` serves the page.
std::string review_page(const Run& run, const Json& plan, const Json& session = {},
                        size_t geometry_bytes = page_geometry_bytes);

// The text of a file of web/, or of three.js. The build generates this function.
std::string_view embedded_file(std::string_view name);

}  // namespace hullcheck
