#include "importers/fbx/records.h"

#include <fmt/ranges.h>

#include "base/errors.h"
#include "importers/fbx/encodings.h"

namespace hullcheck::fbx {
namespace {

constexpr std::string_view class_separator("\0\1", 2);

template <class Number>
Record array_record(const Document& document, std::string_view name, std::span<const Number> numbers) {
  Record record{.name = document.keep(std::string(name)), .value_count = 1, .is_new = true};
  if (document.encoding != Encoding::ascii) {
    record.values = document.keep(binary::encode_array(document, numbers));
    return record;
  }
  record.values = document.keep(fmt::format(": *{} ", numbers.size()));
  record.nested = true;
  record.children.push_back(
      {.name = "a", .values = document.keep(fmt::format(": {}", fmt::join(numbers, ","))), .is_new = true});
  return record;
}

}  // namespace

const Record* Record::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? nullptr : &*found;
}

Record* Record::find(std::string_view child) { return const_cast<Record*>(std::as_const(*this).find(child)); }

Document parse(Bytes bytes) {
  Document document{.source = std::move(bytes)};
  if (document.source->starts_with(binary::magic)) {
    binary::parse(document);
  } else {
    ascii::parse(document);
  }
  return document;
}

std::string serialise(const Document& document) {
  return document.encoding == Encoding::ascii ? ascii::serialise(document) : binary::serialise(document);
}

std::vector<Value> values_of(const Document& document, const Record& record) {
  return document.encoding == Encoding::ascii ? ascii::decode_values(record.values)
                                              : binary::decode_values(document, record.values);
}

int64_t integer_at(std::span<const Value> values, size_t index) {
  if (index >= values.size()) return 0;
  if (const auto* integer = std::get_if<int64_t>(&values[index])) return *integer;
  const double number = number_at(values, index);
  return std::abs(number) < 1e15 ? static_cast<int64_t>(number) : 0;
}

double number_at(std::span<const Value> values, size_t index) {
  if (index >= values.size()) return 0;
  if (const auto* integer = std::get_if<int64_t>(&values[index])) return static_cast<double>(*integer);
  const auto* number = std::get_if<double>(&values[index]);
  return number != nullptr ? *number : 0;
}

std::string text_at(std::span<const Value> values, size_t index) {
  const auto* text = index < values.size() ? std::get_if<std::string>(&values[index]) : nullptr;
  return text != nullptr ? *text : std::string();
}

std::vector<double> array_of(const Document& document, const Record& record, Budget& budget) {
  return document.encoding == Encoding::ascii ? ascii::decode_array(record)
                                              : binary::decode_array(document, record, budget);
}

Record make_record(const Document& document, std::string_view name, const std::vector<Value>& values,
                   std::vector<Record> children) {
  const bool nested = !children.empty() || values.empty();
  std::string encoded = document.encoding == Encoding::ascii
                            ? ascii::encode_values(values) + (nested ? " " : "")
                            : binary::encode_values(document, values);
  return {.name = document.keep(std::string(name)),
          .values = document.keep(std::move(encoded)),
          .value_count = values.size(),
          .children = std::move(children),
          .nested = nested,
          .is_new = true};
}

Record make_array(const Document& document, std::string_view name, std::span<const double> numbers) {
  return array_record(document, name, numbers);
}

Record make_array(const Document& document, std::string_view name, std::span<const int32_t> numbers) {
  return array_record(document, name, numbers);
}

std::string stored_name(const Document& document, std::string_view name, std::string_view object_class) {
  if (document.encoding == Encoding::ascii) return fmt::format("{}::{}", object_class, name);
  return fmt::format("{}{}{}", name, class_separator, object_class);
}

std::string bare_name(const Document& document, std::string_view stored) {
  if (document.encoding != Encoding::ascii)
    return std::string(stored.substr(0, stored.find(class_separator)));
  const size_t colons = stored.find("::");
  return std::string(colons == std::string_view::npos ? stored : stored.substr(colons + 2));
}

}  // namespace hullcheck::fbx
