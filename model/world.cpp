#include "model/world.h"

#include <Eigen/Cholesky>
#include <map>

#include "model/scaling.h"

namespace hullcheck {
namespace {

std::string joined(const std::string& outer, const std::string& inner) {
  return outer.empty() || inner.empty() ? outer + inner : outer + "/" + inner;
}

// The full name of something in `asset`, when an instance called `outer` places the asset.
std::string name_within(const std::string& outer, const Asset& asset, const std::string& name) {
  const bool starts_at_root = !outer.empty() && !asset.root_name.empty() && name.starts_with(asset.root_name);
  return starts_at_root ? outer + name.substr(asset.root_name.size()) : joined(outer, name);
}

AssetRef counted(Asset asset) {
  asset.totals = count_totals(asset);
  return std::make_shared<const Asset>(std::move(asset));
}

}  // namespace

World::World(Asset asset) : World(counted(std::move(asset))) {}

World::World(AssetRef asset) : asset_(std::move(asset)) {
  placements_.reserve(asset_->totals.placements);
  occupants_.reserve(asset_->totals.bodies);
  add(*asset_, std::nullopt, std::nullopt);
  built_.resize(size());
  std::map<std::string, int> copies;
  for (Occupant& occupant : occupants_) {
    const int copy = ++copies[occupant.name];
    if (copy > 1 && occupant.placement) occupant.name += fmt::format(" ({})", copy);
  }
}

void World::add(const Asset& asset, std::optional<size_t> placement, std::optional<size_t> instance) {
  const Placement outer = placement ? placements_[*placement] : Placement{};
  for (const Body& body : asset.bodies) {
    Occupant occupant{&body,
                      body.name,
                      placement,
                      instance,
                      outer.overrides.applied_to(body.role),
                      body.art->bounds(),
                      collision_bounds(body),
                      instance ? asset_->instances[*instance].prefab : body.prefab};
    if (placement) {
      const bool takes_its_name =
          asset.totals.bodies == 1 && asset.root_name.empty() && !outer.instance->name.empty();
      occupant.name = takes_its_name ? outer.name : name_within(outer.name, asset, body.name);
      occupant.art = transformed(occupant.art, outer.transform);
      for (const Collider& collider : body.colliders) {
        if (collider.trigger_by_role && collider.cooked.ok())
          occupant.collision.extend(collider.cooked.bounds);
      }
      occupant.collision = transformed(occupant.collision, outer.transform);
      for (const Collider& collider : body.colliders) {
        if (collider.cooked.ok() && may_drift(collider.shape, outer.transform, outer.overrides.engine))
          occupant.collision.extend(
              bounds_of(placed_shape(collider.shape, outer.transform, outer.overrides.engine).mesh.points));
      }
      if (occupant.role == Role::trigger || outer.overrides.response != Response::blocks)
        occupant.collision = {};
    }
    occupants_.push_back(std::move(occupant));
  }
  for (size_t i = 0; i < asset.instances.size(); ++i) {
    const Instance& inner = asset.instances[i];
    placements_.push_back({&inner, name_within(outer.name, asset, inner.name),
                           outer.transform * inner.transform, inner.overrides.within(outer.overrides)});
    add(*inner.target, placements_.size() - 1, instance.value_or(i));
  }
}

std::shared_ptr<const Body> World::borrow(size_t body) const {
  const Occupant& occupant = occupants_[body];
  if (built_[body]) return built_[body];
  if (!occupant.placement) return {asset_, occupant.definition};
  const Placement& placement = placements_[*occupant.placement];
  auto copy = std::make_shared<Body>(placed(*occupant.definition, placement.transform, placement.overrides));
  copy->name = occupant.name;
  copy->placement = occupant.placement;
  if (placement.instance->assembly != 0) copy->assembly = placement.instance->assembly;
  return copy;
}

const Body& World::operator[](size_t body) const {
  if (!built_[body]) built_[body] = borrow(body);
  return *built_[body];
}

bool World::are_scenery(size_t a, size_t b) const {
  return asset_->states_every_role && occupants_[a].role != Role::dynamic &&
         occupants_[b].role != Role::dynamic;
}

Transform World::transform_of(size_t body) const {
  const std::optional<size_t> placement = occupants_[body].placement;
  return placement ? placements_[*placement].transform : Transform::Identity();
}

std::vector<size_t> World::copies_of(size_t body) const {
  if (!occupants_[body].placement) return {body};
  return bodies_made_from(*occupants_[body].definition);
}

const std::vector<size_t>& World::bodies_made_from(const Body& definition) const {
  std::map<const Body*, std::vector<size_t>>& index = lookups_->by_definition;
  const bool is_built = !index.empty();
  for (size_t body = 0; !is_built && body < size(); ++body) {
    for (const Body* each = occupants_[body].definition; each != nullptr;
         each = each->original ? each->original->definition : nullptr)
      index[each].push_back(body);
  }
  return index[&definition];
}

const BoundsTree& World::tree() const {
  std::optional<BoundsTree>& tree = lookups_->tree;
  if (tree) return *tree;
  std::vector<Bounds> bounds;
  bounds.reserve(size());
  for (const Occupant& occupant : occupants_) bounds.push_back(occupant.art.merged(occupant.collision));
  return tree.emplace(bounds);
}

// The stretch is the R of the QR decomposition. For a scale followed by a rotation, R is the scale itself.
Mat3 stretch_of(const Transform& transform) {
  const Mat3 metric = transform.linear().transpose() * transform.linear();
  return metric.llt().matrixU();
}

bool is_same_stretch(const Mat3& a, const Mat3& b) {
  constexpr double rounding = 1e-6;  // Relative to each axis's length. A file's floats are no more precise.
  return ((a - b).colwise().norm().array() <= rounding * a.colwise().norm().array()).all();
}

}  // namespace hullcheck
