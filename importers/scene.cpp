#include "importers/scene.h"

#include <set>

#include "importers/node_colliders.h"
#include "importers/owners.h"
#include "importers/physics_bodies.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

// What each node turns out to be.
struct NodeUse {
  std::optional<NameTag> tag;
  bool dropped = false;
  bool has_children = false;
  std::optional<size_t> lod_group;  // The nearest above it.
  int lod_level = 0;
  std::optional<size_t> body;  // The one made of its mesh.

  bool is_hidden_collider() const { return tag && tag->convention != Convention::render_mesh; }
};

std::vector<NodeUse> classify(const Scene& scene, const ImportSettings& settings) {
  std::vector<NodeUse> uses(scene.nodes.size());
  std::map<size_t, int> levels_so_far;
  for (size_t i = 0; i < uses.size(); ++i) {
    const SceneNode& node = scene.nodes[i];
    uses[i] = {.tag = collision_tag(node, settings),
               .dropped = (settings.engine == Engine::any || settings.engine == Engine::godot) &&
                          is_dropped_with_children(node)};
    if (!node.parent) continue;
    NodeUse& parent = uses[*node.parent];
    parent.has_children = true;
    uses[i].dropped |= parent.dropped;
    const bool is_level = scene.nodes[*node.parent].is_lod_group && !uses[i].is_hidden_collider();
    uses[i].lod_group = is_level ? node.parent : parent.lod_group;
    uses[i].lod_level = is_level ? levels_so_far[*node.parent]++ : parent.lod_level;
  }
  for (size_t i = 0; i < uses.size(); ++i) {
    // An empty that holds other nodes is a folder, whatever it is called.
    if (!scene.nodes[i].mesh && uses[i].has_children) uses[i].tag.reset();
  }
  return uses;
}

struct Binder {
  const Scene& scene;
  const ImportSettings& settings;
  std::vector<NodeUse> uses = classify(scene, settings);
  bool names_bind = binds_names();
  std::vector<Body> bodies{};
  std::vector<int> lod_levels{};  // Of the bodies that have art.
  OwnerIndex owners{};
  std::map<std::string, size_t> artless_bodies{};

  void add_stated_bodies() {
    const std::vector<std::optional<size_t>> taken = add_physics_bodies(scene, bodies);
    lod_levels.resize(bodies.size());
    for (size_t i = 0; i < taken.size(); ++i) {
      uses[i].body = taken[i];
      if (taken[i] && scene.nodes[i].mesh && !uses[i].is_hidden_collider())
        owners.add(scene.nodes[i].name, taken[i].value_or(0));
    }
  }

  bool binds_names() const {
    const auto is_foreign = [](const NodeUse& use) {
      return use.tag && use.tag->convention == Convention::unreal_prefix &&
             (use.tag->kind == ShapeKind::mesh || use.tag->kind == ShapeKind::cylinder);
    };
    if (settings.engine != Engine::any)
      return settings.engine == Engine::unreal || settings.engine == Engine::unreal_legacy;
    return std::ranges::none_of(uses, is_foreign);
  }

  // A collider round several meshes, named like none of them, is for the model as a whole. That is how
  // engines that bind no names are used; a misspelling would be near one of the names.
  bool wraps_an_assembly(const NameTag& tag, const Bounds& bounds) const {
    constexpr size_t a_typo = 6;  // With the "_00" that may follow.
    size_t wrapped = 0;
    for (const Body& body : std::span(bodies).first(lod_levels.size())) {
      if (!padded(bounds, 0.01).contains(body.art->bounds())) continue;
      if (edit_distance(lower_case(tag.owner), lower_case(body.name)) <
          std::min(a_typo, body.name.size() / 2 + 1))
        return false;
      ++wrapped;
    }
    return wrapped > 1 && wrapped == lod_levels.size() && settings.engine == Engine::any;
  }

  // The mesh whose bounds are most like the collider's, if any is much like them.
  std::optional<size_t> owner_by_place(const Bounds& bounds) const {
    constexpr double least_likeness = 0.05;
    const auto with_art = std::span(bodies).first(lod_levels.size());
    const auto likeness = [&](const Body& body) { return bounds_likeness(body.art->bounds(), bounds); };
    const auto best = std::ranges::max_element(with_art, {}, likeness);
    return best != with_art.end() && likeness(*best) > least_likeness
               ? std::optional<size_t>(best - with_art.begin())
               : std::nullopt;
  }

  // The legacy importer takes names as they are: it keeps Blender's ".001", and tries no near names.
  bool legacy_binds(const NameTag& tag, size_t body) const {
    const std::string name = lower_case(without_namespace(bodies[body].name));
    const std::string owner = lower_case(tag.owner);
    return name == owner || name == owner.substr(0, owner.rfind('_'));
  }

  void add_art(size_t index) {
    const SceneNode& node = scene.nodes[index];
    NodeUse& use = uses[index];
    if (!node.mesh || use.body || use.dropped || use.is_hidden_collider() || is_helper_mesh(node)) return;
    Body body{.name = node.name,
              .node = node.id,
              .art = std::make_shared<Art>(transformed(*node.mesh, node.world)),
              .scene = node.scene};
    if (body.art->empty() && !use.tag) return;

    use.body = bodies.size();
    owners.add(node.name, *use.body);
    if (use.tag) owners.add(use.tag->owner, *use.body);
    int level = use.lod_level;
    const std::optional<LodName> lod = lod_name(node.name);
    body.lod_family = lod ? lod->family : "";
    if (use.lod_group) {
      body.lod_family = scene.nodes[*use.lod_group].name;
    } else if (lod) {
      level = lod->level;
    }
    if (level == 0 && !body.lod_family.empty()) owners.add(body.lod_family, *use.body);
    if (level == 0 && lod && use.lod_group) owners.add(lod->family, *use.body);
    lod_levels.push_back(level);
    bodies.push_back(std::move(body));
  }

  std::optional<size_t> owner_of(size_t index, const Bounds& bounds) const {
    const SceneNode& node = scene.nodes[index];
    const NameTag& tag = *uses[index].tag;
    if (tag.convention == Convention::render_mesh) return uses[index].body;
    std::vector<size_t> candidates = owners.candidates(tag);
    if (settings.engine == Engine::unreal_legacy && tag.convention == Convention::unreal_prefix)
      std::erase_if(candidates, [&](size_t body) { return !legacy_binds(tag, body); });
    const std::optional<size_t> parent = node.parent ? uses[*node.parent].body : std::nullopt;
    if (parent && std::ranges::count(candidates, *parent) > 0) return parent;
    if (!candidates.empty()) return likeliest_owner(candidates, bodies, node.name, bounds);
    return std::nullopt;
  }

  // Numbered colliders of one absent mesh make one body.
  size_t artless_body(const SceneNode& node, const NameTag& tag) {
    std::string name = node.name;
    if (tag.convention == Convention::unreal_prefix) {
      name = without_copy_number(tag.owner);
      const std::string_view stem = without_trailing(name, "0123456789");
      if (stem.size() > 1 && stem.size() < name.size() && stem.ends_with('_')) name.resize(stem.size() - 1);
    }
    const auto [entry, is_new] = artless_bodies.try_emplace(lower_case(name), bodies.size());
    if (is_new) bodies.push_back({.name = name, .node = node.id, .scene = node.scene});
    return entry->second;
  }

  void add_collision(size_t index) {
    const SceneNode& node = scene.nodes[index];
    const std::optional<NameTag>& tag = uses[index].tag;
    if (!tag || uses[index].dropped || is_helper_mesh(node)) return;
    std::vector<Collider> colliders = colliders_of(node, *tag, settings);
    Bounds bounds;
    for (const Collider& collider : colliders) bounds.extend(collider.cooked.bounds);
    std::optional<size_t> owner = owner_of(index, bounds);
    const bool must_name_it = tag->convention == Convention::unreal_prefix && names_bind &&
                              (owner || !wraps_an_assembly(*tag, bounds));
    const bool by_place = !owner && !must_name_it;
    if (by_place)
      owner = node.parent && uses[*node.parent].body ? uses[*node.parent].body : owner_by_place(bounds);
    Body& body = bodies[owner ? *owner : artless_body(node, *tag)];
    body.orphan = !owner && must_name_it && !lod_levels.empty();
    // Outside Unreal a name is only a hint: one collider often stands for a model of many meshes.
    body.shares_collision |=
        by_place || (!must_name_it && tag->convention != Convention::render_mesh && lod_levels.size() > 1);
    if (body.role == Role::unknown) body.role = tag->role;
    std::ranges::move(colliders, std::back_inserter(body.colliders));
  }

  // A coarser level of detail is not a body, unless it has been given collision of its own.
  Asset finish() {
    std::set<std::string> finest;
    for (size_t i = 0; i < lod_levels.size(); ++i) {
      if (lod_levels[i] == 0)
        finest.insert(bodies[i].lod_family.empty() ? bodies[i].name : bodies[i].lod_family);
    }
    std::set<std::string> families;
    for (const Body& body : bodies) families.insert(body.lod_family);
    Asset asset{.units = scene.units, .engine = settings.engine, .for_unreal = names_bind};
    for (size_t i = 0; i < bodies.size(); ++i) {
      Body& body = bodies[i];
      if (i < lod_levels.size() && lod_levels[i] > 0 && body.colliders.empty() &&
          finest.contains(body.lod_family))
        continue;
      if (body.lod_family.empty() && families.contains(body.name)) body.lod_family = body.name;
      asset.bodies.push_back(std::move(body));
    }
    return asset;
  }
};

}  // namespace

void check_triangle_count(const Scene& scene, const ReadLimits& limits) {
  size_t count = 0;
  for (const SceneNode& node : scene.nodes) {
    if (node.mesh) count += std::max(node.mesh->triangles.size(), node.mesh->points.size() / 3);
  }
  check_limit(count, limits.triangles, "the number of triangles", "triangles");
}

Asset bind_scene(const Scene& scene, const ImportSettings& settings) {
  Binder binder{scene, settings};
  binder.add_stated_bodies();
  for (size_t i = 0; i < scene.nodes.size(); ++i) binder.add_art(i);
  for (size_t i = 0; i < scene.nodes.size(); ++i) binder.add_collision(i);
  return binder.finish();
}

}  // namespace hullcheck
