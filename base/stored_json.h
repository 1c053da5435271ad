// The JSON files that users keep: plans, baselines and undo records. Each names its format and version.
#pragma once

#include "base/errors.h"
#include "base/files.h"
#include "base/json.h"

namespace hullcheck {

// Runs `read`, and turns any error about the content into a UsageError that names the file.
template <class Read>
auto naming_file(const Path& path, Read read) {
  try {
    return read();
  } catch (const ReadError& error) {
    reject("{}: {}", path, error.what());
  } catch (const Json::exception& error) {
    reject("{}: it is damaged ({})", path, cause_of(error));
  }
}

// The file's text in UTF-8, however its editor saved it. Throws UsageError.
std::string read_stored(const Path& path);

// Refuses another format, and a version newer than ours. Throws ReadError.
Json parse_stored(std::string_view text, const std::string& format, int version);

// A path that is not valid UTF-8 is stored as {"base64": ...}. On reading, backslashes become slashes.
Json path_json(const Path& path);
Path stored_path(const Json& json);

}  // namespace hullcheck
