#include "fixers/writers/formats.h"
#include "importers/json.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

struct Writer {
  std::string_view ending;
  std::vector<std::string> (*write)(const WriteJob&);
  std::vector<Path> (*side_files)(const Path&, SourceFiles&, const ReadLimits&);
};

constexpr std::array writers{
    Writer{".fbx", write_fbx, fbx_side_files},
    Writer{".gltf", write_gltf, gltf_side_files},
    Writer{".glb", write_gltf, gltf_side_files},
    Writer{".xml", write_layout, layout_side_files},
};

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

bool is_within(const Path& path, const Path& folder) {
  std::error_code error;
  const auto real = [&](const Path& place) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(place.empty() ? "." : place), error);
  };
  const Path relative = real(path).lexically_relative(real(folder));
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace hullcheck
