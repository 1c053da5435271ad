#include "importers/nodes/usage.h"

#include <iomanip>
#include <sstream>

#include "base/text.h"

namespace hullcheck {
namespace {

// A preset's name joins several words. "FireView" stops only shots and sight; "PropFireView" is solid too.
bool serves_only_queries(const std::string& usage) {
  constexpr auto query_words =
      std::to_array<std::string_view>({"fire", "view", "geometry", "geo", "ladder", "interaction", "foliage",
                                       "bush", "cover", "perception", "navmesh", "camera", " ", ",", "|"});
  std::string rest = lower_case(usage);
  if (rest.ends_with("nocollide") || rest.ends_with("trigger")) return true;
  for (const std::string_view word : query_words) rest = replaced(std::move(rest), word, "");
  return rest.empty();
}

}  // namespace

Layers layers_of_usage(const std::string& usage) {
  if (usage.empty()) return {};
  return {.on = {usage}, .for_queries = serves_only_queries(usage)};
}

void apply_editor_presets(Scene& scene, const Path& file, SourceFiles& files) {
  const Bytes meta = files.read_if_there(Path(file).replace_extension(".xob.meta"));
  if (!meta) return;
  std::map<std::string, std::string> presets;  // By collider.
  std::istringstream words(plain_utf8(*meta));
  for (std::string word, collider; words >> word;) {
    if (word == "GeometryParam") words >> std::quoted(collider);
    if (word == "LayerPreset") words >> std::quoted(presets[collider]);
  }
  for (SceneNode& node : scene.nodes) {
    if (const auto preset = presets.find(node.name); preset != presets.end()) node.usage = preset->second;
  }
}

}  // namespace hullcheck
