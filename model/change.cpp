#include "model/change.h"

#include <map>

namespace hullcheck {

bool is_changed(const Changes& changes, size_t body, size_t collider) {
  return std::ranges::any_of(changes, [&](const Change& change) {
    return change.body == body && change.collider == collider && change.action != Action::add;
  });
}

Changes once_per_definition(Changes changes, const World& world) {
  std::map<const Body*, size_t> first_copy;
  for (const Change& change : changes)
    first_copy.try_emplace(world.occupants()[change.body].definition, change.body);
  std::erase_if(changes, [&](const Change& change) {
    return first_copy.at(world.occupants()[change.body].definition) != change.body;
  });
  return changes;
}

Edit edit_for(const Change& change, const World& world) {
  const Occupant& occupant = world.occupants()[change.body];
  Edit edit{.action = change.action,
            .local = change.shape,
            .owner = world.occupants()[owner_after(change)].definition->site};
  if (change.collider) edit.site = occupant.definition->colliders[*change.collider].site;
  if (!occupant.placement) return edit;
  edit.local = transformed(change.shape, world.transform_of(change.body).inverse());
  // Undoing a non-uniform scale shears a rotated box. No engine has a sheared box, so it becomes a hull.
  const std::optional<Solid> solid = make_solid(edit.local.mesh.points);
  if (edit.local.kind == ShapeKind::box && solid && !as_box(*solid)) edit.local.kind = ShapeKind::hull;
  return edit;
}

}  // namespace hullcheck
