// Terminal output: colour, and safe printing of names that come from files.
#pragma once

#include <string>
#include <string_view>

#include "rules/finding.h"

namespace hullcheck {

// Control characters, direction overrides and bytes that are not UTF-8 are spelled out, as \x1b.
std::string printable(std::string_view text);

enum class Ink { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 };
Ink ink_of(Severity severity);

struct Palette {
  bool coloured = false;

  // Also makes the text printable.
  std::string operator()(Ink ink, std::string_view text) const;
};

// Breaks at spaces. Every line, the last too, starts with `indent` and ends in a newline.
std::string wrapped(std::string_view text, std::string_view indent, size_t width = 100);

}  // namespace hullcheck
