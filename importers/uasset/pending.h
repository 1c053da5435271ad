// The shapes that a mesh will have once its fixes are applied. Patching a package leaves its bytes alone, and
// records these shapes in a JSON note. The reader, the editor script and the rewriter all work from that
// note.
#pragma once

#include "importers/source_files.h"
#include "importers/uasset/element.h"

namespace hullcheck::uasset {

struct PendingElement {
  Element element;
  std::optional<size_t> origin;  // The index of the stored element that it keeps or copies settings from.
  bool is_kept = false;          // True if it is the stored element `origin`, unchanged.
};
using PendingElements = std::vector<PendingElement>;  // In the order of element_lists.

// Returns the stored elements if there is no note. Throws ReadError if the note was made for different
// shapes.
PendingElements pending_elements(const std::vector<StoredElement>& stored, const Bytes& note);

// Returns the note: one line of ASCII JSON, which is also the mesh's entry in the editor script. New values
// are rounded to floats.
std::string pending_note(const std::string& editor_path, const std::string& name,
                         const std::vector<StoredElement>& stored, const PendingElements& pending);

}  // namespace hullcheck::uasset
