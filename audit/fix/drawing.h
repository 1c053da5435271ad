// Packs meshes and replays for the review page. reports/review/web/types.d.ts describes the JSON.
#pragma once

#include <functional>

#include "base/bytes.h"
#include "base/json.h"
#include "model/asset.h"
#include "runtime/simulate.h"

namespace hullcheck {

using MeshStore = std::map<std::string, std::string>;  // Packed meshes, by the ids that views use.

constexpr size_t most_art_triangles = 1600;  // Enough to recognise a prop, at about 15 kB.

template <class Numbers>
void append_floats(std::string& bytes, const Numbers& numbers) {
  for (const double number : numbers) append_number(bytes, static_cast<float>(number));
}

// Returns the mesh's id.
std::string store_mesh(const Mesh& mesh, bool is_art, MeshStore& meshes);

// The id of a simplified copy of the art, or null if there is no art.
Json art_view(const Art& art, MeshStore& meshes, size_t most_triangles = most_art_triangles);

Json collider_view(const Collider& collider, const char* state, MeshStore& meshes);

// The body's index among those that a view shows. It is added to them if it is new.
size_t place_among(std::vector<size_t>& shown, size_t body);

// `place_of_body` turns a body's index in the world into its index in the view.
Json recording_view(const ScenarioResult& result, const std::function<size_t(size_t)>& place_of_body);

}  // namespace hullcheck
