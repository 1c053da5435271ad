// Enfusion's layer presets. An FBX gives them in each collider's `usage` property, or leaves them to the
// editor.
#pragma once

#include "importers/nodes/scene.h"
#include "importers/source_files.h"

namespace hullcheck {

// No layers for no usage. One that we do not know is taken to stop movement.
Layers layers_of_usage(const std::string& usage);

// The editor keeps its presets beside the mesh file. They take the place of those in the file.
void apply_editor_presets(Scene& scene, const Path& file, SourceFiles& files);

}  // namespace hullcheck
