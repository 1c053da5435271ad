#include "base/text.h"

#include <boost/nowide/utf/convert.hpp>
#include <numeric>
#include <utility>
#include <vector>

#include "base/bytes.h"

namespace hullcheck {

void append_utf8(std::string& text, uint32_t code) {
  boost::nowide::utf::utf_traits<char>::encode(code, std::back_inserter(text));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view without_trailing(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

bool starts_with_any(std::string_view text, std::span<const std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool matches_pattern(std::string_view pattern, std::string_view text) {
  // For each position in the text, whether the pattern so far can end there.
  std::vector<bool> reached(text.size() + 1);
  reached[0] = true;
  while (!pattern.empty()) {
    const size_t length = pattern.starts_with("**/") ? 3 : pattern.starts_with("**") ? 2 : 1;
    const char token = pattern[0];
    pattern.remove_prefix(length);
    std::vector<bool> next(reached.size());
    bool open = false;  // Whether a star could have started before here.
    for (size_t i = 0; i <= text.size(); ++i) {
      const char before = i > 0 ? text[i - 1] : '/';
      open = reached[i] || (open && (length > 1 || before != '/'));
      next[i] = token == '*' ? reached[i] || (open && (length < 3 || before == '/'))
                             : i > 0 && reached[i - 1] && (token == '?' ? before != '/' : token == before);
    }
    reached = std::move(next);
  }
  return reached.back();
}

std::string plain_utf8(std::string_view text) {
  if (text.starts_with(byte_order_mark)) return std::string(text.substr(byte_order_mark.size()));
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return std::string(text);
  ByteReader reader{text, 2, text[0] == '\xFF' ? std::endian::little : std::endian::big};
  std::u16string units;
  while (reader.left() >= 2) units += static_cast<char16_t>(reader.read<uint16_t>());
  return boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> above;
  for (size_t i = 0; i < a.size(); ++i) {
    const std::vector<size_t> two_above = std::exchange(above, row);
    row[0] = i + 1;
    for (size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({above[j + 1] + 1, row[j] + 1, above[j] + (a[i] == b[j] ? 0 : 1)});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
    }
  }
  return row.back();
}

}  // namespace hullcheck
