#include "audit/batch/overview.h"

#include "base/base64.h"

namespace hullcheck {
namespace {

// A level's distinct meshes share this many triangles, which comes to about 2 MB.
constexpr size_t triangle_budget = 200'000;
constexpr size_t fewest_art_triangles = 150;

// Engines scale spheres and capsules by their own rules, so an unevenly scaled one cannot be drawn by
// applying the placement's transform.
bool must_be_built(const Body& definition, const Transform& transform) {
  const Mat3 stretch = stretch_of(transform);
  return !is_same_stretch(stretch, Mat3::Identity() * stretch(0, 0)) &&
         std::ranges::any_of(definition.colliders,
                             [](const Collider& collider) { return collider.cooked.round.has_value(); });
}

Json shape_view(const Body& body, size_t most_triangles, MeshStore& meshes) {
  Json colliders = Json::array();
  for (const Collider& collider : body.colliders) {
    if (!collider.trigger) colliders.push_back(collider_view(collider, "kept", meshes));
  }
  return {{"art", art_view(*body.art, meshes, most_triangles)}, {"colliders", colliders}};
}

}  // namespace

Overview overview_of(const World& world, MeshStore& meshes) {
  if (world.size() == 0) return {};
  std::set<const Body*> distinct;
  for (const Occupant& occupant : world.occupants()) distinct.insert(occupant.definition);
  const size_t most_triangles =
      std::clamp(triangle_budget / distinct.size(), fewest_art_triangles, most_art_triangles);

  Overview overview;
  Json shapes = Json::array();
  Json bodies = Json::array();
  std::string matrices;  // Sixteen floats for each body, column by column.
  std::map<const Body*, size_t> shape_of;
  const auto add_shape = [&](const Body& body, const Body& definition) {
    overview.definitions.push_back(definition_key(definition));
    shapes.push_back(shape_view(body, most_triangles, meshes));
    return shapes.size() - 1;
  };
  for (size_t index = 0; index < world.size(); ++index) {
    const Occupant& occupant = world.occupants()[index];
    const Body& definition = *occupant.definition;
    Transform transform = world.transform_of(index);
    size_t shape = 0;
    if (must_be_built(definition, transform)) {
      shape = add_shape(*world.borrow(index), definition);
      transform = Transform::Identity();
    } else {
      if (!shape_of.contains(&definition)) shape_of[&definition] = add_shape(definition, definition);
      shape = shape_of[&definition];
    }
    const bool is_solid =
        !occupant.placement || world.placements()[*occupant.placement].overrides.response == Response::blocks;
    bodies.push_back({{"name", occupant.name}, {"shape", shape}, {"solid", is_solid}});
    append_floats(matrices, std::span(transform.data(), 16));
  }
  overview.view = json_text({{"shapes", shapes}, {"placed", bodies}, {"matrices", to_base64(matrices)}});
  return overview;
}

}  // namespace hullcheck
