// glTF's physics extensions, in every revision that files are found in.
#pragma once

#include <functional>

#include "importers/gltf/document.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

// How a revision spells its shapes.
enum class Dialect { khr_implicit, khr_shapes, msft_untyped, omi, omi_flat };

// A place in a node where one revision keeps a collider. Places are JSON pointers under the node's
// "extensions".
struct Slot {
  const char* holder;     // What is removed or copied with the collider.
  const char* reference;  // Its shape's index, or in the current KHR draft its `geometry`.
  const char* list;       // The shapes, from the document's root. Empty where the shape stands in the node.
  Dialect dialect;
  bool trigger = false;
};
std::span<const Slot> physics_slots();

// json[pointer], or null.
const Json& at_pointer(const Json& json, const std::string& pointer);

// Godot reads only OMI's extensions.
bool is_physics_unknown_to_godot(std::string_view extension);

// Fills in the nodes' `physics`. `mesh` decodes a mesh by its index.
void read_physics(const Json& json, const std::function<Mesh(size_t)>& mesh, const ImportSettings& settings,
                  Scene& scene);

}  // namespace hullcheck::gltf
