// What a node's name says about collision.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "importers/nodes/scene.h"

namespace hullcheck {

struct NameTag {
  Convention convention = Convention::unreal_prefix;
  ShapeKind kind = ShapeKind::hull;
  Role role = Role::unknown;
  std::string owner;                   // The rest of the name, which may name a mesh.
  std::string pattern;                 // For a plain suffix, such as "*_collider".
  bool foreign_to_unreal = false;      // A prefix that only other engines have.
  std::optional<IgnoredHint> ignored;  // It was meant as this, but the engine will not see it so.
  std::string stray_mark;              // The letters of a prefix, where they stand in an ordinary name.
};

inline bool is_unreal(Engine engine) { return engine == Engine::unreal || engine == Engine::unreal_legacy; }

std::optional<NameTag> collision_tag(const SceneNode& node, const ImportSettings& settings = {});

// The name of a new collider: in the convention of `sibling` or else of the engine, and bound to `owner`.
// `is_free` refuses names that are taken.
std::string new_collider_name(const SceneNode* sibling, const std::string& owner, ShapeKind kind,
                              const ImportSettings& settings,
                              const std::function<bool(const std::string&)>& is_free);

// A name without the suffix that makes a mesh its own collision: "Chair-convcol" gives "Chair".
std::string without_collision_suffix(const std::string& name);

// These are neither art nor collision.
bool is_dropped_with_children(const SceneNode& node);  // By Godot.
bool is_helper_mesh(const SceneNode& node, Engine engine);

std::string_view without_namespace(std::string_view name);    // "rig:Chair" to "Chair"
std::string_view without_copy_number(std::string_view name);  // "Chair.001" to "Chair"

// "Chair_LOD2" is level 2 of "Chair".
struct LodName {
  std::string family;
  int level = 0;
};
std::optional<LodName> lod_name(std::string_view name);

}  // namespace hullcheck
