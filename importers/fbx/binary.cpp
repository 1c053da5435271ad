#include <zlib.h>

#include "base/bytes.h"
#include "importers/fbx/encodings.h"

namespace hullcheck::fbx::binary {
namespace {

constexpr uint32_t first_wide_version = 7500;  // From here on, offsets and counts have 64 bits.
constexpr size_t footer_id_size = 16;
constexpr size_t footer_end_size = 140;  // The version, 120 zeros and a constant.

std::endian order_of(const Document& document) {
  return document.encoding == Encoding::big_endian ? std::endian::big : std::endian::little;
}

size_t element_size(char array_type) {
  if (array_type == 'd' || array_type == 'l') return 8;
  if (array_type == 'f' || array_type == 'i') return 4;
  if (array_type == 'b' || array_type == 'c') return 1;
  refuse("the file is damaged: a value has the unknown type 0x{:02X}",
         static_cast<unsigned char>(array_type));
}

// Reads records into `parent`, up to `end` or a null record.
void read_children(ByteReader& reader, Record& parent, size_t end, bool wide, size_t depth) {
  if (depth > deepest_record)
    refuse("the file is damaged: its records are nested more than {} levels deep", deepest_record);
  const auto read_size = [&]() -> uint64_t {
    return wide ? reader.read<uint64_t>() : reader.read<uint32_t>();
  };
  while (reader.position < end) {
    const uint64_t record_end = read_size();
    const uint64_t value_count = read_size();
    const uint64_t value_bytes = read_size();
    const std::string_view name = reader.take(reader.read<uint8_t>());
    if (record_end == 0 && value_count == 0 && value_bytes == 0 && name.empty()) {
      parent.nested = true;
      return;
    }
    if (record_end > reader.bytes.size()) refuse("the file is truncated: it ends inside a record");
    Record& record = parent.children.emplace_back(Record{name, reader.take(value_bytes), value_count});
    // Some exporters leave out the end of a record that has no children.
    if (record_end == 0 && !name.empty() && reader.position <= end) continue;
    read_children(reader, record, record_end, wide, depth + 1);
    if (reader.position != record_end || record_end > end)
      refuse("the file is damaged: a record has the wrong length");
  }
}

void write_children(const Document& document, const Record& parent, std::string& bytes) {
  const bool wide = document.version >= first_wide_version;
  const auto encoded_size = [&](uint64_t size) {
    std::string encoded;
    if (!wide && size > UINT32_MAX) refuse("the file would outgrow the 4 GB that its FBX version allows");
    wide ? append_number(encoded, size, order_of(document))
         : append_number<uint32_t>(encoded, size, order_of(document));
    return encoded;
  };
  for (const Record& record : parent.children) {
    const size_t start = bytes.size();
    bytes.append(encoded_size(0))
        .append(encoded_size(record.value_count))
        .append(encoded_size(record.values.size()));
    bytes.append(1, static_cast<char>(record.name.size())).append(record.name).append(record.values);
    write_children(document, record, bytes);
    bytes.replace(start, wide ? 8 : 4, encoded_size(bytes.size()));
  }
  if (parent.nested) bytes.append(wide ? 25 : 13, '\0');
}

// The footer has padding that aligns its last part. Autodesk and Blender differ by four bytes in that
// alignment, so the last part keeps its original offset modulo 16.
void write_footer(const Document& document, std::string& bytes) {
  const std::string_view footer = document.footer;
  if (bytes.size() % 16 == document.footer_offset % 16 || footer.size() < footer_id_size + footer_end_size) {
    bytes += footer;
    return;
  }
  constexpr size_t least_zeros = 5;
  const size_t old_end = document.footer_offset + footer.size() - footer_end_size;
  bytes.append(footer.substr(0, footer_id_size)).append(least_zeros, '\0');
  while (bytes.size() % 16 != old_end % 16) bytes += '\0';
  bytes += footer.substr(footer.size() - footer_end_size);
}

}  // namespace

void parse(Document& document) {
  constexpr size_t order_flag = 22;
  ByteReader reader{*document.source};
  if (reader.take(order_flag + 1).back() != 0) document.encoding = Encoding::big_endian;
  reader.order = order_of(document);
  document.version = reader.read<uint32_t>();
  document.header = reader.bytes.substr(0, reader.position);
  read_children(reader, document.root, reader.bytes.size(), document.version >= first_wide_version, 0);
  if (!document.root.nested) refuse("the file is truncated: its list of records has no end");
  document.footer_offset = reader.position;
  document.footer = reader.take(reader.left());
}

std::string serialise(const Document& document) {
  std::string bytes(document.header);
  if (bytes.empty()) {
    bytes.append(magic).append("  \0\x1A", 4).append(1, document.encoding == Encoding::big_endian ? 1 : 0);
    append_number(bytes, document.version, order_of(document));
  }
  write_children(document, document.root, bytes);
  write_footer(document, bytes);
  return bytes;
}

std::vector<Value> decode_values(const Document& document, std::string_view bytes) {
  ByteReader reader{bytes, 0, order_of(document)};
  std::vector<Value> values;
  while (reader.left() > 0) {
    switch (const char type = reader.read<char>()) {
      case 'B':
      case 'C':
      case 'Z':
        values.emplace_back(int64_t{reader.read<uint8_t>()});
        break;
      case 'Y':
        values.emplace_back(int64_t{reader.read<int16_t>()});
        break;
      case 'I':
        values.emplace_back(int64_t{reader.read<int32_t>()});
        break;
      case 'L':
        values.emplace_back(reader.read<int64_t>());
        break;
      case 'F':
        values.emplace_back(double{reader.read<float>()});
        break;
      case 'D':
        values.emplace_back(reader.read<double>());
        break;
      case 'R':
      case 'S':
        values.emplace_back(std::string(reader.take(reader.read<uint32_t>())));
        break;
      default:  // An array, which array_of reads.
        element_size(type);
        reader.take(8);
        reader.take(reader.read<uint32_t>());
        values.emplace_back(std::string());
    }
  }
  return values;
}

std::vector<double> decode_array(const Document& document, const Record& record, Budget& budget) {
  if (record.values.empty()) return {};
  ByteReader reader{record.values, 0, order_of(document)};
  const char type = reader.read<char>();
  const size_t count = reader.read<uint32_t>();
  const bool compressed = reader.read<uint32_t>() != 0;
  std::string_view stored = reader.take(reader.read<uint32_t>());
  const size_t size = element_size(type);
  if (count == 0) return {};

  std::string inflated;
  if (compressed) {
    budget.used += count * size;
    check_megabytes(budget.used, budget.limit_mb, "the decompressed size", "decompressed_mb");
    constexpr size_t best_ratio = 1032;  // The highest compression ratio that deflate can reach.
    if (count * size / best_ratio > stored.size())
      refuse("the file is damaged: {} has the wrong length", record.name);
    inflated.resize(count * size);
    uLongf length = inflated.size();
    if (uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                   reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK) {
      refuse("the file is damaged: {} does not decompress", record.name);
    }
    stored = std::string_view(inflated).substr(0, length);
  }
  if (stored.size() != count * size) refuse("the file is damaged: {} has the wrong length", record.name);

  std::vector<double> numbers(count);
  const auto load_all = [&]<class Number>(Number) {
    for (size_t i = 0; i < count; ++i)
      numbers[i] = static_cast<double>(load_number<Number>(&stored[i * size], reader.order));
  };
  switch (type) {
    case 'd':
      load_all(double{});
      break;
    case 'f':
      load_all(float{});
      break;
    case 'l':
      load_all(int64_t{});
      break;
    case 'i':
      load_all(int32_t{});
      break;
    default:
      load_all(uint8_t{});
  }
  return numbers;
}

std::string encode_values(const Document& document, const std::vector<Value>& values) {
  constexpr std::string_view type_codes = "LICDS";  // In the order of Value's alternatives.
  std::string bytes;
  for (const Value& value : values) {
    bytes += type_codes[value.index()];
    std::visit(
        [&]<class Type>(const Type& content) {
          if constexpr (std::is_same_v<Type, std::string>) {
            append_number<uint32_t>(bytes, content.size(), order_of(document));
            bytes += content;
          } else {
            append_number(bytes, content, order_of(document));
          }
        },
        value);
  }
  return bytes;
}

template <class Number>
std::string encode_array(const Document& document, std::span<const Number> numbers) {
  std::string bytes(1, std::is_same_v<Number, double> ? 'd' : 'i');
  bytes.reserve(13 + numbers.size_bytes());
  append_number<uint32_t>(bytes, numbers.size(), order_of(document));
  append_number<uint32_t>(bytes, 0);  // Not compressed.
  append_number<uint32_t>(bytes, numbers.size_bytes(), order_of(document));
  for (const Number number : numbers) append_number(bytes, number, order_of(document));
  return bytes;
}
template std::string encode_array(const Document&, std::span<const double>);
template std::string encode_array(const Document&, std::span<const int32_t>);

}  // namespace hullcheck::fbx::binary
