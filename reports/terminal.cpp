#include "reports/terminal.h"

#include <fmt/format.h>

#include <boost/nowide/utf/utf.hpp>

namespace hullcheck {
namespace {

// The length in bytes of the first character, or 0 if that character is unsafe to print.
size_t harmless_length(std::string_view text) {
  const char* end = text.data();
  const uint32_t code = boost::nowide::utf::utf_traits<char>::decode(end, text.data() + text.size());
  const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool is_invalid = code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
  const bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || is_invalid || reorders_text ? 0 : end - text.data();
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
