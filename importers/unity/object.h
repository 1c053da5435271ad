// The fields of Unity's objects that affect collision. Their numbers are in Unity's left-handed space.
#pragma once

#include "base/paths.h"
#include "importers/unity/yaml.h"

namespace hullcheck::unity {

using Id = int64_t;  // Unity's fileID. 0 stands for nothing.

enum class Class : int64_t {
  game_object = 1,
  transform = 4,
  mesh_renderer = 23,
  mesh_filter = 33,
  mesh = 43,
  rigidbody = 54,
  hinge_joint = 59,
  mesh_collider = 64,
  box_collider = 65,
  script = 114,
  sphere_collider = 135,
  capsule_collider = 136,
  skinned_renderer = 137,
  fixed_joint = 138,
  character_controller = 143,
  character_joint = 144,
  spring_joint = 145,
  wheel_collider = 146,
  configurable_joint = 153,
  terrain_collider = 154,
  lod_group = 205,
  sprite_renderer = 212,
  rect_transform = 224,
  prefab_instance = 1001,
  articulation_body = 171741748,
};

bool is_transform(Class type);
bool is_collider(Class type);
bool is_joint(Class type);
bool bears_on_collision(Class type);
const char* collider_name(Class type);  // The class name of a collider that has a readable shape.

// Bits of a Rigidbody's constraints.
constexpr int64_t all_frozen = 126;
constexpr int64_t kept_upright = 80;

struct Reference {
  Id id = 0;
  std::string guid;  // Set if the object is in another asset.
  Path file;         // Without a GUID: the file that holds the object.
};
Reference reference_in(const Yaml& value, const Path& file);

// Each class uses only some of the fields.
struct Object {
  Class type = Class::game_object;
  Id id = 0;
  Id key = 0;        // Its id in the file that first defines it.
  Id instance = 0;   // The prefab instance in this file that the object comes from, if any.
  Id source_id = 0;  // Its id in that instance's source.
  int line = 0;

  bool is_on = true;  // Active, or enabled.
  Id owner = 0;       // A component's game object.

  std::string name;
  std::string tag = "Untagged";
  int64_t layer = 0;

  Id father = 0;
  Vec3 position = Vec3::Zero();
  Eigen::Vector4d rotation{0, 0, 0, 1};
  Vec3 scale = Vec3::Ones();

  Vec3 center = Vec3::Zero();
  Vec3 size = Vec3::Ones();
  double radius = 0.5;
  double height = 1;
  int64_t direction = 1;
  Reference mesh;
  Reference material;
  bool is_convex = false;
  bool is_trigger = false;
  int64_t included_layers = 0;
  int64_t excluded_layers = 0;
  bool is_referred_to = false;  // A script's field or a prefab override refers to it.

  bool is_kinematic = false;
  int64_t constraints = 0;
  bool has_ccd = false;
  bool has_gravity = true;
  Id connected_body = 0;
  bool lets_bodies_collide = false;

  bool casts_only_shadows = false;
  std::vector<Id> far_renderers;  // The renderers that a LOD group shows only from a distance.

  std::string script;  // The GUID of a script component's source file.
  bool is_probuilder = false;
};

// Sets the field at a property path such as "m_Size.x", the form that prefab overrides use. Unknown paths are
// ignored. Throws ReadError.
void set_field(Object& object, std::string_view path, std::string_view value, const Reference& reference);

// These convert between Unity's space and hullcheck's, in either direction.
inline Vec3 mirrored(const Vec3& v) { return {-v.x(), v.y(), v.z()}; }
inline Eigen::Vector4d mirrored_rotation(const Eigen::Vector4d& q) { return {q.x(), -q.y(), -q.z(), q.w()}; }

}  // namespace hullcheck::unity
