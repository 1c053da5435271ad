#include "importers/scenes/assemble.h"

#include "importers/format.h"
#include "importers/scenes/build_body.h"
#include "importers/scenes/likeness.h"
#include "model/world.h"

namespace hullcheck::scenes {
namespace {

bool is_rigid(const Transform& move) {
  constexpr double rounding = 1e-4;
  return std::abs(even_scale(move.linear(), rounding).value_or(0) - 1) < rounding;
}

// Whether a body placed by `move` has the same faults as its original. A dynamic body must be unscaled. Any
// other body may be scaled by 0.5 to 2.
bool keeps_its_faults(const Transform& move, Role role) {
  const Vec3 scale = move.linear().colwise().norm();
  return role == Role::dynamic ? is_rigid(move) : scale.minCoeff() >= 0.5 && scale.maxCoeff() <= 2;
}

// How one of the tree's bodies goes into the Asset.
struct Fate {
  bool is_placed = false;  // An Instance already provides the body.
  std::optional<Original> original;
  std::vector<bool> inherited;
  size_t prefab = 0;
};

class Assembler {
 public:
  Assembler(const Tree& tree, Project& project)
      : tree_(tree), project_(project), fates_(tree.bodies.size()) {}

  Asset assemble() {
    const Lineage lineage(tree_);
    for (size_t i = 0; i < tree_.instances.size(); ++i)
      take_instance(tree_.instances[i], i + 1, lineage.descendants(tree_.instances[i]));
    for (const std::vector<size_t>& copies : groups_of_copies()) add_body(copies);
    asset_.root_name = tree_.has_one_root && !tree_.paths.empty() ? tree_.paths.front() : "";
    asset_.notes = tree_.gaps.notes();
    list_placements();
    return std::move(asset_);
  }

 private:
  // A scaled instance gets the scene's engine as an override, so that it is judged as scenery.
  Instance instance_of(AssetRef target, size_t node, const Transform& transform, size_t prefab) const {
    return {.target = std::move(target),
            .transform = transform,
            .overrides = {.engine = is_rigid(transform) ? Engine::any : tree_.engine},
            .name = tree_.paths[node],
            .line = tree_.nodes[node].line,
            .prefab = prefab};
  }

  Original original_of(const Tree& source, const Descendant& descendant) {
    const AssetRef asset = project_.definition(source.file);
    const auto [entry, is_new] = originals_.try_emplace(asset.get());
    std::map<std::string, Original>& by_name = entry->second;
    const World world = is_new ? World(asset) : World();
    for (size_t body = 0; body < world.size(); ++body) {
      const Body* definition = world.occupants()[body].definition;
      if (!source.is_model)
        by_name.try_emplace(world.occupants()[body].name, Original{asset, body, definition});
      for (const Collider& collider : source.is_model ? definition->colliders : std::vector<Collider>())
        by_name.try_emplace(collider.name, Original{asset, body, definition});
    }
    const BodyPlan& plan = source.bodies[descendant.original];
    const auto found = by_name.find(source.is_model ? source[plan.colliders.front()].name_in_model
                                                    : source.paths[plan.node]);
    return found != by_name.end() ? found->second : Original();
  }

  void remember_original(const Tree& source, const Descendant& descendant) {
    Fate& fate = fates_[descendant.body];
    const BodyPlan& plan = source.bodies[descendant.original];
    const bool is_in_definition = !source.is_model || (!plan.colliders.empty() &&
                                                       !source[plan.colliders.front()].name_in_model.empty());
    if (fate.original || !is_in_definition) return;
    Original original = original_of(source, descendant);
    if (!original.asset) return;
    // A model file groups meshes and colliders differently from a scene, so the colliders that the model
    // defines are judged only in the model.
    original.is_unchanged = source.is_model
                                ? !descendant.has_other_shapes
                                : descendant.move && keeps_its_faults(*descendant.move, plan.role);
    original.has_other_shapes = descendant.has_other_shapes;
    original.has_other_art = descendant.has_other_art;
    fate.original = std::move(original);
    fate.inherited = descendant.inherited;
  }

  void take_instance(const Opened& instance, size_t number, const std::vector<Descendant>& descendants) {
    const Tree& source = *instance.source;
    const auto is_taken = [&](const Descendant& each) { return fates_[each.body].is_placed; };
    if (descendants.empty() || std::ranges::all_of(descendants, is_taken)) return;
    const Transform& root = source.nodes.front().world;
    const Transform move =
        is_invertible(root) ? Transform(tree_.nodes[instance.node].world * root.inverse()) : root;
    const auto is_untouched = [&](const Descendant& each) {
      const BodyPlan& plan = tree_.bodies[each.body];
      return each.move && !is_taken(each) && plan.linked == source.bodies[each.original].linked &&
             is_same_place(tree_.nodes[plan.node].world,
                           move * source.nodes[source.bodies[each.original].node].world);
    };
    if (source.from_definition && is_invertible(move) && descendants.size() == source.bodies.size() &&
        std::ranges::all_of(descendants, is_untouched)) {
      asset_.instances.push_back(instance_of(project_.definition(source.file), instance.node,
                                             move * *source.from_definition,
                                             fates_[descendants.front().body].prefab));
      for (const Descendant& each : descendants) fates_[each.body].is_placed = true;
      return;
    }
    for (const Descendant& each : descendants) {
      remember_original(source, each);
      if (source.bodies[each.original].colliders.empty() && !tree_.bodies[each.body].colliders.empty())
        completed_.insert(source.file);
      Fate& fate = fates_[each.body];
      // Overlaps between a prefab's bodies are reported on the prefab, whatever layers or joints they have
      // here.
      const BodyPlan& plan = tree_.bodies[each.body];
      const bool lies_as_it_did = !each.has_other_shapes && plan.role == source.bodies[each.original].role &&
                                  plan.colliders.size() == source.bodies[each.original].colliders.size() &&
                                  is_same_place(tree_.nodes[plan.node].world,
                                                move * source.nodes[source.bodies[each.original].node].world);
      if (fate.prefab == 0 && lies_as_it_did && !source.is_model) fate.prefab = number;
    }
    const auto has_original = [&](const Descendant& each) {
      const std::optional<Original>& original = fates_[each.body].original;
      return original && original->asset->file == source.file;
    };
    if (!source.is_model || std::ranges::any_of(descendants, has_original)) ++asset_.prefabs[source.file];
  }

  // Whether the body is static and its only collider is its render mesh, or a triangle mesh with no art.
  // Scale causes no fault in such a body, so one copy can represent copies of every size.
  bool is_only_its_art(const BodyPlan& plan) const {
    if (plan.role != Role::fixed || plan.colliders.size() != 1 || plan.art.size() > 1) return false;
    const Form& form = tree_[plan.colliders.front()].form;
    return form.kind == ShapeKind::mesh &&
           (plan.art.empty() || tree_.nodes[plan.art.front()].art == form.mesh);
  }

  bool is_a_copy(size_t body, size_t first) const {
    // Cosine of the angle between the up directions. A body on its side has different faults.
    constexpr double least_agreement = 0.99;
    const std::optional<Transform> move =
        move_between({tree_, tree_.bodies[first]}, {tree_, tree_.bodies[body]});
    return move && fates_[body].original == fates_[first].original &&
           fates_[body].inherited == fates_[first].inherited &&
           (is_only_its_art(tree_.bodies[body]) ||
            (is_rigid(*move) && (move->linear() * up).y() > least_agreement));
  }

  // A key that copies of a body share, so that only bodies with equal keys need comparing.
  std::array<int64_t, 4> summary_of(const BodyPlan& plan) const {
    // Steps per factor of e in size. Copies that round to different steps are merely checked separately.
    constexpr double steps = 100;
    std::array<int64_t, 4> summary{std::ssize(plan.colliders), std::ssize(plan.art)};
    for (const size_t node : plan.art)
      summary[2] += tree_.nodes[node].art ? std::ssize(tree_.nodes[node].art->points) : 0;
    double size = 0;
    for (const Member& member : plan.colliders) {
      const Form& form = tree_[member].form;
      summary[2] += form.mesh ? std::ssize(form.mesh->points) : 0;
      size +=
          (tree_[member].frame.linear() * (form.size + Vec3(1, 2, 3) * (form.mesh ? 1 : form.radius))).norm();
    }
    if (!is_only_its_art(plan) && std::isnormal(size)) summary[3] = std::lround(steps * std::log(size));
    return summary;
  }

  std::vector<std::vector<size_t>> groups_of_copies() const {
    // Limits the search in a heap of objects that all lie at different angles, and so have no copies.
    constexpr size_t most_tried = 64;
    std::vector<std::vector<size_t>> groups;
    std::map<std::array<int64_t, 4>, std::vector<size_t>> candidates;
    for (size_t body = 0; body < tree_.bodies.size(); ++body) {
      const BodyPlan& plan = tree_.bodies[body];
      if (fates_[body].is_placed) continue;
      if (plan.linkage == 0 && !plan.colliders.empty()) {
        std::vector<size_t>& known = candidates[summary_of(plan)];
        const auto same =
            std::ranges::find_if(known, [&](size_t group) { return is_a_copy(body, groups[group].front()); });
        if (same != known.end()) {
          groups[*same].push_back(body);
          continue;
        }
        if (known.size() < most_tried) known.push_back(groups.size());
      }
      groups.push_back({body});
    }
    return groups;
  }

  void add_cells(size_t node, const Grid& grid, size_t prefab) {
    for (const auto& [item, place] : grid.cells) {
      Instance cell = instance_of(grid.items[item], node, tree_.nodes[node].world * place, prefab);
      cell.name += "/" + cell.target->root_name;
      cell.overrides.layers = grid.layers;
      if (is_invertible(cell.transform)) asset_.instances.push_back(std::move(cell));
    }
  }

  void add_body(const std::vector<size_t>& copies) {
    const BodyPlan& plan = tree_.bodies[copies.front()];
    const Fate& fate = fates_[copies.front()];
    if (const auto& grid = tree_.nodes[plan.node].grid) return add_cells(plan.node, *grid, fate.prefab);
    Body body = build_body(tree_, copies);
    check_limit(triangles_ += body.art->mesh().triangles.size(),
                project_.settings_of(tree_.file).limits.triangles, "the number of triangles", "triangles");
    body.original = fate.original;
    body.prefab = fate.prefab;
    for (size_t i = 0; i < fate.inherited.size(); ++i) body.colliders[i].is_inherited = fate.inherited[i];
    if (copies.size() == 1) return asset_.bodies.push_back(std::move(body));

    Asset repeated{.file = tree_.file,
                   .root_name = body.name,
                   .awaits_import = false,
                   .is_embedded = true,
                   .states_every_role = true};
    repeated.bodies.push_back(std::move(body));
    repeated.totals = count_totals(repeated);
    const auto target = std::make_shared<const Asset>(std::move(repeated));
    const Transform from_first = tree_.nodes[plan.node].world.inverse();
    for (const size_t copy : copies) {
      const size_t node = tree_.bodies[copy].node;
      Transform move = tree_.nodes[node].world * from_first;
      // Remove scale that is only rounding error, or each copy would count as a distinct use.
      if (is_rigid(move)) move.linear() = move.linear() * stretch_of(move).inverse();
      asset_.instances.push_back(instance_of(target, node, move, fates_[copy].prefab));
    }
  }

  void list_placements() {
    std::vector<Role> roles(tree_.nodes.size(), Role::fixed);
    for (size_t node = 0; node < roles.size(); ++node) {
      const std::optional<size_t> parent = tree_.nodes[node].parent;
      if (tree_.nodes[node].motion > Motion::trigger || !parent) {
        roles[node] = tree_.nodes[node].motion == Motion::dynamic ? Role::dynamic : Role::fixed;
      } else {
        roles[node] = roles[*parent];
      }
    }
    std::map<size_t, Path> files;
    for (const Opened& instance : tree_.instances) files.try_emplace(instance.node, instance.source->file);
    for (size_t node = 0; node < roles.size(); ++node) {
      if (tree_.nodes[node].art) files.try_emplace(node, tree_.nodes[node].art_file);
    }
    std::vector<ListedPlacement>& listing = asset_.listing.emplace();
    for (const auto& [node, file] : files)
      listing.push_back({tree_.paths[node], text_of(file), tree_.nodes[node].world, roles[node]});

    std::set<Path>& models = asset_.solid_models;
    for (const BodyPlan& plan : tree_.bodies) {
      if (plan.colliders.empty()) continue;
      for (const size_t node : plan.art) models.insert(tree_.nodes[node].art_file);
      for (const Member& member : plan.colliders) models.insert(tree_[member].model);
    }
    std::erase_if(models, [](const Path& file) { return !is_asset_path(file) || is_scene_path(file); });
    models.merge(completed_);
  }

  const Tree& tree_;
  Project& project_;
  Asset asset_{.file = tree_.file,
               .units = tree_.engine == Engine::unity ? "1 unit = 100 cm, Y up, with X reversed"
                                                      : "1 unit = 100 cm, Y up",
               .engine = tree_.engine,
               .awaits_import = false,
               .states_every_role = true};
  std::vector<Fate> fates_;
  // For each asset, its bodies by name. A model's bodies are keyed by their colliders' names instead.
  std::map<const Asset*, std::map<std::string, Original>> originals_;
  std::set<Path> completed_;  // The prefabs that have no collision until this scene adds it.
  size_t triangles_ = 0;
};

}  // namespace

Asset assemble(const Tree& tree, Project& project) { return Assembler(tree, project).assemble(); }

}  // namespace hullcheck::scenes
