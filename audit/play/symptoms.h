// For each symptom, the rules that can explain it.
#pragma once

#include "runtime/simulate.h"

namespace hullcheck {

struct SymptomInfo {
  // An error or a warning from one of these rules is enough to explain the symptom. The likeliest comes
  // first.
  std::vector<std::string_view> certain;
  // These rules explain the symptom only if a scenario also reproduces it.
  std::vector<std::string_view> possible;
  bool needs_a_solid_body = false;  // True if a body that blocks nothing would show this symptom.
  std::string_view elsewhere;       // Where to look if the asset is sound, and no scenario shows it.
};
const SymptomInfo& info_on(Symptom symptom);

}  // namespace hullcheck
