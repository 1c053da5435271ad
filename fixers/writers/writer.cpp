#include "fixers/writers/write_job.h"
#include "importers/json.h"
#include "importers/text.h"

namespace hullcheck {

// One line a format. Its own file defines the two functions, which do as write_edits and side_files_of say.
#define HULLCHECK_WRITERS(WRITER)              \
  WRITER(".fbx", write_fbx, fbx_side_files)    \
  WRITER(".gltf", write_gltf, gltf_side_files) \
  WRITER(".glb", write_gltf, gltf_side_files)  \
  WRITER(".xml", write_layout, layout_side_files)

#define HULLCHECK_DECLARE_WRITER(ending, write, side_files) \
  std::vector<std::string> write(const WriteJob& job);      \
  std::vector<Path> side_files(const Path& path, SourceFiles& files, const ReadLimits& limits);
#define HULLCHECK_LIST_WRITER(ending, write, side_files) Writer{ending, write, side_files},
HULLCHECK_WRITERS(HULLCHECK_DECLARE_WRITER)

namespace {

struct Writer {
  std::string_view ending;
  std::vector<std::string> (*write)(const WriteJob&);
  std::vector<Path> (*side_files)(const Path&, SourceFiles&, const ReadLimits&);
};

constexpr std::array writers{HULLCHECK_WRITERS(HULLCHECK_LIST_WRITER)};

const Writer* writer_for(const Path& path) {
  const auto* found = std::ranges::find(writers, lower_case(path.extension().string()), &Writer::ending);
  return found == writers.end() ? nullptr : found;
}

}  // namespace

std::vector<std::string> write_edits(const Path& path, SourceFiles& files, const Asset& asset,
                                     const Edits& edits, const WriteSettings& settings) {
  const Writer* writer = writer_for(path);
  if (writer == nullptr) throw WriteError("hullcheck does not write this kind of file");
  try {
    return writer->write({path, files, asset, edits, settings});
  } catch (const Json::exception& error) {
    throw WriteError("its JSON is not valid glTF (" + cause_of(error) + ")");
  }
}

std::vector<Path> side_files_of(const Path& path, SourceFiles& files, const ReadLimits& limits) {
  const Writer* writer = writer_for(path);
  return writer == nullptr ? std::vector<Path>{} : writer->side_files(path, files, limits);
}

}  // namespace hullcheck
