#include "importers/unity/hierarchy.h"

#include "importers/scenes/bodies.h"
#include "importers/scenes/scripts.h"
#include "importers/unity/meshes.h"

namespace hullcheck::unity {
namespace {

using scenes::Motion;

Mat3 rotation_of(const Object& transform) {
  const Eigen::Quaterniond turn(mirrored_rotation(transform.rotation));
  return turn.norm() > 0 ? turn.normalized().toRotationMatrix() : Mat3::Identity();
}

// Unity scales a sphere by the largest axis scale, and a capsule's radius by the larger of the two scales
// across its axis.
void shape_primitive(const Object& stated, const Pose& pose, scenes::NodeCollider& collider) {
  const Vec3 scale = pose.scale();
  collider.frame = Eigen::Translation3d(pose.world * mirrored(stated.center)) * Transform(pose.axes);
  if (stated.type == Class::box_collider) {
    // The frame must stay invertible where a floor is scaled flat.
    const Vec3 kept = (scale.array() > 0).select(scale, 1);
    collider.form.size = stated.size.cwiseAbs().cwiseProduct(scale).cwiseQuotient(kept);
    collider.frame.scale(kept);
    return;
  }
  const bool is_sphere = stated.type == Class::sphere_collider;
  const auto along = static_cast<int>(std::clamp<int64_t>(stated.direction, 0, 2));
  const double across =
      is_sphere ? scale.maxCoeff() : std::max(scale[(along + 1) % 3], scale[(along + 2) % 3]);
  collider.form = {.kind = is_sphere ? ShapeKind::sphere : ShapeKind::capsule,
                   .radius = std::abs(stated.radius)};
  if (!is_sphere) {
    collider.form.length =
        std::max(std::abs(stated.height) * scale[along] / across - 2 * collider.form.radius, 0.0);
    collider.frame.rotate(Eigen::Quaterniond::FromTwoVectors(up, Vec3::Unit(along)));
  }
  if (stated.type == Class::character_controller) collider.frame.linear().setIdentity();
  collider.frame.scale(across);
}

class HierarchyReader {
 public:
  HierarchyReader(const Path& file, Project& project)
      : project_(project), unity_(file, project), contents_(contents_of(file, project)) {
    tree_.file = file;
    tree_.engine = Engine::unity;
    tree_.gaps = contents_->gaps;
    tree_.has_one_root = !name_ends_with(file, ".unity");
    tree_.is_model = !is_text_asset(file);
    // A model that is audited alone gets bodies from its naming conventions. Unity ignores those names, so
    // those bodies are not used here.
    if (tree_.is_model) tree_.from_definition.reset();
  }

  Hierarchy read() {
    add_hosts();
    for (size_t node = 0; node < hosts_.size(); ++node) {
      if (states_[node].is_active) add_art(node);
      add_colliders(node);
      add_joints(node);
    }
    for (const auto& [root, source] : contents_->instances) {
      const Object* transform = contents_->find(root);
      const auto node = node_of_.find(transform != nullptr ? transform->owner : 0);
      if (node == node_of_.end()) continue;
      const std::shared_ptr<const Hierarchy> opened = hierarchy_of(source, project_);
      if (!opened->tree.nodes.empty()) tree_.instances.push_back({node->second, {opened, &opened->tree}});
    }
    scenes::plan_bodies(tree_, project_.settings_of(tree_.file).for_generating);
    return {contents_, std::move(tree_), std::move(hosts_)};
  }

 private:
  // The state that an object inherits from its ancestors.
  struct State {
    bool is_active = true;
    bool is_laid_out = false;       // It is part of a user interface, whose layout sets its position.
    std::optional<size_t> carrier;  // The nearest node with a body that moves.
    const Object* rigidbody = nullptr;
  };

  void add_hosts() {
    std::unordered_map<Id, std::vector<const Object*>> components;
    std::unordered_map<Id, std::vector<const Object*>> children;
    for (const Object& object : contents_->objects) {
      if (object.type != Class::game_object)
        (is_transform(object.type) ? children[object.father] : components[object.owner]).push_back(&object);
      far_renderers_.insert(object.far_renderers.begin(), object.far_renderers.end());
    }
    std::vector<std::pair<const Object*, std::optional<size_t>>> waiting;
    const auto wait_for_children = [&](Id father, std::optional<size_t> node) {
      const std::vector<const Object*> below = std::exchange(children[father], {});
      for (auto child = below.rbegin(); child != below.rend(); ++child) waiting.emplace_back(*child, node);
    };
    const ReadLimits limits = project_.settings_of(tree_.file).limits;
    std::vector<size_t> depths;
    for (wait_for_children(0, std::nullopt); !waiting.empty();) {
      const auto [transform, parent] = waiting.back();
      waiting.pop_back();
      const Object* object = contents_->find(transform->owner);
      if (object == nullptr || !node_of_.try_emplace(object->id, hosts_.size()).second) continue;
      check_limit(hosts_.size(), limits.nodes, "the number of objects", "nodes");
      check_limit(depths.emplace_back(parent ? depths[*parent] + 1 : 0), limits.depth,
                  "the depth of its nesting", "depth");
      add_host({object, transform, std::move(components[object->id])}, parent);
      wait_for_children(transform->id, hosts_.size() - 1);
    }
    check_for_loops();
  }

  // An object that was not reached from a root has a missing or removed ancestor, or its parents form a loop.
  // Only the loop is an error.
  void check_for_loops() const {
    std::unordered_map<Id, Id> reached_from;
    for (const Object& start : contents_->objects) {
      if (!is_transform(start.type) || node_of_.contains(start.owner)) continue;
      for (const Object* each = &start; each != nullptr;
           each = each->father != 0 ? contents_->find(each->father) : nullptr) {
        const auto [known, is_new] = reached_from.try_emplace(each->id, start.id);
        if (!is_new && known->second == start.id)
          refuse("line {}: this object is its own ancestor", each->line);
        if (!is_new) break;
      }
    }
  }

  void add_host(Host host, std::optional<size_t> parent) {
    const Object& transform = *host.transform;
    host.pose = (parent ? hosts_[*parent].pose : Pose())
                    .then(mirrored(transform.position), rotation_of(transform), transform.scale);
    State state = parent ? states_[*parent] : State();
    // An object that is scaled to zero on two or more axes is taken to be hidden on purpose.
    state.is_active &= host.object->is_on && (host.pose.scale().array() > 0).count() > 1;
    state.is_laid_out |= transform.type == Class::rect_transform;
    scenes::Node node{.name = host.object->name,
                      .key = transform.key,
                      .parent = parent,
                      .world = host.pose.world,
                      .line = host.object->line};

    const Object* rigidbody = host.first(Class::rigidbody);
    if (rigidbody == nullptr) rigidbody = host.first(Class::articulation_body);
    const Object* controller = host.first(Class::character_controller);
    if (rigidbody != nullptr) node.motion = rigidbody->is_kinematic ? Motion::kinematic : Motion::dynamic;
    if (controller != nullptr && controller->is_on) node.motion = Motion::character;
    node.stays_upright = rigidbody != nullptr && (rigidbody->constraints & kept_upright) == kept_upright;
    if (node.motion != Motion::none) {
      state.carrier = hosts_.size();
      state.rigidbody = rigidbody;
    }
    if (!state.is_active) node.motion = Motion::none;
    node.has_ccd = rigidbody != nullptr && rigidbody->has_ccd;
    node.has_gravity = rigidbody == nullptr || rigidbody->has_gravity;
    read_scripts(host, node);
    tree_.nodes.push_back(std::move(node));
    states_.push_back(state);
    hosts_.push_back(std::move(host));
  }

  void read_scripts(const Host& host, scenes::Node& node) {
    for (const Object* component : host.components) {
      if (component->script.empty() || component->is_probuilder) continue;
      node.has_script = true;
      const Bytes code =
          node.motion == Motion::dynamic ? unity_.script_with_guid(component->script) : nullptr;
      node.is_changed_at_start |= code && scenes::changes_physics_at_start(*code);
    }
  }

  std::string path_of(size_t node) const {
    const std::optional<size_t> parent = tree_.nodes[node].parent;
    return (parent ? path_of(*parent) + "/" : "") + tree_.nodes[node].name;
  }

  const FoundMesh& mesh_of(const Reference& reference) {
    const auto [known, is_new] = meshes_.try_emplace({reference.id, reference.guid, reference.file});
    if (is_new && reference.id != 0) known->second = find_mesh(reference, unity_, project_);
    return known->second;
  }

  void add_art(size_t index) {
    const Host& host = hosts_[index];
    scenes::Node& node = tree_.nodes[index];
    const auto is_shown = [&](Class type) {
      const Object* renderer = host.first(type);
      return renderer != nullptr && renderer->is_on && !renderer->casts_only_shadows &&
             !far_renderers_.contains(renderer->id);
    };
    // Bones and scripts position these renderers at run time, so the file does not say where they are.
    node.has_unknown_art = is_shown(Class::skinned_renderer) || is_shown(Class::sprite_renderer);
    if (!is_shown(Class::mesh_renderer)) return;
    const Object* filter = host.first(Class::mesh_filter);
    const FoundMesh& found = mesh_of(filter != nullptr ? filter->mesh : Reference());
    node.has_unknown_art |= !found.mesh || states_[index].is_laid_out;
    node.why_unknown = found.why_not;
    if (node.has_unknown_art) return;
    node.art = found.mesh;
    node.art_file = found.file;
  }

  Layers layers_of(size_t node, const Object& collider) {
    if (!matrix_) matrix_ = unity_.layer_matrix();
    const int64_t layer = hosts_[node].object->layer & 31;
    const Object* rigidbody = states_[node].rigidbody;
    const Object& body = rigidbody != nullptr ? *rigidbody : collider;
    const int64_t met = (matrix_->at(layer) | collider.included_layers | body.included_layers) &
                        ~(collider.excluded_layers | body.excluded_layers);
    Layers layers{.on = {std::to_string(layer)}, .for_queries = met == 0};
    for (int other = 0; other < 32 && met != 0; ++other) {
      if ((met >> other & 1) == 0) layers.never_with.insert(std::to_string(other));
    }
    // A fully frozen Rigidbody cannot be pushed, so starting in an overlap is harmless.
    if (rigidbody != nullptr && !body.is_kinematic && (body.constraints & all_frozen) == all_frozen)
      layers.only_with.emplace();
    return layers;
  }

  // Returns false if the collider's mesh is not known.
  bool shape_mesh(size_t node, const Object& stated, scenes::NodeCollider& collider) {
    const FoundMesh& found = mesh_of(stated.mesh);
    if (!found.why_not.empty()) {
      tree_.gaps.add("These meshes could not be read, so the colliders that use them were not checked",
                     found.why_not);
    } else if (!found.mesh && std::ranges::any_of(hosts_[node].components, &Object::is_probuilder)) {
      tree_.gaps.add("These colliders were not checked, because ProBuilder builds their meshes at load time",
                     path_of(node));
    }
    collider.form = {.kind = stated.is_convex ? ShapeKind::hull : ShapeKind::mesh, .mesh = found.mesh};
    collider.frame = hosts_[node].pose.world;
    collider.is_of_a_render_mesh = true;
    collider.model = found.file;
    return found.mesh != nullptr;
  }

  bool give_shape(size_t node, const Object& stated, scenes::NodeCollider& collider) {
    if (stated.type == Class::terrain_collider) {
      tree_.gaps.add("These terrains were not checked", path_of(node));
    } else if (states_[node].is_laid_out) {
      tree_.gaps.add("These colliders were not checked, because a UI layout positions them", path_of(node));
    } else if (stated.type == Class::mesh_collider) {
      return shape_mesh(node, stated, collider);
    } else if (stated.type != Class::wheel_collider) {
      shape_primitive(stated, hosts_[node].pose, collider);
      return true;
    }
    return false;
  }

  void add_colliders(size_t index) {
    scenes::Node& node = tree_.nodes[index];
    const size_t body = states_[index].carrier.value_or(index);
    std::map<Class, int> counts;
    for (const Object* stated : hosts_[index].components) {
      if (!is_collider(stated->type)) continue;
      const int count = ++counts[stated->type];
      if (!states_[index].is_active || !stated->is_on) {
        tree_.nodes[body].has_idle_shapes = true;
        continue;
      }
      scenes::NodeCollider collider{
          .name = collider_name(stated->type) + (count > 1 ? fmt::format("[{}]", count) : ""),
          .key = stated->key,
          .id = stated->id,
          .body = body,
          .trigger = stated->is_trigger,
          .line = stated->line};
      if (!give_shape(index, *stated, collider)) {
        tree_.nodes[body].has_unknown_shapes |= !stated->is_trigger;
        continue;
      }
      collider.layers = layers_of(index, *stated);
      collider.tag = hosts_[index].object->tag;
      if (stated->type == Class::character_controller)
        collider.why_read_only = "it is a character controller, whose size sets where the character can go";
      if (!states_[index].carrier)
        node.motion = std::max(node.motion, collider.trigger ? Motion::trigger : Motion::fixed);
      node.colliders.push_back(std::move(collider));
    }
    if (!states_[index].carrier && node.has_unknown_shapes) node.motion = Motion::fixed;
  }

  void add_joints(size_t index) {
    for (const Object* joint : hosts_[index].components) {
      const Object* other = is_joint(joint->type) && !joint->lets_bodies_collide
                                ? contents_->find(joint->connected_body)
                                : nullptr;
      if (other != nullptr && node_of_.contains(other->owner)) {
        tree_.joints.emplace_back(index, node_of_.at(other->owner));
      } else if (is_joint(joint->type)) {
        // This joint holds the body up, but keeps it apart from no other body.
        tree_.joints.emplace_back(index, index);
      }
    }
  }

  Project& project_;
  UnityProject unity_;
  std::shared_ptr<const Contents> contents_;
  scenes::Tree tree_;
  std::vector<Host> hosts_;
  std::vector<State> states_;
  std::unordered_map<Id, size_t> node_of_;  // By game object.
  std::set<Id> far_renderers_;
  std::map<std::tuple<Id, std::string, Path>, FoundMesh> meshes_;
  std::optional<UnityProject::LayerMatrix> matrix_;
};

Hierarchy read_hierarchy(const Path& file, Project& project) { return HierarchyReader(file, project).read(); }

}  // namespace

Pose Pose::then(const Vec3& position, const Mat3& rotation, const Vec3& own_scale) const {
  const Vec3 signs = (own_scale.array() < 0).select(-Vec3::Ones(), 1);
  return {world * Eigen::Translation3d(position) * Transform(rotation) * Eigen::Scaling(own_scale),
          axes * rotation * signs.asDiagonal()};
}

const Object* Host::first(Class type) const {
  const auto found = std::ranges::find(components, type, &Object::type);
  return found != components.end() ? *found : nullptr;
}

std::shared_ptr<const Hierarchy> hierarchy_of(const Path& file, Project& project) {
  return project.step<Hierarchy>(file, read_hierarchy, Project::Keep::for_this_project);
}

}  // namespace hullcheck::unity
