#include "importers/uasset/body_setup.h"

#include "importers/uasset/pending.h"

namespace hullcheck::uasset {

void read_body_setup(const Properties& setup, bool is_unreal_5, Body& body, std::vector<std::string>& notes,
                     const Bytes& pending) {
  const Properties instance = setup.nested("DefaultInstance");
  body.needs_no_collider = setup.word("CollisionTraceFlag") == "CTF_UseComplexAsSimple" ||
                           instance.word("CollisionProfileName") == "NoCollision" ||
                           instance.word("CollisionEnabled") == "NoCollision";
  const std::vector<StoredElement> stored = stored_elements(setup);
  ElementNames names;
  for (const PendingElement& each : pending_elements(stored, pending)) {
    Shape shape = shape_of(each.element);
    // Unreal gives a flat box some thickness. Chaos, in Unreal 5, does so for a flat hull too.
    shape.flat_is_solid =
        !shape.zero_scale && (shape.kind == ShapeKind::box || (shape.kind == ShapeKind::hull && is_unreal_5));
    Cooked cooked = cook(shape);
    const bool is_off =
        each.origin && stored.at(*each.origin).members.word("CollisionEnabled") == "NoCollision";
    body.colliders.push_back({names.next(each.element.kind),
                              std::move(shape),
                              std::move(cooked),
                              {.handle = std::to_string(body.colliders.size())},
                              Nature::stated,
                              is_off});
    body.colliders.back().is_set_in_an_engine = true;
  }
  const Properties geometry = setup.nested("AggGeom");
  for (const auto& [name, property] : geometry.all) {
    if (property.type != "ArrayProperty" ||
        std::ranges::count(element_lists, name, &ElementList::property) > 0 ||
        Reader(property.value).read<uint32_t>() == 0)
      continue;
    body.has_unread_shapes = true;
    notes.push_back(
        fmt::format("Collision shapes of the kind {} are unsupported, and were not checked.", name));
  }
}

}  // namespace hullcheck::uasset
