// The engines whose import can be predicted, and how they differ.
#pragma once

#include <array>
#include <string_view>

namespace hullcheck {

// `any` accepts every engine's naming conventions, and goes by what the file suggests.
enum class Engine { any, unreal, unreal_legacy, godot, unity, enfusion };

struct EngineProfile {
  Engine engine;
  std::string_view name;
  double hull_vertices;  // The most vertices that a convex hull may have.
  bool fuses_islands;    // The islands of one collider node become one hull.
  double rate;           // Physics steps a second.
};

// Chaos has no cap on vertices, and Unreal steps as slowly as 30 Hz. Unity's 255 triangles are 129 vertices.
inline constexpr std::array engine_profiles{
    EngineProfile{Engine::unreal, "unreal", 1e6, true, 30},
    EngineProfile{Engine::unreal_legacy, "unreal-legacy", 255, true, 30},
    EngineProfile{Engine::godot, "godot", 256, false, 60},
    EngineProfile{Engine::unity, "unity", 129, true, 50},
    EngineProfile{Engine::enfusion, "enfusion", 255, false, 60}};

// As the `engine` setting spells it.
constexpr std::string_view name_of(Engine engine) {
  for (const EngineProfile& profile : engine_profiles) {
    if (profile.engine == engine) return profile.name;
  }
  return "auto";
}

}  // namespace hullcheck
