// The shapes that a mesh is to have. Patching a package leaves its bytes alone, and notes these beside them.
// The reader, the editor script and the rewriter all work from that one note.
#pragma once

#include "importers/source_files.h"
#include "importers/uasset/element.h"

namespace hullcheck::uasset {

struct PendingElement {
  Element element;
  std::optional<size_t> origin;  // The stored element that it is, or whose settings it takes.
  bool is_kept = false;          // It is its origin, untouched.
};
using PendingElements = std::vector<PendingElement>;  // List by list.

// With no note, they are the stored ones. Refuses a note that was made for other shapes.
PendingElements pending_elements(const std::vector<StoredElement>& stored, const Bytes& note);

// One line of JSON, in ASCII, which is the mesh's entry in the script. New values are rounded to floats.
std::string pending_note(const std::string& editor_path, const std::string& name,
                         const std::vector<StoredElement>& stored, const PendingElements& pending);

}  // namespace hullcheck::uasset
