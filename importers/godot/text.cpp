// The grammar of .tscn, .tres and .import files. Values span lines, so the text is never read line by line.
#include "base/text.h"

#include <charconv>

#include "base/base64.h"
#include "importers/godot/document.h"

namespace hullcheck::godot {
namespace {

std::string id_text(const Value& id) { return id.text().empty() ? std::to_string(id.whole()) : id.text(); }

class TextParser {
 public:
  TextParser(std::string_view text, const ReadLimits& limits) : text_(text), limits_(limits) {
    if (text.starts_with(byte_order_mark)) at_ = byte_order_mark.size();
  }

  Document parse() {
    for (char next = peek(); next != '\0'; next = peek()) {
      if (next == '[') {
        read_header();
      } else if (document_.sections.empty()) {
        refuse("it is not a Godot scene or resource: it does not start with a [header]");
      } else {
        read_property(document_.sections.back().properties);
      }
      document_.sections.back().span.end = at_;
    }
    if (document_.sections.empty()) refuse("it is not a Godot scene or resource: it holds no [header]");
    const Section& first = document_.sections.front();
    document_.format = static_cast<int>(value_in(first.attributes, "format").whole(3));
    if (document_.main) document_.sections[*document_.main].attributes = first.attributes;
    return std::move(document_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) {
    refuse("line {}: {}", lines_.at(at_), at_ < text_.size() ? cause : "the file is cut short");
  }

  // Skips white space and comments. Returns the next character, or 0 at the end.
  char peek() {
    for (; at_ < text_.size(); ++at_) {
      if (text_[at_] == ';')
        at_ = std::min(text_.find('\n', at_), text_.size() - 1);
      else if (!is_space(text_[at_]))
        return text_[at_];
    }
    return '\0';
  }

  bool take(char wanted) {
    const bool is_next = peek() == wanted;
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  std::string_view word() {
    const auto is_part = [](char c) {
      return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' || c == '-' ||
             c == '+' || c == '_' || c == '#';
    };
    const size_t start = at_;
    while (at_ < text_.size() && is_part(text_[at_])) ++at_;
    if (at_ == start) fail("the file is damaged: a name or a value is missing");
    return text_.substr(start, at_ - start);
  }

  void read_escape(std::string& text) {
    constexpr std::string_view letters = "btnfr";
    const char letter = at_ < text_.size() ? text_[at_++] : '\0';
    if (letter == 'u' || letter == 'U') {
      const std::string_view digits = text_.substr(at_, letter == 'u' ? 4 : 6);
      uint32_t code = 0;
      at_ += std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr - digits.data();
      append_utf8(text, code);
    } else {
      text += letters.find(letter) != std::string_view::npos ? "\b\t\n\f\r"[letters.find(letter)] : letter;
    }
  }

  std::string quoted() {
    std::string text;
    for (++at_;; read_escape(text)) {
      const size_t stop = text_.find_first_of("\"\\", at_);
      if (stop == std::string_view::npos) fail("the file is cut short or damaged: a string never ends");
      text.append(text_.substr(at_, stop - at_));
      at_ = stop + 1;
      if (text_[stop] == '"') return text;
    }
  }

  // A constructor's numbers are stored as plain doubles rather than Values, since there may be millions.
  Value list(char close, size_t depth) {
    std::vector<double> numbers;
    std::vector<Value> items;
    while (!take(close)) {
      Value item = value(depth + 1);
      if (close == ')' && items.empty() && std::holds_alternative<double>(item.held)) {
        numbers.push_back(item.number());
      } else {
        items.push_back(std::move(item));
      }
      if (!take(',') && !take(':') && peek() != close)
        fail(fmt::format("the file is damaged: a ',' or '{}' is missing", close));
    }
    return close == ')' && items.empty() ? Value{std::move(numbers)} : Value{std::move(items)};
  }

  Value link(bool is_external, const Value& id) {
    const Link result{is_external, id.numbers().empty() ? id.text() : id_text({id.numbers().front()})};
    if (!(is_external ? document_.external : document_.internal).contains(result.id))
      fail(
          fmt::format("it refers to the {} \"{}\", which no earlier section defines, so Godot cannot load it",
                      is_external ? "ext_resource" : "sub_resource", result.id));
    if (!is_external) ++document_.uses[result.id];
    return {result};
  }

  Value constructed(std::string_view name, size_t depth) {
    Value inside = list(')', depth);
    if (inside.items().size() == 1 && !name.ends_with("StringArray")) inside = Value(inside.items().front());
    if (name == "ExtResource" || name == "SubResource") return link(name == "ExtResource", inside);
    if (!name.ends_with("ByteArray")) return inside;
    std::string bytes = from_base64(inside.text());
    for (const double byte : inside.numbers()) bytes += static_cast<char>(Value{byte}.whole());
    return {std::move(bytes)};
  }

  Value value(size_t depth) {
    check_limit(depth, limits_.depth, "the depth of its values", "depth");
    if (take('[')) return list(']', depth);
    if (take('{')) return list('}', depth);
    if (peek() == '&' || peek() == '^' || peek() == '@') ++at_;
    if (peek() == '"') return {quoted()};
    const std::string_view name = word();
    if (name.front() == '.') fail("Godot cannot read a number that starts with a point");
    double number = 0;
    if (std::from_chars(name.data(), name.data() + name.size(), number).ptr == name.data() + name.size())
      return {number};
    if (name == "inf_neg") return {-infinity};
    if (name == "true" || name == "false") return {name == "true" ? 1.0 : 0.0};
    if (name == "null" || name == "nil") return {};
    const size_t end = at_;
    if ((name == "Array" || name == "Dictionary") && take('[')) list(']', depth);
    if (take('(')) return constructed(name, depth);
    at_ = end;
    if (depth == 0 && name.front() != '#') fail(fmt::format("the file is damaged: {} is not a value", name));
    return {std::string(name)};
  }

  void read_property(Properties& properties) {
    Property property{.key_start = at_};
    std::string key;
    if (peek() == '"') {
      key = quoted();
    } else {
      at_ = std::min(text_.find_first_of("=\n", at_), text_.size());
      key = without_trailing(text_.substr(property.key_start, at_ - property.key_start), " \t");
    }
    if (!take('=')) fail("the file is damaged: a '=' is missing");
    peek();
    property.span.start = at_;
    property.value = value(0);
    property.span.end = at_;
    properties.insert_or_assign(std::move(key), std::move(property));
  }

  void read_header() {
    const size_t start = at_++;
    const int line = lines_.at(start);
    const std::string_view tag = word();
    Properties attributes;
    while (!take(']')) read_property(attributes);
    Section& section = document_.add(std::string(tag), {{"id", id_text(value_in(attributes, "id"))}});
    section.attributes.merge(attributes);
    section.span.start = start;
    section.header_end = at_;
    section.line = line;
  }

  std::string_view text_;
  const ReadLimits& limits_;
  size_t at_ = 0;
  scenes::LineCounter lines_{text_};
  Document document_;
};

}  // namespace

Document parse_text(const Bytes& bytes, const ReadLimits& limits) {
  scenes::check_scene_text(*bytes);
  Document document = TextParser(*bytes, limits).parse();
  document.source = bytes;
  return document;
}

std::string first_attribute(std::string_view text, std::string_view key) {
  const std::string_view header = text.substr(0, text.find(']'));
  const std::string opening = fmt::format(" {}=\"", key);
  const size_t at = header.find(opening);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = header.substr(at + opening.size());
  return std::string(rest.substr(0, rest.find('"')));
}

}  // namespace hullcheck::godot
