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
  std::string owner;               // The rest of the name, which may name a mesh.
  std::string pattern;             // For a plain suffix, such as "*_collider".
  bool foreign_to_unreal = false;  // The prefix is one that Unreal does not know.
  // Set if the name was meant as this tag, but the engine will ignore it.
  std::optional<IgnoredHint> ignored;
  // The prefix, if it was found in the middle of a name, such as USP in SM_SUSPENSION.
  std::string stray_mark;
};

inline bool is_unreal(Engine engine) { return engine == Engine::unreal || engine == Engine::unreal_legacy; }

std::optional<NameTag> collision_tag(const SceneNode& node, const ImportSettings& settings = {});

// Names a new collider so that it binds to `owner`. Follows the convention of `sibling`, or else the
// engine's. `is_free` returns false for names that are taken.
std::string new_collider_name(const SceneNode* sibling, const std::string& owner, ShapeKind kind,
                              const ImportSettings& settings,
                              const std::function<bool(const std::string&)>& is_free);

// A name without the suffix that makes a mesh its own collision: "Chair-convcol" gives "Chair".
std::string without_collision_suffix(const std::string& name);

// Nodes that match either test are neither art nor collision.
bool is_dropped_with_children(const SceneNode& node);  // Godot's -noimp suffix.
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
