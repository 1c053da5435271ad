// The Python script that makes pending edits in the Unreal editor. Its logic is in editor_script.py.
#pragma once

#include <string>
#include <vector>

namespace hullcheck {

// The build generates this function from editor_script.py.
std::string_view embedded_script(std::string_view name);

namespace uasset {

// Returns the script's text. `notes` holds the result of pending_note() for each mesh.
std::string editor_script(const std::vector<std::string_view>& notes);

}  // namespace uasset
}  // namespace hullcheck
