// The rows of the review page. web/types.d.ts describes their JSON, as `Item`.
#pragma once

#include "base/json.h"
#include "reports/harm.h"
#include "reports/rows.h"

namespace hullcheck {

// NOLINTNEXTLINE(bugprone-exception-escape): an empty Json never reaches its constructor's throw.
struct PageItem {
  Json json;
  const FileResult* file;
  std::string view;  // As JSON; empty if there is nothing to draw.
  Harm harm{};
  std::string owned_definition{};  // The `definition_key` of the faulty body, if this row's file defines it.
  size_t body_index = 0;
  const FixReport* fix = nullptr;
};

// The rows of the list, worst first. Then come the scenes in which any of those rows is marked.
std::vector<PageItem> page_items(Task task, const ListedFiles& files);

}  // namespace hullcheck
