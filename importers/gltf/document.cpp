#include "importers/gltf/document.h"

#include <charconv>

#include "base/base64.h"
#include "base/bytes.h"
#include "base/text.h"
#include "importers/gltf/extensions.h"

namespace hullcheck::gltf {
namespace {

constexpr std::string_view glb_magic = "glTF";
constexpr std::string_view json_chunk_type = "JSON";
constexpr std::string_view binary_chunk_type("BIN\0", 4);

void unpack_glb(Document& document) {
  ByteReader reader{*document.source, glb_magic.size()};
  if (const auto version = reader.read<uint32_t>(); version != 2)
    refuse("it is glTF {}; export it again as glTF 2.0", version);
  const size_t length = reader.read<uint32_t>();
  if (length > reader.bytes.size())
    refuse("the file is truncated: it has {} of its {} bytes", reader.bytes.size(), length);
  reader.bytes = reader.bytes.substr(0, length);
  const size_t text_length = reader.read<uint32_t>();
  if (reader.take(4) != json_chunk_type) refuse("the file is damaged: it does not begin with its JSON");
  document.is_binary = true;
  document.text = without_trailing(reader.take(text_length), std::string_view(" \0", 2));
  if (reader.left() >= 8 && reader.bytes.substr(reader.position + 4, 4) == binary_chunk_type) {
    const size_t chunk_length = reader.read<uint32_t>();
    reader.take(4);
    document.binary_chunk = reader.take(chunk_length);
  }
  document.later_chunks = reader.take(reader.left());
}

void check_required_extensions(const Json& json) {
  for (const Json& required : member(json, "extensionsRequired")) {
    const auto name = required.get<std::string>();
    if (support_for(name) == Support::unknown) {
      refuse("it requires the glTF extension {}, which hullcheck does not support", name);
    }
  }
}

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return text;
}

// The data may be percent-encoded, whether or not it is base64.
std::string bytes_of_data_uri(std::string_view uri) {
  const size_t comma = uri.find(',');
  if (comma == std::string_view::npos) refuse("the file is damaged: an embedded buffer has no data");
  const std::string_view data = uri.substr(comma + 1);
  if (!lower_case(uri.substr(0, comma)).ends_with("base64")) return percent_decoded(data);
  return data.find('%') == std::string_view::npos ? from_base64(data) : from_base64(percent_decoded(data));
}

}  // namespace

Document parse(const Path& path, Bytes bytes, const ReadLimits& limits) {
  Document document{.path = path, .source = std::move(bytes)};
  document.text = *document.source;
  if (document.text.starts_with(glb_magic)) unpack_glb(document);
  if (document.text.starts_with("\xFF\xFE") || document.text.starts_with("\xFE\xFF")) {
    refuse("it is saved as UTF-16, which glTF forbids; save it as UTF-8");
  }
  const size_t start = document.text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (!document.is_binary && (start == std::string_view::npos || document.text[start] != '{'))
    refuse("it is not a glTF file");
  document.json = parse_json(document.text, limits.depth);
  const Json& version = member(member(document.json, "asset"), "version");
  if (!version.is_string()) refuse("it is not a glTF file: it has no asset.version");
  if (!version.get<std::string>().starts_with('2'))
    refuse("it is glTF {}; export it again as glTF 2.0", version.get<std::string>());
  check_required_extensions(document.json);
  return document;
}

std::string pack_glb(std::string text, std::optional<std::string> binary_chunk,
                     std::string_view later_chunks) {
  pad_to_multiple(text, 4, ' ');
  if (binary_chunk) pad_to_multiple(*binary_chunk, 4);
  const size_t length =
      20 + text.size() + (binary_chunk ? 8 + binary_chunk->size() : 0) + later_chunks.size();
  if (length > UINT32_MAX) refuse("the file would outgrow the 4 GB that a .glb allows");
  std::string bytes(glb_magic);
  bytes.reserve(length);
  append_number<uint32_t>(bytes, 2);
  append_number<uint32_t>(bytes, length);
  append_number<uint32_t>(bytes, text.size());
  bytes.append(json_chunk_type).append(text);
  if (binary_chunk) {
    append_number<uint32_t>(bytes, binary_chunk->size());
    bytes.append(binary_chunk_type).append(*binary_chunk);
  }
  return bytes.append(later_chunks);
}

const Json& item(const Json& json, std::string_view list, const Json& index) {
  const Json& items = member(json, list);
  if (!index.is_number() || !items.is_array() || index < 0 || index >= items.size() ||
      !items[index.get<size_t>()].is_object()) {
    refuse("the file is damaged: it refers to {}[{}], which does not exist", list,
           index.is_number() ? index.dump() : "?");
  }
  return items[index.get<size_t>()];
}

size_t size_member(const Json& object, std::string_view key, size_t fallback) {
  const Json& value = member(object, key);
  if (value.is_null()) return fallback;
  if (!value.is_number() || value < 0 || value > UINT32_MAX)
    refuse("the file is damaged: a {} is out of range", key);
  return value.get<size_t>();
}

std::optional<Path> side_file(const Document& document, const Json& buffer) {
  const Json& uri = member(buffer, "uri");
  if (!uri.is_string()) return std::nullopt;
  const auto& text = uri.get_ref<const std::string&>();
  if (text.starts_with("data:")) return std::nullopt;
  const std::string name = percent_decoded(replaced(text, "\\", "/"));
  if (name.find("://") != std::string::npos || name.starts_with("//") ||
      name.find('\0') != std::string::npos) {
    refuse("it refers to {}, and hullcheck reads only local files", text);
  }
  return referred_to(document.path.parent_path(), path_from(name));
}

std::string_view Buffers::whole(const Json& index) {
  const Json& buffer = item(document_.json, "buffers", index);
  if (!buffer.contains("uri")) {
    if (!document_.binary_chunk || index != 0)
      refuse("the file is truncated or damaged: buffer {} has no data", index.dump());
    return *document_.binary_chunk;
  }
  Bytes& bytes = loaded_[index.get<size_t>()];
  if (bytes) return *bytes;
  const auto& uri = buffer["uri"].get_ref<const std::string&>();
  const std::optional<Path> path = side_file(document_, buffer);
  if (!path) return *(bytes = share(bytes_of_data_uri(uri)));
  try {
    bytes = files_.read(*path);
  } catch (const ReadError& error) {
    refuse("its side file {} {}", uri, error.what());
  }
  if (const size_t length = size_member(buffer, "byteLength"); bytes->size() < length) {
    refuse("its side file {} is truncated: it has {} of its {} bytes", uri, bytes->size(), length);
  }
  return *bytes;
}

std::string_view Buffers::slice(const Json& view) {
  return ByteReader{whole(member(view, "buffer")), size_member(view, "byteOffset")}.take(
      size_member(view, "byteLength"));
}

}  // namespace hullcheck::gltf
