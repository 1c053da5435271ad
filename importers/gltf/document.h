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
  std::string_view later_chunks;  // Of a .glb; kept, never read.
};

// Refuses a file that requires an extension which would change its geometry and which we lack.
Document parse(const Path& path, Bytes bytes, const ReadLimits& limits);

std::string pack_glb(std::string text, std::optional<std::string> binary_chunk,
                     std::string_view later_chunks = {});

// json[list][index], or a refusal that names what is missing.
const Json& item(const Json& json, std::string_view list, const Json& index);

// A count, offset or index. Absent is `fallback`.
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

  // All that is stored, which may be more than the buffer's byteLength.
  std::string_view whole(const Json& index);

  // What an object with `buffer`, `byteOffset` and `byteLength` points to.
  std::string_view slice(const Json& view);

 private:
  const Document& document_;
  SourceFiles& files_;
  std::map<size_t, Bytes> loaded_;
};

}  // namespace hullcheck::gltf
