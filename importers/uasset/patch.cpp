#include "importers/uasset/patch.h"

#include "importers/uasset/element_fit.h"
#include "importers/uasset/mesh_package.h"
#include "importers/uasset/pending.h"

namespace hullcheck::uasset {
namespace {

// One entry in the mesh's lists of shapes, while edits are applied to them.
struct ListEntry {
  PendingElement pending;
  std::optional<size_t> edit;  // The index of the edit that set its shape.
  bool is_removed = false;

  ElementKind kind() const { return pending.element.kind; }
};

void check_takes_shapes(const Asset& asset, const MeshPackage& opened) {
  if (asset.editor_path.starts_with("/Engine/"))
    refuse_to_write("{} belongs to the engine; copy it into the project, and use the copy",
                    asset.editor_path);
  if (opened.setup.properties.word("CollisionTraceFlag") == "CTF_UseComplexAsSimple") {
    refuse_to_write(
        "{} uses its triangles as collision, so new shapes would have no effect; set its Collision "
        "Complexity to Project Default first",
        opened.mesh.entry->name);
  }
}

// A mesh's colliders are its elements, in the same order.
size_t index_at(const Site& site, const std::vector<Collider>& colliders, size_t element_count) {
  const size_t index = std::ranges::find(colliders, site, &Collider::site) - colliders.begin();
  if (index >= element_count) refuse_to_write("its collider is no longer in {}", site.file);
  return index;
}

}  // namespace

PatchedEdits patch_package(const Path& file, const Edits& edits, Project& project) {
  const AssetRef asset = project.definition(file);
  const MeshPackage opened(file, project);
  check_takes_shapes(*asset, opened);
  const std::vector<Collider>& colliders = asset->bodies.at(0).colliders;
  const PendingElements before = pending_elements(opened.stored, project.files.pending(file));
  std::vector<ListEntry> entries;
  for (const PendingElement& each : before) entries.push_back({each});

  PatchedEdits patched(edits.size());
  for (size_t i = 0; i < edits.size(); ++i) {
    const Edit& edit = edits[i];
    if (edit.action == Action::rebind)
      refuse_to_write("a package holds only one mesh, so a shape cannot be moved to another");
    std::optional<size_t> old;
    if (edit.site) old = index_at(*edit.site, colliders, before.size());
    if (old && edit.action != Action::add) {
      entries[*old].is_removed = true;
      patched[i].name = colliders[*old].name;
    }
    if (edit.action == Action::remove) continue;
    ListEntry entry{{element_for(edit.local), old ? before[*old].origin : std::nullopt}, i};
    const bool keeps_place = old && edit.action == Action::replace && entries[*old].kind() == entry.kind();
    (keeps_place ? entries[*old] : entries.emplace_back()) = std::move(entry);
  }
  std::erase_if(entries, [](const ListEntry& entry) { return entry.is_removed; });
  std::ranges::stable_sort(entries, {}, &ListEntry::kind);

  PendingElements after;
  ElementNames names;
  for (ListEntry& entry : entries) {
    const std::string name = names.next(entry.kind());
    if (entry.edit) patched[*entry.edit] = {name, editor_values(entry.pending.element)};
    after.push_back(std::move(entry.pending));
  }
  project.files.set_pending(
      file, share(pending_note(asset->editor_path, opened.mesh.entry->name, opened.stored, after)));
  return patched;
}

}  // namespace hullcheck::uasset
