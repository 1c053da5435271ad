#include "importers/gltf/indices.h"

#include "importers/gltf/extensions.h"

namespace hullcheck::gltf {
namespace {

struct Referrers {
  std::string list;
  std::vector<std::string_view> places;  // A * stands for every member.
};

// Ordered so that the items of each list refer only to later lists.
const std::vector<Referrers>& referrers() {
  static const std::vector<Referrers> all{
      {"/nodes",
       {"scenes/*/nodes/*", "nodes/*/children/*", "skins/*/joints/*", "skins/*/skeleton",
        "animations/*/channels/*/target/node", "nodes/*/extensions/KHR_physics_rigid_bodies/*/geometry/node",
        "nodes/*/extensions/*/trigger/nodes/*", "nodes/*/extensions/*/joint/connectedNode"}},
      {"/extensions/KHR_implicit_shapes/shapes",
       {"nodes/*/extensions/KHR_physics_rigid_bodies/*/geometry/shape"}},
      {"/extensions/OMI_physics_shape/shapes",
       {"nodes/*/extensions/OMI_physics_body/*/shape", "nodes/*/extensions/OMI_physics_shape/shape"}},
      {"/extensions/OMI_collider/colliders", {"nodes/*/extensions/OMI_collider/collider"}},
      {"/meshes",
       {"nodes/*/mesh", "nodes/*/extensions/KHR_physics_rigid_bodies/*/geometry/mesh",
        "extensions/OMI_physics_shape/shapes/*/*/mesh", "extensions/OMI_physics_shape/shapes/*/mesh",
        "extensions/OMI_collider/colliders/*/mesh"}},
      {"/accessors",
       {"meshes/*/primitives/*/attributes/*", "meshes/*/primitives/*/indices",
        "meshes/*/primitives/*/targets/*/*", "skins/*/inverseBindMatrices", "animations/*/samplers/*/input",
        "animations/*/samplers/*/output"}},
      {"/bufferViews",
       {"accessors/*/bufferView", "accessors/*/sparse/*/bufferView", "images/*/bufferView",
        "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/bufferView"}},
  };
  return all;
}

template <class AnyJson, class Visit>
void visit_place(AnyJson& json, std::string_view place, Visit& visit) {
  if (place.empty()) {
    if (json.is_number() && json >= 0) visit(json);
    return;
  }
  const std::string_view step = place.substr(0, place.find('/'));
  const std::string_view rest = place.substr(std::min(step.size() + 1, place.size()));
  if (step == "*" && json.is_structured()) {
    for (auto& child : json) visit_place(child, rest, visit);
  } else if (json.contains(step)) {
    visit_place(json[std::string(step)], rest, visit);
  }
}

template <class AnyJson, class Visit>
void for_each_reference(AnyJson& json, const std::string& list, Visit visit) {
  for (const std::string_view place : std::ranges::find(referrers(), list, &Referrers::list)->places)
    visit_place(json, place, visit);
}

bool is_known_extension(std::string_view name) { return support_for(name) == Support::renumberable; }

}  // namespace

std::map<size_t, size_t> reference_counts(const Json& json, const std::string& list) {
  std::map<size_t, size_t> counts;
  for_each_reference(json, list, [&](const Json& index) { ++counts[index.get<size_t>()]; });
  return counts;
}

// Exporters do not always declare what they use, so the whole document is searched.
bool knows_every_extension(const Json& json) {
  for (const Json& name : member(json, "extensionsUsed")) {
    if (!name.is_string() || !is_known_extension(name.get<std::string>())) return false;
  }
  for (const auto& [name, content] : member(json, "extensions").items()) {
    if (!is_known_extension(name)) return false;
  }
  return !json.is_structured() || std::all_of(json.begin(), json.end(), knows_every_extension);
}

void remove_unused(Json& json, const Json& before) {
  if (!knows_every_extension(before)) return;
  for (const auto& [list, places] : referrers()) {
    const auto used_now = reference_counts(json, list);
    std::vector<size_t> gone;
    for (const auto& [index, count] : reference_counts(before, list)) {
      if (!used_now.contains(index)) gone.push_back(index);
    }
    if (gone.empty()) continue;
    const Json::json_pointer pointer(list);
    for (auto index = gone.rbegin(); index != gone.rend(); ++index) json.at(pointer).erase(*index);
    if (json.at(pointer).empty()) json.at(pointer.parent_pointer()).erase(pointer.back());
    for_each_reference(json, list, [&](Json& index) {
      const auto old = index.get<size_t>();
      index = old - (std::ranges::lower_bound(gone, old) - gone.begin());
    });
  }
}

}  // namespace hullcheck::gltf
