// Reads glTF's physics extensions, in every revision that occurs in real files.
#pragma once

#include <functional>

#include "importers/gltf/document.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

// The JSON layout that a revision uses for shapes.
enum class Dialect { khr_implicit, khr_shapes, msft_untyped, omi, omi_flat };

// Where one revision keeps a collider in a node. `holder` and `reference` are JSON pointers relative to the
// node's "extensions".
struct Slot {
  const char* holder;     // The value that is removed or copied with the collider.
  const char* reference;  // The index of the collider's shape or, in the current KHR draft, its `geometry`.
  // The array of shapes, as a pointer from the document's root. Empty if shapes are stored in the node.
  const char* list;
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
