#include "importers/unity/yaml.h"

#include <yaml.h>

#include <charconv>

#include "base/errors.h"

namespace hullcheck::unity {
namespace {

// Unity writes an emoji as two surrogate escapes, which YAML forbids. Each becomes the escape for U+FFFD,
// which has the same length, so offsets do not move.
std::string without_surrogates(std::string_view document) {
  std::string text(document);
  for (size_t at = text.find("\\uD"); at != std::string::npos; at = text.find("\\uD", at + 1)) {
    if (at + 6 <= text.size() && text[at + 3] >= '8') text.replace(at + 2, 4, "FFFD");
  }
  return text;
}

class YamlReader {
 public:
  YamlReader(std::string_view file, const Span& span)
      : file_(file), start_(span.start), text_(without_surrogates(span.in(file))) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): libyaml takes unsigned bytes.
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()),
                                 text_.size());
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Yaml document() {
    next();  // The stream starts.
    if (next() != YAML_DOCUMENT_START_EVENT) return {};
    next();
    Yaml root = value(0);
    next();  // The document must end here.
    return root;
  }

 private:
  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    fail(
        parser_.error == YAML_READER_ERROR ? start_ + parser_.problem_offset : place_of(parser_.problem_mark),
        parser_.problem != nullptr ? parser_.problem : "it is too large");
  }

  [[noreturn]] void fail(size_t place, std::string_view cause) const {
    refuse("line {}: the file is truncated or damaged: it is not YAML ({})",
           scenes::LineCounter(file_).at(place), cause);
  }

  // Converts libyaml's character index to a byte offset in the file. Marks must come in increasing order.
  size_t place_of(const yaml_mark_t& mark) {
    for (; characters_ < mark.index && bytes_ < text_.size(); ++characters_) {
      for (++bytes_; bytes_ < text_.size() && (text_[bytes_] & 0xC0) == 0x80;) ++bytes_;
    }
    return start_ + bytes_;
  }

  Yaml value(int depth) {
    constexpr int deepest = 64;  // Unity's own classes nest about six deep.
    Yaml node{.start = place_of(event_.start_mark)};
    node.span = {node.start, place_of(event_.end_mark)};
    if (depth > deepest) fail(node.start, "it nests too deeply");
    if (event_.type == YAML_ALIAS_EVENT) fail(node.start, "Unity writes no aliases");
    if (event_.type == YAML_SCALAR_EVENT) {
      node.text.assign(event_.data.scalar.value, event_.data.scalar.value + event_.data.scalar.length);
      return node;
    }
    const bool is_mapping = event_.type == YAML_MAPPING_START_EVENT;
    const bool is_flow = is_mapping ? event_.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                    : event_.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    while (next() != (is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
      Yaml child = value(depth + 1);
      if (is_mapping) {
        Yaml key = std::move(child);
        next();
        child = value(depth + 1);
        child.key = std::move(key.text);
        child.start = key.start;
      }
      node.span.end = child.span.end;
      node.children.push_back(std::move(child));
    }
    if (is_flow) node.span.end = place_of(event_.end_mark);
    return node;
  }

  std::string_view file_;
  size_t start_;
  std::string text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  size_t characters_ = 0;
  size_t bytes_ = 0;
};

template <class Number>
Number parsed_number(std::string_view text, Number otherwise) {
  if (text.empty()) return otherwise;
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) refuse("'{:.40}' is not a number", text);
  return number;
}

}  // namespace

const Yaml& Yaml::operator[](std::string_view name) const {
  static const Yaml absent{.is_there = false};
  const auto found = std::ranges::find(children, name, &Yaml::key);
  return found != children.end() ? *found : absent;
}

Yaml parse_yaml(std::string_view file, const Span& span) { return YamlReader(file, span).document(); }

std::string vector_text(const Vec3& vector) {
  return fmt::format("{{x: {}, y: {}, z: {}}}", scenes::number_text(vector.x()),
                     scenes::number_text(vector.y()), scenes::number_text(vector.z()));
}

int64_t whole_in(std::string_view text, int64_t otherwise) { return parsed_number(text, otherwise); }
double number_in(std::string_view text, double otherwise) { return parsed_number(text, otherwise); }

}  // namespace hullcheck::unity
