// Small jobs on names and text. Letter case is folded for ASCII only; other scripts pass through.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace hullcheck {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

std::string lower_case(std::string_view text);
std::string_view without_trailing(std::string_view text, std::string_view characters);

bool starts_with_any(std::string_view text, std::span<const std::string_view> starts);
std::string replaced(std::string text, std::string_view from, std::string_view to);

// ? matches one character and * any run of characters, but neither matches a slash. ** matches slashes too.
bool matches_pattern(std::string_view pattern, std::string_view text);

void append_utf8(std::string& text, uint32_t code);

// Converts text that has a byte order mark, in UTF-8 or UTF-16, to plain UTF-8.
std::string plain_utf8(std::string_view text);

// How many characters must be added, dropped, changed or swapped to turn `a` into `b`.
size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace hullcheck
