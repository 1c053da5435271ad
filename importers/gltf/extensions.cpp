#include "importers/gltf/extensions.h"

#include <array>

#include "importers/text.h"

namespace hullcheck::gltf {

Support support_for(std::string_view extension) {
  // By the start of their names.
  constexpr auto renumberable = std::to_array<std::string_view>(
      {"KHR_implicit_shapes", "KHR_physics_rigid_bodies", "OMI_physics_shape", "OMI_physics_body",
       "OMI_collider", "KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_meshopt_compression",
       "KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_punctual", "KHR_xmp",
       "GODOT_single_root"});
  constexpr auto readable = std::to_array<std::string_view>(
      {"KHR_collision_shapes", "KHR_rigid_bodies", "MSFT_physics", "MSFT_RigidBodies", "MSFT_rigid_bodies",
       "MSFT_CollisionPrimitives", "MSFT_collision_primitives", "OMI_physics_", "MSFT_texture_",
       "KHR_lights_", "EXT_lights_", "KHR_audio", "KHR_animation_pointer", "KHR_node_"});
  if (starts_with_any(extension, renumberable)) return Support::renumberable;
  return starts_with_any(extension, readable) ? Support::readable : Support::unknown;
}

}  // namespace hullcheck::gltf
