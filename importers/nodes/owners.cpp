#include "importers/nodes/owners.h"

#include "base/text.h"

namespace hullcheck {
namespace {

std::string_view copy_number(std::string_view name) { return name.substr(without_copy_number(name).size()); }
std::string_view without_last_part(std::string_view name) { return name.substr(0, name.rfind('_')); }

// Strips Unreal's customary SM_ prefix, which is often on only one of the mesh's and the collider's names.
std::string_view without_mesh_prefix(std::string_view key) {
  return key.substr(key.starts_with("sm_") ? 3 : 0);
}

}  // namespace

// Unreal treats Blender's ".001" as part of the name. For other engines a name is only a hint, so ".001" is
// ignored.
std::string OwnerIndex::as_imported(std::string_view name) const {
  if (engine_ == Engine::unreal) return replaced(std::string(name), ".", "_");
  return std::string(engine_ == Engine::unreal_legacy ? name : without_copy_number(name));
}

std::string OwnerIndex::key_of(std::string_view name) const {
  return lower_case(as_imported(without_namespace(name)));
}

void OwnerIndex::add(std::string_view name, size_t body) {
  const std::string key = key_of(name);
  by_name_[key].push_back(body);
  if (engine_ != Engine::unreal_legacy)
    by_stem_[std::string(without_trailing(key, "0123456789_"))].push_back(body);
}

std::vector<size_t> OwnerIndex::candidates(const NameTag& tag) const {
  const std::string whole = key_of(tag.owner);
  const std::string shortened = key_of(without_last_part(whole));  // "Chair.001_00" serves "Chair.001".
  for (const Table* table : {&by_name_, &by_stem_}) {
    for (const std::string& key : {whole, shortened}) {
      if (const auto found = table->find(key); found != table->end()) return found->second;
      if (tag.convention == Convention::godot_suffix) return {};
    }
  }
  return {};
}

std::vector<size_t> OwnerIndex::second_owners(const NameTag& tag) const {
  if (engine_ != Engine::unreal_legacy || tag.convention != Convention::unreal_prefix) return {};
  const std::string whole = key_of(tag.owner);
  const auto found = by_name_.find(without_last_part(whole));
  if (found == by_name_.end() || found->first == whole || !by_name_.contains(whole)) return {};
  return found->second;
}

bool OwnerIndex::has_near_miss(const NameTag& tag) const {
  constexpr size_t most_slips = 2;
  // Allow one typo per this many letters, or different short words would match.
  constexpr size_t letters_a_slip = 4;
  const std::string key = key_of(wanted_name(tag));
  const std::string_view wanted = without_mesh_prefix(key);
  return std::ranges::any_of(by_name_, [&](const auto& entry) {
    const std::string_view name = without_mesh_prefix(entry.first);
    const size_t allowed = std::min(most_slips, name.size() / letters_a_slip);
    return std::max(name.size(), wanted.size()) - std::min(name.size(), wanted.size()) <= allowed &&
           edit_distance(wanted, name) <= allowed;
  });
}

std::string OwnerIndex::wanted_name(const NameTag& tag) const {
  std::string name = as_imported(tag.owner);
  const std::string_view stem = without_trailing(name, "0123456789");
  if (stem.size() > 1 && stem.size() < name.size() && stem.ends_with('_')) name.resize(stem.size() - 1);
  return name;
}

size_t likeliest_owner(const std::vector<size_t>& candidates, const std::vector<Body>& bodies,
                       const SceneNode& collider, const Bounds& collider_bounds) {
  std::string_view number = copy_number(collider.name);
  if (number.empty()) number = copy_number(without_last_part(collider.name));
  return *std::ranges::max_element(candidates, {}, [&](size_t body) {
    const Bounds& art = bodies[body].art->bounds();
    const bool holds_it = !collider_bounds.isEmpty() && padded(art, 0.01).contains(collider_bounds.center());
    const double likeness = bounds_likeness(art, collider_bounds);
    return std::tuple(bodies[body].scene == collider.scene, holds_it, likeness > 0,
                      copy_number(bodies[body].name) == number, likeness);
  });
}

}  // namespace hullcheck
