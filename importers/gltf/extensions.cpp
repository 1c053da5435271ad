#include "importers/gltf/extensions.h"

#include <array>

#include "base/text.h"

namespace hullcheck::gltf {

Support support_for(std::string_view extension) {
  // Both lists hold name prefixes.
  constexpr auto renumberable = std::to_array<std::string_view>(
      {"KHR_implicit_shapes", "KHR_physics_rigid_bodies", "OMI_physics_shape", "OMI_physics_body",
       "OMI_collider", "KHR_draco_mesh_compression", "KHR_mesh_quantization", "EXT_meshopt_compression",
       "KHR_meshopt_compression", "KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_punctual",
       "KHR_xmp", "GODOT_single_root"});
  constexpr auto readable = std::to_array<std::string_view>(
      {"KHR_collision_shapes", "KHR_rigid_bodies", "MSFT_physics", "MSFT_RigidBodies", "MSFT_rigid_bodies",
       "MSFT_CollisionPrimitives", "MSFT_collision_primitives", "OMI_physics_", "MSFT_texture_",
       "KHR_lights_", "EXT_lights_", "KHR_audio", "KHR_animation_pointer", "KHR_node_",
       "EXT_mesh_gpu_instancing"});
  if (starts_with_any(extension, renumberable)) return Support::renumberable;
  return starts_with_any(extension, readable) ? Support::readable : Support::unknown;
}

bool may_hold_unread_collision(std::string_view extension) {
  constexpr std::array<std::string_view, 4> words{"physics", "colli", "rigid", "hubs_components"};
  const std::string name = lower_case(extension);
  return support_for(extension) == Support::unknown && std::ranges::any_of(words, [&](std::string_view word) {
           return name.find(word) != std::string::npos;
         });
}

}  // namespace hullcheck::gltf
