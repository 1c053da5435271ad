// Enfusion's layer presets. They are set in each collider's FBX `usage` property, or in Enfusion's editor.
#pragma once

#include "importers/nodes/scene.h"
#include "importers/source_files.h"

namespace hullcheck {

// An empty usage gives no layers. An unknown usage is assumed to block movement.
Layers layers_of_usage(const std::string& usage);

// Applies the presets that the editor saves in the .xob.meta beside the mesh file. They override the FBX's.
void apply_editor_presets(Scene& scene, const Path& file, SourceFiles& files);

}  // namespace hullcheck
