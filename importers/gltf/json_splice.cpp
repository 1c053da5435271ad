#include "importers/gltf/json_splice.h"

#include "base/text.h"

namespace hullcheck {
namespace {

// These functions assume that the text is valid JSON.
size_t skip_space(std::string_view text, size_t at) {
  while (at < text.size() && is_space(text[at])) ++at;
  return at;
}

size_t end_of_value(std::string_view text, size_t at) {
  if (text[at] != '"' && text[at] != '{' && text[at] != '[')
    return std::min(text.find_first_of(",]} \t\r\n", at), text.size());
  int depth = 0;
  do {
    if (text[at] == '"') {
      for (++at; text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    } else {
      depth += text[at] == '{' || text[at] == '[' ? 1 : text[at] == '}' || text[at] == ']' ? -1 : 0;
    }
    ++at;
  } while (depth > 0);
  return at;
}

// One member of an object or array.
struct Entry {
  std::string_view lead;   // The space before it.
  std::string_view label;  // The key and colon.
  std::string_view value;
};

struct Container {
  std::vector<Entry> entries;
  std::string_view tail;  // The space before the closing bracket.
};

Container scan_container(std::string_view text) {
  Container container;
  for (size_t at = 1;;) {
    const size_t start = skip_space(text, at);
    if (start == text.size() - 1) return container;
    const size_t value =
        text[0] == '{' ? skip_space(text, skip_space(text, end_of_value(text, start)) + 1) : start;
    const size_t end = end_of_value(text, value);
    container.entries.push_back(
        {text.substr(at, start - at), text.substr(start, value - start), text.substr(value, end - value)});
    at = skip_space(text, end);
    container.tail = text.substr(end, at - end);
    if (text[at++] != ',') return container;
  }
}

struct Splicer {
  std::string_view indent_unit;  // Empty if the file is on one line.
  std::string out{};

  // `lead` is the line break and indentation that start the value's line.
  void print_new(const Json& value, std::string_view lead) {
    const bool spread = lead.find('\n') != std::string_view::npos && !indent_unit.empty();
    const std::string text =
        value.dump(spread ? static_cast<int>(indent_unit.size()) : -1, spread ? indent_unit[0] : ' ');
    out += replaced(text, "\n", lead);
  }

  void print(std::string_view text, const Json& before, const Json& after, std::string_view lead) {
    if (before == after) {
      out += text;
    } else if (before.type() != after.type() || !before.is_structured() || before.empty() || after.empty()) {
      print_new(after, lead);
    } else {
      const Container old = scan_container(text);
      out += text.front();
      if (before.is_object()) print_members(old, before, after);
      if (before.is_array()) print_items(old, before, after);
      out.pop_back();  // The last comma.
      out.append(old.tail) += text.back();
    }
  }

  void print_members(const Container& old, const Json& before, const Json& after) {
    std::map<std::string, const Entry*> by_key;
    for (const Entry& entry : old.entries)
      by_key[Json::parse(entry.label.substr(0, end_of_value(entry.label, 0)))] = &entry;
    const Entry& model = old.entries.back();
    for (const auto& [key, value] : after.items()) {
      if (const auto found = by_key.find(key); found != by_key.end()) {
        out.append(found->second->lead).append(found->second->label);
        print(found->second->value, before[key], value, found->second->lead);
      } else {
        out.append(model.lead)
            .append(Json(key).dump())
            .append(model.label.substr(end_of_value(model.label, 0)));
        print_new(value, model.lead);
      }
      out += ',';
    }
  }

  // Edits only remove items or append them. So each item is matched to the next old item that is equal to it
  // or has the same name.
  void print_items(const Container& old, const Json& before, const Json& after) {
    constexpr size_t furthest = 64;
    size_t next = 0;
    for (size_t i = 0; i < after.size(); ++i) {
      const auto is_it = [&](const Json& item) {
        return item == after[i] ||
               (!member(item, "name").is_null() && member(item, "name") == member(after[i], "name"));
      };
      for (size_t j = next; j < std::min(before.size(), next + furthest); ++j) {
        if (!is_it(before[j])) continue;
        next = j;
        break;
      }
      const std::string_view lead = old.entries[std::min(i, old.entries.size() - 1)].lead;
      out += lead;
      if (next < before.size()) {
        print(old.entries[next].value, before[next], after[i], lead);
      } else {
        print_new(after[i], lead);
      }
      next = std::min(next + 1, before.size());
      out += ',';
    }
  }
};

}  // namespace

std::string splice_json(std::string_view text, const Json& before, const Json& after) {
  const size_t start = text.find('{');
  const size_t end = end_of_value(text, start);
  const std::string_view first_lead = text.substr(start + 1, skip_space(text, start + 1) - start - 1);
  const size_t line_end = first_lead.rfind('\n');
  Splicer splicer{line_end == std::string_view::npos ? std::string_view() : first_lead.substr(line_end + 1)};
  splicer.out = text.substr(0, start);
  splicer.print(text.substr(start, end - start), before, after, {});
  return splicer.out.append(text.substr(end));
}

}  // namespace hullcheck
