#include "reports/terminal.h"

#include <fmt/format.h>

#include <bit>

namespace hullcheck {
namespace {

// The length of the harmless character that starts the text, or 0.
size_t harmless_length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6U | (next & 0x3F);
  }
  constexpr std::array<uint32_t, 5> least{0, 0, 0xA0, 0x800,
                                          0x10000};  // Under 0xA0 lie more control characters.
  const bool invalid = code < least.at(length) || (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE ||
                       code == 0xFFFF || code > 0x10FFFF;
  const bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return invalid || reorders_text ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const size_t length = harmless_length(text);
    safe += length > 0 ? std::string(text.substr(0, length))
                       : fmt::format("\\x{:02x}", static_cast<uint8_t>(text[0]));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return safe;
}

Ink ink_of(Severity severity) {
  return severity == Severity::error ? Ink::red : severity == Severity::warning ? Ink::yellow : Ink::cyan;
}

std::string Palette::operator()(Ink ink, std::string_view text) const {
  return coloured ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), printable(text))
                  : printable(text);
}

std::string wrapped(std::string_view text, std::string_view indent, size_t width) {
  std::string lines;
  while (!text.empty()) {
    size_t end = text.size() + indent.size() <= width ? text.size() : text.rfind(' ', width - indent.size());
    if (end == std::string_view::npos) end = std::min(text.find(' '), text.size());
    lines.append(indent).append(text.substr(0, end)) += '\n';
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace hullcheck
