// For each symptom, the rules that can explain it.
#pragma once

#include "runtime/simulate.h"

namespace hullcheck {

struct SymptomInfo {
  // An error or a warning of these rules explains the symptom by itself. The likeliest comes first.
  std::vector<std::string_view> certain;
  // These explain it only if a scenario shows it too.
  std::vector<std::string_view> possible;
  bool needs_a_solid_body = false;  // A body that blocks nothing has this symptom.
  std::string_view elsewhere;       // Where to look if the asset is sound, and no scenario shows it.
};
const SymptomInfo& info_on(Symptom symptom);

}  // namespace hullcheck
