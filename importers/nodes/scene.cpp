#include "importers/nodes/scene.h"

#include <set>

#include "base/text.h"
#include "importers/nodes/hints.h"
#include "importers/nodes/node_colliders.h"
#include "importers/nodes/owners.h"
#include "importers/nodes/physics_bodies.h"
#include "model/parts.h"

namespace hullcheck {
namespace {

bool is_same_shape(const Collider& a, const Collider& b) {
  return a.shape.kind == b.shape.kind && a.cooked.ok() && a.shape.mesh.points == b.shape.mesh.points;
}

// The body that a collider node is bound to.
struct Binding {
  size_t body = 0;
  bool orphan = false;
  bool shared = false;  // The collider may serve other meshes too.
};

struct Binder {
  const Scene& scene;
  const ImportSettings& settings;
  std::vector<NodeUse> uses = node_uses(scene, settings);
  std::vector<std::optional<size_t>> body_of{};  // For each node, the body that took its mesh.
  std::vector<Body> bodies{};
  std::vector<int> lod_levels{};  // One for each body that has art. Those bodies come first in `bodies`.
  OwnerIndex owners{settings.engine};
  std::map<std::pair<int, std::string>, size_t> artless_bodies{};  // By scene and name.
  std::map<size_t, size_t> bone_bodies{};
  // For each body, the nearest animated node at or above its art.
  std::map<size_t, std::optional<size_t>> art_movers{};
  std::set<size_t> rigid_bodies{};  // The bodies whose names have the -rigid suffix.
  std::vector<std::string> notes = scene.notes;
  bool may_be_unreal = false;  // No evidence points to another engine.
  bool for_unreal = false;     // In addition, some evidence points to Unreal.

  // A misspelt prefix counts only if the rest of the name matches a mesh in the file.
  void find_intended_prefixes() {
    std::optional<OwnerIndex> meshes;
    for (size_t i = 0; i < uses.size(); ++i) {
      const std::optional<NameTag> tag =
          uses[i].tag || uses[i].dropped ? std::nullopt : intended_prefix(scene.nodes[i], settings.engine);
      if (!tag) continue;
      if (!meshes) {
        meshes.emplace(Engine::any);
        for (const SceneNode& node : scene.nodes) {
          if (node.mesh) meshes->add(node.name, 0);
        }
      }
      if (!meshes->candidates(*tag).empty()) uses[i].tag = tag;
    }
  }

  // The hint for an empty is reported on its parent's body, or else on the first body.
  void find_ignored_suffixes() {
    for (size_t i = 0; i < uses.size() && !bodies.empty(); ++i) {
      const SceneNode& node = scene.nodes[i];
      const std::optional<IgnoredHint> hint =
          uses[i].tag || uses[i].dropped ? std::nullopt : ignored_suffix(node, settings.engine);
      if (hint) bodies[body_of[i].value_or(parent_body(node).value_or(0))].ignored_hints.push_back(*hint);
    }
  }

  void add_stated_bodies() {
    body_of = add_physics_bodies(scene, uses, bodies);
    lod_levels.resize(bodies.size());
    for (size_t i = 0; i < uses.size(); ++i) {
      if (body_of[i] && scene.nodes[i].mesh && uses[i].is_drawn())
        owners.add(scene.nodes[i].name, body_of[i].value_or(0));
    }
  }

  void relate_to_parent(Body& body, size_t index) const {
    std::optional<size_t> above = scene.nodes[index].parent;
    while (above && !body_of[*above]) above = scene.nodes[*above].parent;
    if (!above) return;
    const size_t parent = body_of[*above].value_or(0);
    const size_t owner = bodies[parent].detail_of.value_or(parent);
    if (mover_of(index) == mover_of(above) && is_a_detail(body.art->mesh(), bodies[owner].art->bounds()))
      body.detail_of = owner;
    body.is_a_part = !body.detail_of;
  }

  // Whether the file's convention has no sphere collider. Only prefixes and physics extensions can define a
  // sphere.
  bool lacks_spheres() const {
    if (std::ranges::any_of(scene.nodes, [](const SceneNode& node) {
          return node.physics.role || !node.physics.colliders.empty();
        }))
      return false;
    return settings.engine == Engine::godot ||
           std::ranges::any_of(uses, [](const NodeUse& use) { return use.tag && !use.has_prefix(); });
  }

  void add_art(size_t index) {
    const SceneNode& node = scene.nodes[index];
    const NodeUse& use = uses[index];
    if (!node.mesh || body_of[index] || !use.is_drawn()) return;
    const size_t number = bodies.size();
    Body body{.name = node.name, .site = site_at({.node = node.id, .slot = number}), .scene = node.scene};
    body.art = std::make_shared<Art>(transformed(*node.mesh, node.world));
    if (body.art->empty() && !use.tag) return;

    body_of[index] = number;
    art_movers[number] = mover_of(index);
    if (!use.lod_group && !lod_name(node.name)) relate_to_parent(body, index);
    owners.add(node.name, number);
    if (use.tag) owners.add(use.tag->owner, number);
    if (use.tag && use.tag->role == Role::dynamic) rigid_bodies.insert(number);
    int level = use.lod_level;
    const std::optional<LodName> lod = lod_name(node.name);
    body.lod_family = lod ? lod->family : "";
    if (use.lod_group) {
      body.lod_family = scene.nodes[*use.lod_group].name;
    } else if (lod) {
      level = lod->level;
    }
    // The legacy importer knows a mesh only by its own node's name.
    if (level == 0 && settings.engine != Engine::unreal_legacy) {
      if (!body.lod_family.empty()) owners.add(body.lod_family, number);
      if (lod && use.lod_group) owners.add(lod->family, number);
    }
    lod_levels.push_back(level);
    bodies.push_back(std::move(body));
  }

  // Other engines use Unreal's prefixes, but do not match colliders to meshes by name. So if no engine is
  // set, the file counts as Unreal's only if at least half of the meshes that its colliders name exist.
  void weigh_evidence() {
    for_unreal = may_be_unreal = is_unreal(settings.engine);
    if (settings.engine != Engine::any) return;
    std::set<std::string> named;
    std::set<std::string> absent;
    for (const NodeUse& use : uses) {
      if (!use.tag || !use.has_prefix() || use.tag->ignored) continue;
      if (use.tag->foreign_to_unreal) return;
      const std::string name = lower_case(owners.wanted_name(*use.tag));
      if (named.contains(name) || absent.contains(name)) continue;
      (!owners.candidates(*use.tag).empty() || owners.has_near_miss(*use.tag) ? named : absent).insert(name);
    }
    may_be_unreal = true;
    for_unreal = !named.empty() && named.size() >= absent.size();
  }

  std::optional<size_t> parent_body(const SceneNode& node) const {
    return node.parent ? body_of[*node.parent] : std::nullopt;
  }

  // The nearest node, at or above this one, that an animation moves.
  std::optional<size_t> mover_of(std::optional<size_t> node) const {
    while (node && !scene.nodes[*node].is_animated) node = scene.nodes[*node].parent;
    return node;
  }

  // The nearest bone above the node, unless a mesh lies between them.
  std::optional<size_t> bone_above(const SceneNode& node) const {
    for (auto above = node.parent; above && !body_of[*above]; above = scene.nodes[*above].parent) {
      if (scene.nodes[*above].is_bone) return above;
    }
    return std::nullopt;
  }

  std::optional<size_t> owner_by_name(const SceneNode& node, const NameTag& tag, const Bounds& bounds) const {
    std::vector<size_t> candidates = owners.candidates(tag);
    // Enfusion ignores the mesh name, so it is used only to choose among the meshes that the collider
    // overlaps.
    if (settings.engine == Engine::enfusion)
      std::erase_if(candidates,
                    [&](size_t i) { return bounds_likeness(bodies[i].art->bounds(), bounds) == 0; });
    if (candidates.empty()) return std::nullopt;
    const std::optional<size_t> parent = parent_body(node);
    if (parent && std::ranges::count(candidates, *parent) > 0) return parent;
    return likeliest_owner(candidates, bodies, node, bounds);
  }

  // The mesh whose AABB best matches the collider's. Any overlap is enough for a prefixed collider, because
  // it may cover only a small part of its mesh.
  std::optional<size_t> owner_by_place(const SceneNode& node, const NameTag& tag,
                                       const Bounds& bounds) const {
    constexpr double least_likeness = 0.05;
    double best = tag.convention == Convention::unreal_prefix ? 0 : least_likeness;
    const bool has_finest = std::ranges::count(lod_levels, 0) > 0;
    std::optional<size_t> owner;
    for (size_t i = 0; i < lod_levels.size(); ++i) {
      if (bodies[i].scene != node.scene || (has_finest && lod_levels[i] > 0)) continue;
      if (const double likeness = bounds_likeness(bodies[i].art->bounds(), bounds); likeness > best) {
        best = likeness;
        owner = i;
      }
    }
    return owner;
  }

  // Finds or adds a body with no art. Colliders share it if they name the same missing mesh, or have the same
  // bone.
  size_t artless_body(const SceneNode& node, const NameTag& tag, std::optional<size_t> bone) {
    const std::string name =
        tag.convention == Convention::unreal_prefix ? owners.wanted_name(tag) : node.name;
    const size_t next = bodies.size();
    const size_t number =
        bone ? bone_bodies.try_emplace(*bone, next).first->second
             : artless_bodies.try_emplace({node.scene, lower_case(name)}, next).first->second;
    if (number == next)
      bodies.push_back({.name = name, .site = site_at({.node = node.id, .slot = next}), .scene = node.scene});
    return number;
  }

  void give(Body& body, std::vector<Collider> colliders) const {
    const auto is_known = [&](const Collider& collider) {
      return std::ranges::any_of(body.colliders,
                                 [&](const Collider& old) { return is_same_shape(old, collider); });
    };
    // The legacy importer drops an exact copy of a shape that it already has.
    if (settings.engine == Engine::unreal_legacy && std::ranges::all_of(colliders, is_known)) return;
    std::ranges::move(colliders, std::back_inserter(body.colliders));
  }

  void lend_to_second_owner(const SceneNode& node, const NameTag& tag, const std::vector<Collider>& colliders,
                            const Bounds& bounds) {
    const std::vector<size_t> candidates = owners.second_owners(tag);
    if (candidates.empty()) return;
    std::vector<Collider> copies = colliders;
    for (Collider& copy : copies) {
      Address address = address_of(copy.site);
      address.slot = borrowed_slot;
      copy.site = site_at(address);
    }
    give(bodies[likeliest_owner(candidates, bodies, node, bounds)], std::move(copies));
  }

  Binding binding_of(size_t index, const NameTag& tag, const Bounds& bounds) {
    const SceneNode& node = scene.nodes[index];
    if (tag.convention == Convention::render_mesh) return {body_of[index].value_or(0)};
    if (tag.ignored) return {.body = artless_body(node, tag, {}), .orphan = true};
    const std::optional<size_t> named = owner_by_name(node, tag, bounds);
    if (tag.convention == Convention::unreal_prefix) {
      if (for_unreal && named) return {*named};
      if (!named && (for_unreal || (may_be_unreal && owners.has_near_miss(tag))))
        return {.body = artless_body(node, tag, {}), .orphan = !lod_levels.empty()};
    }
    // Bones move independently, so the colliders of one bone never replace those of another.
    if (const std::optional<size_t> bone = bone_above(node))
      return {.body = artless_body(node, tag, bone), .shared = true};
    // Outside Unreal a name is only a hint: one collider often stands for a model of many meshes.
    if (named) return {.body = *named, .shared = lod_levels.size() > 1};
    if (const std::optional<size_t> parent = parent_body(node)) return {.body = *parent, .shared = true};
    if (const std::optional<size_t> nearest = owner_by_place(node, tag, bounds))
      return {.body = *nearest, .shared = true};
    return {.body = artless_body(node, tag, {}), .shared = true};
  }

  void add_collision(size_t index) {
    const SceneNode& node = scene.nodes[index];
    const std::optional<NameTag>& tag = uses[index].tag;
    if (!tag || uses[index].dropped) return;
    std::vector<Collider> colliders = colliders_of(node, *tag, settings);
    if (!for_unreal) std::ranges::for_each(colliders, fit_capsule_to_box);
    Bounds bounds;
    for (const Collider& collider : colliders) bounds.extend(collider.cooked.bounds);
    lend_to_second_owner(node, *tag, colliders, bounds);
    if (!tag->stray_mark.empty() && node.mesh)
      notes.push_back(
          fmt::format("{} was not checked as art: its name contains {}, so Unreal's legacy importer takes it "
                      "for collision.",
                      node.name, tag->stray_mark));

    Binding binding = binding_of(index, *tag, bounds);
    // Godot makes a separate static body for a -colonly or -convcolonly node, even under a rigid body.
    if (tag->convention == Convention::godot_suffix && rigid_bodies.contains(binding.body))
      binding = {.body = artless_body(node, *tag, {}), .shared = true};
    Body& body = bodies[binding.body];
    body.orphan |= binding.orphan;
    if (tag->ignored) body.ignored_hints.push_back(*tag->ignored);
    if (tag->role == Role::dynamic) body.dropped_scale = node.world.linear().colwise().norm() / scene.unit;
    // If the collider and the art are animated separately, their rest poses need not match.
    const auto art = art_movers.find(binding.body);
    body.shares_collision |= binding.shared || (art != art_movers.end() && art->second != mover_of(index));
    if (body.role == Role::unknown) body.role = tag->role;
    give(body, std::move(colliders));
  }

  // A coarser level of detail is not a body, unless it has been given collision of its own.
  Asset finish() {
    std::set<std::string> finest;
    for (size_t i = 0; i < lod_levels.size(); ++i) {
      if (lod_levels[i] == 0)
        finest.insert(bodies[i].lod_family.empty() ? bodies[i].name : bodies[i].lod_family);
    }
    // In Enfusion, levels of detail apply to the whole file, whatever each mesh is called.
    const bool is_one_family = settings.engine == Engine::enfusion && !finest.empty();
    std::set<std::string> families;
    for (const Body& body : bodies) families.insert(body.lod_family);
    Asset asset{.units = scene.units, .engine = settings.engine, .for_unreal = for_unreal};
    asset.notes = std::move(notes);
    const bool has_no_spheres = lacks_spheres();
    std::vector<std::optional<size_t>> kept_as(bodies.size());
    for (size_t i = 0; i < bodies.size(); ++i) {
      Body& body = bodies[i];
      if (i < lod_levels.size() && lod_levels[i] > 0 && body.colliders.empty() &&
          (is_one_family || finest.contains(body.lod_family)))
        continue;
      if (body.lod_family.empty() && families.contains(body.name)) body.lod_family = body.name;
      body.may_be_kit_piece = true;
      body.lacks_spheres = has_no_spheres;
      if (body.detail_of) body.detail_of = kept_as[*body.detail_of];
      kept_as[i] = asset.bodies.size();
      // Enfusion makes one model of a file, whose parts never collide with each other.
      if (settings.engine == Engine::enfusion) body.joints.insert(0);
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

Asset bind_scene(const Scene& scene, ImportSettings settings) {
  if (settings.engine == Engine::any) settings.engine = scene.points_to;
  Binder binder{scene, settings};
  binder.find_intended_prefixes();
  binder.add_stated_bodies();
  for (size_t i = 0; i < scene.nodes.size(); ++i) binder.add_art(i);
  binder.weigh_evidence();
  for (size_t i = 0; i < scene.nodes.size(); ++i) binder.add_collision(i);
  binder.find_ignored_suffixes();
  return binder.finish();
}

}  // namespace hullcheck
