#include <algorithm>
#include <charconv>

#include "base/errors.h"
#include "base/text.h"
#include "importers/fbx/encodings.h"

namespace hullcheck::fbx::ascii {
namespace {

bool ends_word(char c) {
  return is_space(c) || c == ',' || c == ':' || c == ';' || c == '{' || c == '}' || c == '"';
}

struct Scanner {
  std::string_view text;
  size_t position = 0;

  bool done() const { return position >= text.size(); }
  char peek() const { return done() ? '\0' : text[position]; }
  std::string_view since(size_t start) const { return text.substr(start, position - start); }
  size_t line() const { return 1 + std::count(text.begin(), text.begin() + position, '\n'); }

  // Skips whitespace and comments, and returns them.
  std::string_view filler() {
    const size_t start = position;
    while (!done() && (is_space(peek()) || peek() == ';')) {
      position = peek() == ';' ? std::min(text.find_first_of("\r\n", position), text.size()) : position + 1;
    }
    return since(start);
  }

  // Reads a quoted string, a bare word, or one punctuation character.
  std::string_view token() {
    const size_t start = position++;
    if (text[start] == '"') {
      position = text.find('"', position) + 1;
      if (position == 0) refuse("the file is truncated: it ends inside a string");
    } else if (!ends_word(text[start])) {
      while (!done() && !ends_word(text[position])) ++position;
    }
    return since(start);
  }

  // Stops after the last value, or at an opening brace.
  void skip_values() {
    for (;;) {
      const size_t after_value = position;
      filler();
      if (peek() == '{') return;
      const bool ended = done() || peek() == '}';
      if (!ended) token();
      if (ended || peek() == ':') {
        position = after_value;
        return;
      }
    }
  }
};

void read_children(Scanner& scanner, Record& parent, size_t depth) {
  if (depth > deepest_record)
    refuse("the file is damaged: its records are nested more than {} levels deep", deepest_record);
  for (;;) {
    const size_t start = scanner.position;
    if (start == 0 && scanner.text.starts_with(byte_order_mark)) scanner.position = byte_order_mark.size();
    scanner.filler();
    const std::string_view lead = scanner.since(start);
    if (scanner.done() && depth > 0) refuse("the file is truncated: it ends inside {}", parent.name);
    if (scanner.done() || (scanner.peek() == '}' && depth > 0)) {
      parent.tail = lead;
      ++scanner.position;
      return;
    }
    Record record{.name = scanner.token(), .lead = lead};
    if (scanner.peek() != ':') {
      if (depth == 0 && parent.children.empty()) refuse("it is not an FBX file");
      refuse("the file is {}: line {} is not an FBX record", scanner.done() ? "truncated" : "damaged",
             scanner.line());
    }
    const size_t colon = scanner.position++;
    scanner.skip_values();
    record.values = scanner.since(colon);
    record.nested = scanner.peek() == '{';
    if (record.nested) {
      ++scanner.position;
      read_children(scanner, record, depth + 1);
    }
    parent.children.push_back(std::move(record));
  }
}

// `indent` includes the line break before the indentation.
void write_children(const Record& parent, const std::string& indent, std::string& text) {
  std::string child_indent = indent;
  for (const Record& record : parent.children) {
    const size_t line_end = record.lead.rfind(indent.front());
    if (line_end != std::string_view::npos) child_indent = record.lead.substr(line_end);
    text.append(record.is_new ? child_indent : record.lead).append(record.name).append(record.values);
    if (!record.nested) continue;
    text += '{';
    write_children(record, child_indent + '\t', text);
    text.append(record.is_new ? child_indent : record.tail) += '}';
  }
}

template <class Number>
bool parse_whole(std::string_view word, Number& number) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size();
}

template <class Visit>
void for_each_word(std::string_view values, Visit visit) {
  Scanner scanner{values, 1};
  for (scanner.filler(); !scanner.done(); scanner.filler()) {
    if (const std::string_view word = scanner.token(); word != ",") visit(word);
  }
}

}  // namespace

void parse(Document& document) {
  document.encoding = Encoding::ascii;
  if (document.source->starts_with("\xFF\xFE") || document.source->starts_with("\xFE\xFF")) {
    refuse("it is saved as UTF-16, which no FBX importer reads; save it as UTF-8");
  }
  Scanner scanner{*document.source};
  read_children(scanner, document.root, 0);
  const Record* header = document.root.find("FBXHeaderExtension");
  const Record* version = header != nullptr ? header->find("FBXVersion") : nullptr;
  if (version == nullptr) refuse("it is not an FBX file: it has no FBXVersion");
  document.version = static_cast<uint32_t>(integer_at(decode_values(version->values), 0));
}

std::string serialise(const Document& document) {
  const std::string_view source = document.source ? *document.source : std::string_view();
  const size_t first_end = source.find_first_of("\r\n");
  const bool carriage_return = first_end != std::string_view::npos && source[first_end] == '\r';
  const char* line_end = !carriage_return                               ? "\n"
                         : source.substr(first_end).starts_with("\r\n") ? "\r\n"
                                                                        : "\r";
  std::string text;
  text.reserve(source.size());
  write_children(document.root, line_end, text);
  return text.append(document.root.tail);
}

std::vector<Value> decode_values(std::string_view text) {
  std::vector<Value> values;
  for_each_word(text, [&](std::string_view word) {
    int64_t integer = 0;
    double number = 0;
    if (word.starts_with('"')) {
      values.emplace_back(replaced(std::string(word.substr(1, word.size() - 2)), "&quot;", "\""));
    } else if (parse_whole(word, integer)) {
      values.emplace_back(integer);
    } else if (parse_whole(word, number)) {
      values.emplace_back(number);
    } else {
      values.emplace_back(int64_t{word == "T" || word == "Y"});
    }
  });
  return values;
}

std::vector<double> decode_array(const Record& record) {
  std::vector<double> numbers;
  const Record* list = record.find("a");
  for_each_word(list != nullptr ? list->values : ":", [&](std::string_view word) {
    double number = 0;
    if (!parse_whole(word, number)) {
      // Microsoft's C library prints NaN and infinity as 1.#IND and 1.#INF.
      if (word.find('#') == std::string_view::npos)
        refuse("the file is damaged: {} contains a value that is not a number", record.name);
      number = std::numeric_limits<double>::quiet_NaN();
    }
    numbers.push_back(number);
  });
  for_each_word(record.values, [&](std::string_view word) {
    size_t count = 0;
    if (!word.starts_with('*') || !parse_whole(word.substr(1), count) || count != numbers.size()) {
      refuse("the file is damaged: {} has the wrong length", record.name);
    }
  });
  return numbers;
}

std::string encode_values(const std::vector<Value>& values) {
  std::string text = ": ";
  for (const Value& value : values) {
    if (&value != values.data()) text += ", ";
    text += std::visit(
        []<class Type>(const Type& content) -> std::string {
          if constexpr (std::is_same_v<Type, std::string>) {
            return '"' + replaced(content, "\"", "&quot;") + '"';
          } else if constexpr (std::is_same_v<Type, bool>) {
            return content ? "T" : "F";
          } else {
            return fmt::format("{}", content);
          }
        },
        value);
  }
  return text;
}

}  // namespace hullcheck::fbx::ascii
