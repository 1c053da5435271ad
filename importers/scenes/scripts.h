// What can be told about a body's script without running it. The source may be GDScript or C#.
#pragma once

#include <string_view>

namespace hullcheck::scenes {

// Whether the script changes its body's layers, exceptions or mode in a function that runs as the scene
// starts. If so, the saved scene does not say what the body collides with.
bool changes_physics_at_start(std::string_view source);

}  // namespace hullcheck::scenes
