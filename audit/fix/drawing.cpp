#include "audit/fix/drawing.h"

#include "audit/results/json_parts.h"
#include "base/base64.h"
#include "base/hash.h"
#include "geometry/simplify.h"

namespace hullcheck {

// The bytes are two counts, a flag, the bounds, the points and the indices. A point of art has 16 bits for
// each axis; a point of collision has 32.
std::string store_mesh(const Mesh& mesh, bool is_art, MeshStore& meshes) {
  const Bounds bounds = bounds_of(mesh.points);
  std::string bytes;
  append_number<uint32_t>(bytes, mesh.points.size());
  append_number<uint32_t>(bytes, mesh.triangles.size());
  append_number<uint32_t>(bytes, is_art ? 1 : 0);
  append_floats(bytes, bounds.min());
  append_floats(bytes, Vec3(bounds.sizes()));
  for (const Vec3& point : mesh.points) {
    const Vec3 place = (point - bounds.min()).cwiseQuotient(bounds.sizes().cwiseMax(1e-12));
    for (const double share : place) {
      if (is_art) {
        append_number<uint16_t>(bytes, std::lround(share * UINT16_MAX));
      } else {
        append_number(bytes, static_cast<float>(share));
      }
    }
  }
  for (const Triangle& triangle : mesh.triangles) {
    for (const uint32_t corner : triangle) {
      if (mesh.points.size() > UINT16_MAX) {
        append_number(bytes, corner);
      } else {
        append_number<uint16_t>(bytes, corner);
      }
    }
  }
  std::string id = hash_of(bytes).substr(0, 16);
  meshes[id] = to_base64(bytes);
  return id;
}

size_t place_among(std::vector<size_t>& shown, size_t body) {
  if (std::ranges::count(shown, body) == 0) shown.push_back(body);
  return std::ranges::find(shown, body) - shown.begin();
}

Json art_view(const Art& art, MeshStore& meshes, size_t most_triangles) {
  constexpr double most_error = 0.01;  // Of its size.
  if (art.empty()) return {};
  return store_mesh(simplified(art.mesh(), most_triangles, most_error * art.bounds().diagonal().norm()), true,
                    meshes);
}

Json collider_view(const Collider& collider, const char* state, MeshStore& meshes) {
  const Mesh& mesh = collider.solid() != nullptr ? collider.solid()->surface : collider.shape.mesh;
  Json view{{"name", collider.name}, {"state", state}, {"mesh", nullptr}};
  if (!mesh.points.empty() && all_finite(mesh.points)) view["mesh"] = store_mesh(mesh, false, meshes);
  return view;
}

// Each frame is seven floats: the position, then the rotation.
Json recording_view(const ScenarioResult& result, const std::function<size_t(size_t)>& place_of_body) {
  Json actors = Json::array();
  for (const Actor& actor : result.recording.actors) {
    std::string poses;
    for (const Transform& pose : actor.poses) {
      append_floats(poses, Vec3(pose.translation()));
      append_floats(poses, Eigen::Vector4d(Eigen::Quaterniond(pose.linear()).coeffs()));
    }
    actors.push_back({{"body", actor.body ? Json(place_of_body(*actor.body)) : Json()},
                      {"size", point_json(actor.size)},
                      {"poses", to_base64(poses)}});
  }
  Json events = Json::array();
  for (const Event& event : result.recording.timeline)
    events.push_back({{"step", event.step}, {"what", event.what}});
  return {{"rate", result.recording.rate},
          {"verdict", name_of(result.verdict)},
          {"actors", actors},
          {"events", events}};
}

}  // namespace hullcheck
