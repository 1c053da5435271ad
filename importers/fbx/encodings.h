// The binary and ASCII encodings of FBX. records.cpp chooses between them.
#pragma once

#include "importers/fbx/records.h"

namespace hullcheck::fbx {

// Limits the recursion over records. Real files nest them five deep.
constexpr size_t deepest_record = 64;

namespace binary {
constexpr std::string_view magic = "Kaydara FBX Binary";
void parse(Document& document);
std::string serialise(const Document& document);
std::vector<Value> decode_values(const Document& document, std::string_view bytes);
std::vector<double> decode_array(const Document& document, const Record& record, Budget& budget);
std::string encode_values(const Document& document, const std::vector<Value>& values);
template <class Number>
std::string encode_array(const Document& document, std::span<const Number> numbers);
}  // namespace binary

namespace ascii {
void parse(Document& document);
std::string serialise(const Document& document);
std::vector<Value> decode_values(std::string_view text);
std::vector<double> decode_array(const Record& record);
std::string encode_values(const std::vector<Value>& values);
}  // namespace ascii

}  // namespace hullcheck::fbx
