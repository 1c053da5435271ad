// An FBX file as a tree of records that keep their own bytes, so that whatever is not edited
// is written back exactly as it was read.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "importers/settings.h"
#include "importers/source_files.h"

namespace hullcheck::fbx {

enum class Encoding { little_endian, big_endian, ascii };

// A record's strings are views into the document's storage.
struct Record {
  std::string_view name;
  // Encoded as in the file. In ASCII, this is the text from the colon to the last value or the opening brace.
  std::string_view values;
  uint64_t value_count = 0;  // Binary only.
  std::vector<Record> children;
  // The record has braces (ASCII) or ends in a null record (binary). It may still have no children.
  bool nested = false;
  bool is_new = false;    // ASCII only: the record has no indentation yet, and copies that of its siblings.
  std::string_view lead;  // ASCII only: the whitespace and comments before the name.
  std::string_view tail;  // ASCII only: the whitespace and comments before the closing brace.

  const Record* find(std::string_view child) const;
  Record* find(std::string_view child);
};

struct Document {
  Encoding encoding = Encoding::little_endian;
  uint32_t version = 7400;
  Record root;
  std::string_view header;  // Binary only.
  std::string_view footer;  // Binary only: all that follows the records.
  size_t footer_offset = 0;

  Bytes source;
  std::shared_ptr<std::deque<std::string>> added = std::make_shared<std::deque<std::string>>();
  std::string_view keep(std::string bytes) const { return added->emplace_back(std::move(bytes)); }
};

Document parse(Bytes bytes);
std::string serialise(const Document& document);

// Decoding gives an int64_t for every integer, and an int64_t of 0 or 1 for every bool.
using Value = std::variant<int64_t, int32_t, bool, double, std::string>;

std::vector<Value> values_of(const Document& document, const Record& record);
// These return zero or an empty string if the value is missing or of another type.
int64_t integer_at(std::span<const Value> values, size_t index);
double number_at(std::span<const Value> values, size_t index);
std::string text_at(std::span<const Value> values, size_t index);

// Counts the bytes decompressed from one file, to enforce the limit.
struct Budget {
  size_t used = 0;
  size_t limit_mb = ReadLimits{}.decompressed_mb;
};
std::vector<double> array_of(const Document& document, const Record& record, Budget& budget);

Record make_record(const Document& document, std::string_view name, const std::vector<Value>& values,
                   std::vector<Record> children = {});
Record make_array(const Document& document, std::string_view name, std::span<const double> numbers);
Record make_array(const Document& document, std::string_view name, std::span<const int32_t> numbers);

// An object's name is stored with its class, in an order that depends on the encoding.
std::string stored_name(const Document& document, std::string_view name, std::string_view object_class);
std::string bare_name(const Document& document, std::string_view stored);

}  // namespace hullcheck::fbx
