// A .gltf or .glb file: its JSON, and the bytes that the JSON points to.
#pragma once

#include <map>
#include <optional>

#include "base/json.h"
#include "importers/settings.h"
#include "importers/source_files.h"

namespace hullcheck::gltf {

struct Document {
  Path path;
  Bytes source;
  Json json;
  std::string_view text;  // The JSON as written.
  bool is_binary = false;
  std::optional<std::string_view> binary_chunk;
  std::string_view later_chunks;  // Any further chunks of a .glb. They are kept but never read.
};

// Refuses a file that requires an unsupported extension, since the extension might change its geometry.
Document parse(const Path& path, Bytes bytes, const ReadLimits& limits);

std::string pack_glb(std::string text, std::optional<std::string> binary_chunk,
                     std::string_view later_chunks = {});

// Returns json[list][index], or throws a ReadError that names the missing item.
const Json& item(const Json& json, std::string_view list, const Json& index);

// Reads a count, offset or index. Returns `fallback` if the key is absent.
size_t size_member(const Json& object, std::string_view key, size_t fallback = 0);

inline const Json& extension(const Json& object, std::string_view name) {
  return member(member(object, "extensions"), name);
}

// The file that holds a buffer, if it is not inside the document. Refuses network addresses.
std::optional<Path> side_file(const Document& document, const Json& buffer);

// Reads buffers on first use.
class Buffers {
 public:
  Buffers(const Document& document, SourceFiles& files) : document_(document), files_(files) {}

  // All of a buffer's stored bytes, which may be more than its byteLength.
  std::string_view whole(const Json& index);

  // The bytes that `view` selects with its `buffer`, `byteOffset` and `byteLength`.
  std::string_view slice(const Json& view);

 private:
  const Document& document_;
  SourceFiles& files_;
  std::map<size_t, Bytes> loaded_;
};

}  // namespace hullcheck::gltf
