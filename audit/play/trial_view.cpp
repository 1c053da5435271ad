#include "audit/play/trial_view.h"

#include "audit/results/json_parts.h"

namespace hullcheck {

std::string trial_view(const World& world, size_t body, const ScenarioResult* scenario,
                       std::vector<std::string> blamed, MeshStore& meshes) {
  std::vector<size_t> shown{body};
  const auto place_of = [&](size_t index) { return place_among(shown, index); };
  Json view{{"evidence", {{"line", Json::array()}, {"label", ""}, {"spots", nullptr}, {"overlap", nullptr}}},
            {"replay", nullptr}};
  if (scenario != nullptr && !scenario->recording.actors.empty()) {
    view["replay"] = {{"name", scenario->name},
                      {"cell", scenario->worst},
                      {"before", recording_view(*scenario, place_of)},
                      {"after", nullptr}};
  }
  if (scenario != nullptr && !scenario->mishaps.empty()) {
    const Mishap& mishap = scenario->mishaps.front();
    if (blamed.empty()) blamed = mishap.colliders;
    if (scenario->suspect) place_of(*scenario->suspect);
    if (mishap.point) {
      view["evidence"]["spots"] = store_mesh({{*mishap.point}, {}}, false, meshes);
      view["evidence"]["label"] = "It happened here";
    }
  }
  for (const size_t index : shown) {
    Json colliders = Json::array();
    for (const Collider& collider : world[index].colliders) {
      const bool is_blamed = std::ranges::count(blamed, collider.name) > 0;
      colliders.push_back(collider_view(collider, is_blamed ? "flagged" : "kept", meshes));
    }
    view["bodies"].push_back({{"name", world[index].name},
                              {"art", art_view(*world[index].art, meshes)},
                              {"before", colliders},
                              {"after", nullptr}});
  }
  return json_text(view);
}

}  // namespace hullcheck
