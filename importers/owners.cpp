#include "importers/owners.h"

#include "importers/text.h"

namespace hullcheck {
namespace {

std::string lookup_key(std::string_view name) {
  return lower_case(without_copy_number(without_namespace(name)));
}

std::string_view copy_number(std::string_view name) { return name.substr(without_copy_number(name).size()); }

}  // namespace

void OwnerIndex::add(std::string_view name, size_t body) {
  const std::string key = lookup_key(name);
  by_name_[key].push_back(body);
  by_stem_[std::string(without_trailing(key, "0123456789_"))].push_back(body);
}

std::vector<size_t> OwnerIndex::candidates(const NameTag& tag) const {
  const std::string whole = lookup_key(tag.owner);
  // "Chair.001_00" serves "Chair.001".
  const std::string shortened = lookup_key(whole.substr(0, whole.rfind('_')));
  for (const Table* table : {&by_name_, &by_stem_}) {
    for (const std::string& key : {whole, shortened}) {
      if (const auto found = table->find(key); found != table->end()) return found->second;
      if (tag.convention == Convention::godot_suffix) return {};
    }
  }
  return {};
}

double bounds_likeness(const Bounds& a, const Bounds& b) {
  const Bounds thick_a = padded(a, 0.01);
  const Bounds thick_b = padded(b, 0.01);
  if (a.isEmpty() || b.isEmpty() || !thick_a.intersects(thick_b)) return 0;
  const double shared = thick_a.intersection(thick_b).volume();
  return shared / (thick_a.volume() + thick_b.volume() - shared);
}

size_t likeliest_owner(const std::vector<size_t>& candidates, const std::vector<Body>& bodies,
                       std::string_view collider_name, const Bounds& collider_bounds) {
  std::string_view number = copy_number(collider_name);
  if (number.empty()) number = copy_number(collider_name.substr(0, collider_name.rfind('_')));
  return *std::ranges::max_element(candidates, {}, [&](size_t body) {
    const Bounds& art = bodies[body].art->bounds();
    const bool holds_it = !collider_bounds.isEmpty() && padded(art, 0.01).contains(collider_bounds.center());
    const double likeness = bounds_likeness(art, collider_bounds);
    return std::tuple(holds_it, likeness > 0, copy_number(bodies[body].name) == number, likeness);
  });
}

}  // namespace hullcheck
