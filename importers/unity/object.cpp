#include "importers/unity/object.h"

#include <map>

#include "base/errors.h"

namespace hullcheck::unity {
namespace {

bool is_among(Class type, std::initializer_list<Class> types) { return std::ranges::count(types, type) > 0; }

template <class Field>
using Fields = std::map<std::string_view, Field Object::*>;

template <class Field>
Field* field_named(Object& object, const Fields<Field>& fields, std::string_view name) {
  const auto found = fields.find(name);
  return found != fields.end() ? &(object.*found->second) : nullptr;
}

double* number_at(Object& object, std::string_view path) {
  static const Fields<double> numbers{{"m_Radius", &Object::radius}, {"m_Height", &Object::height}};
  static const Fields<Vec3> vectors{{"m_LocalPosition", &Object::position},
                                    {"m_LocalScale", &Object::scale},
                                    {"m_Center", &Object::center},
                                    {"m_Size", &Object::size}};
  if (path.size() < 2 || path[path.size() - 2] != '.') return field_named(object, numbers, path);
  const std::string_view name = path.substr(0, path.size() - 2);
  const auto part = static_cast<int>(std::string_view("xyzw").find(path.back()));
  if (part >= 0 && name == "m_LocalRotation") return &object.rotation[part];
  Vec3* vector = field_named(object, vectors, name);
  return vector != nullptr && part >= 0 && part < 3 ? &(*vector)[part] : nullptr;
}

}  // namespace

bool is_transform(Class type) { return is_among(type, {Class::transform, Class::rect_transform}); }

bool is_collider(Class type) {
  return is_among(type,
                  {Class::box_collider, Class::sphere_collider, Class::capsule_collider, Class::mesh_collider,
                   Class::character_controller, Class::wheel_collider, Class::terrain_collider});
}

bool is_joint(Class type) {
  return is_among(type, {Class::hinge_joint, Class::fixed_joint, Class::character_joint, Class::spring_joint,
                         Class::configurable_joint});
}

bool bears_on_collision(Class type) {
  return is_transform(type) || is_collider(type) || is_joint(type) ||
         is_among(type, {Class::game_object, Class::mesh_renderer, Class::mesh_filter, Class::rigidbody,
                         Class::skinned_renderer, Class::lod_group, Class::sprite_renderer,
                         Class::articulation_body});
}

const char* collider_name(Class type) {
  if (type == Class::box_collider) return "BoxCollider";
  if (type == Class::sphere_collider) return "SphereCollider";
  if (type == Class::capsule_collider) return "CapsuleCollider";
  return type == Class::mesh_collider ? "MeshCollider" : "CharacterController";
}

Reference reference_in(const Yaml& value, const Path& file) {
  Reference reference{whole_in(value["fileID"].text), value["guid"].text};
  if (reference.id != 0 && reference.guid.empty()) reference.file = file;
  return reference;
}

void set_field(Object& object, std::string_view path, std::string_view value, const Reference& reference) {
  static const Fields<std::string> texts{{"m_Name", &Object::name}, {"m_TagString", &Object::tag}};
  static const Fields<bool> flags{
      {"m_IsActive", &Object::is_on},           {"m_Enabled", &Object::is_on},
      {"m_Convex", &Object::is_convex},         {"m_IsTrigger", &Object::is_trigger},
      {"m_IsKinematic", &Object::is_kinematic}, {"m_CollisionDetection", &Object::has_ccd},
      {"m_UseGravity", &Object::has_gravity},   {"m_EnableCollision", &Object::lets_bodies_collide}};
  static const Fields<int64_t> wholes{{"m_Layer", &Object::layer},
                                      {"m_Direction", &Object::direction},
                                      {"m_Constraints", &Object::constraints},
                                      {"m_IncludeLayers.m_Bits", &Object::included_layers},
                                      {"m_ExcludeLayers.m_Bits", &Object::excluded_layers}};
  static const Fields<Id> links{{"m_GameObject", &Object::owner},
                                {"m_Father", &Object::father},
                                {"m_ConnectedBody", &Object::connected_body},
                                {"m_ConnectedArticulationBody", &Object::connected_body}};
  static const Fields<Reference> references{{"m_Mesh", &Object::mesh}, {"m_Material", &Object::material}};
  try {
    if (std::string* text = field_named(object, texts, path)) *text = value;
    if (bool* flag = field_named(object, flags, path)) *flag = whole_in(value) != 0;
    if (int64_t* whole = field_named(object, wholes, path)) *whole = whole_in(value);
    if (double* number = number_at(object, path)) *number = number_in(value);
  } catch (const ReadError& error) {
    refuse("in {}, {}", path, error.what());
  }
  if (Reference* own = field_named(object, references, path)) *own = reference;
  if (Id* link = field_named(object, links, path);
      link != nullptr && (reference.id != 0 || path == "m_ConnectedBody"))
    *link = reference.guid.empty() ? reference.id : 0;
  if (path == "m_Immovable") object.constraints = value == "1" ? all_frozen : 0;
  if (path == "m_CastShadows") object.casts_only_shadows = value == "3";
}

}  // namespace hullcheck::unity
