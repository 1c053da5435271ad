#include "importers/unity/patch.h"

#include "importers/scenes/build_body.h"
#include "importers/unity/object_editor.h"
#include "importers/unity/users.h"

namespace hullcheck::unity {
namespace {

using scenes::NodeEdit;

// A primitive collider's fields. A collider that is not aligned with its object's axes needs a rotated child
// object.
struct Primitive {
  Class type = Class::box_collider;
  FieldValues fields;
  std::optional<std::pair<Vec3, Mat3>> child;  // Its position and rotation.
  bool is_sheared = false;
};

Field length_field(const char* name, double value) { return {name, scenes::number_text(value)}; }

// The coordinate axis that a direction is parallel to, if any.
std::optional<int> axis_along(const Vec3& line) {
  constexpr double least_agreement = 1 - 1e-7;
  int axis = 0;
  return line.cwiseAbs().maxCoeff(&axis) > least_agreement ? std::optional(axis) : std::nullopt;
}

std::optional<Primitive> primitive_on(Pose pose, const Shape& shape) {
  if (!scenes::is_invertible(pose.world))
    refuse_to_write("its object is scaled flat; give it a scale above 0");
  const scenes::Fitted fitted = scenes::fitted_to(shape, Transform(pose.axes));
  const scenes::Form& form = fitted.form;
  if (form.mesh || form.kind == ShapeKind::cylinder) return std::nullopt;
  Primitive primitive;
  Vec3 centre = pose.world.inverse() * (pose.axes * fitted.offset.translation());
  const std::optional<int> axis = axis_along(fitted.offset.linear() * up);
  if (form.kind == ShapeKind::box ? fitted.is_turned() : !axis) {
    Mat3 rotation = fitted.offset.linear();
    if (rotation.determinant() < 0) rotation.col(0) *= -1;
    primitive.child = {centre, rotation};
    pose = pose.then(std::exchange(centre, Vec3::Zero()), rotation, Vec3::Ones());
  }
  const Vec3 scale = pose.scale();
  constexpr double slight = 0.01;  // The largest cosine between two axes that count as perpendicular.
  const Mat3 directions = pose.world.linear().colwise().normalized();
  primitive.is_sheared = !(directions.transpose() * directions).isIdentity(slight);
  if (form.kind == ShapeKind::box) {
    primitive.fields = {{"m_Size", "", form.size.cwiseQuotient(scale)}};
  } else if (form.kind == ShapeKind::sphere) {
    primitive.type = Class::sphere_collider;
    primitive.fields = {length_field("m_Radius", form.radius / scale.maxCoeff())};
  } else {
    const int along = axis.value_or(1);
    primitive.type = Class::capsule_collider;
    primitive.fields = {
        length_field("m_Radius", form.radius / std::max(scale[(along + 1) % 3], scale[(along + 2) % 3])),
        length_field("m_Height", (form.length + 2 * form.radius) / scale[along]),
        {"m_Direction", std::to_string(along)}};
  }
  primitive.fields.push_back({"m_Center", "", mirrored(centre)});
  return primitive;
}

// Whether turning on the MeshCollider's Convex option would give `shape`.
bool is_hull_of(const scenes::NodeCollider& collider, const Shape& shape) {
  constexpr double least_likeness = 0.999;
  if (collider.form.kind != ShapeKind::mesh || shape.kind != ShapeKind::hull) return false;
  const std::optional<Solid> ticked = make_solid(scenes::shape_of(collider.form, collider.frame).mesh.points);
  const std::optional<Solid> wanted = make_solid(shape.mesh.points);
  return ticked && wanted && intersection_over_union(*ticked, *wanted) > least_likeness;
}

bool is_known_by_its_collider(const Host& host) {
  const bool has_no_other =
      std::ranges::count_if(host.components, [](const Object* each) { return is_collider(each->type); }) == 1;
  return has_no_other && (host.object->tag != "Untagged" || host.first(Class::script) != nullptr);
}

class FilePatcher {
 public:
  FilePatcher(const Document& document, const Hierarchy& hierarchy, Project& project)
      : hierarchy_(hierarchy), editor_(document, *hierarchy.contents), users_(document.file, project) {}

  std::string patch(const std::vector<NodeEdit>& edits, PatchedEdits& patched) {
    for (const NodeEdit& edit : edits) {
      const PatchedEdit made = make(edit);
      if (patched[edit.edit].name.empty()) patched[edit.edit].name = made.name;
      if (patched[edit.edit].doubt.empty()) patched[edit.edit].doubt = made.doubt;
    }
    return editor_.result();
  }

 private:
  PatchedEdit make(const NodeEdit& edit) {
    if (!edit.collider) return add(edit, hierarchy_.hosts[edit.body], nullptr);
    const scenes::NodeCollider& stated = hierarchy_.tree[*edit.collider];
    if (!stated.why_read_only.empty()) throw WriteError(stated.why_read_only);
    const Host& host = hierarchy_.hosts[edit.collider->node];
    const Object& collider = *hierarchy_.contents->find(stated.id);
    if (edit.action == Action::replace && change_in_place(edit, host, collider, stated)) return {stated.name};

    PatchedEdit patched =
        edit.action == Action::remove ? PatchedEdit{stated.name} : add(edit, host, &collider);
    const std::string holder = users_.holder_of(collider);
    if (edit.action != Action::add)
      holder.empty() ? editor_.remove(collider) : editor_.set(collider, {{"m_Enabled", "0"}});
    if (!holder.empty()) {
      patched.doubt =
          fmt::format("{} refers to {}, {}", holder, stated.name,
                      edit.action == Action::add ? "and would not know of the new colliders"
                                                 : "so the collider is disabled rather than removed");
    } else if (edit.action == Action::remove && is_known_by_its_collider(host)) {
      patched.doubt = fmt::format("{} has a tag or a script, but would be left with no collider to hit",
                                  host.object->name);
    } else if (const std::string seeker = seeker_of(edit, host, collider); !seeker.empty()) {
      patched.doubt = fmt::format("{} looks for a collider on {}, and may rely on the current one", seeker,
                                  host.object->name);
    }
    return patched;
  }

  // Names a script that may look this collider up by class. Removing any but the first collider of a class is
  // safe, because the script still finds the first.
  std::string seeker_of(const NodeEdit& edit, const Host& host, const Object& collider) {
    if (edit.action == Action::remove && host.first(collider.type) != &collider) return "";
    const std::string own = users_.seeker_on(host);
    return own.empty() ? users_.seeker_on(hierarchy_.hosts[edit.body]) : own;
  }

  bool change_in_place(const NodeEdit& edit, const Host& host, const Object& collider,
                       const scenes::NodeCollider& stated) {
    if (is_hull_of(stated, edit.shape)) {
      editor_.set(collider, {{"m_Convex", "1"}});
      return true;
    }
    const std::optional<Primitive> primitive = primitive_on(host.pose, edit.shape);
    if (!primitive || primitive->type != collider.type || primitive->child) return false;
    editor_.set(collider, primitive->fields);
    return true;
  }

  PatchedEdit add(const NodeEdit& edit, const Host& host, const Object* like) {
    const std::optional<Primitive> primitive = primitive_on(host.pose, edit.shape);
    if (!primitive) return add_mesh(edit.shape, host, like);
    PatchedEdit patched{collider_name(primitive->type)};
    if (primitive->is_sheared)
      patched.doubt =
          "it is rotated under a non-uniform scale, where Unity only approximates a collider's size; check "
          "it in "
          "the editor";
    if (!primitive->child) {
      editor_.add_collider(host, primitive->type, primitive->fields, like);
      return patched;
    }
    const auto& [position, rotation] = *primitive->child;
    patched.name = editor_.add_on_child(host, position, rotation, primitive->type, primitive->fields, like) +
                   "/" + patched.name;
    if (host.first(Class::script) != nullptr)
      patched.doubt = fmt::format(
          "a rotated collider needs a child object, so a raycast would hit that child and not find the "
          "scripts of {}",
          host.object->name);
    return patched;
  }

  PatchedEdit add_mesh(const Shape& shape, const Host& host, const Object* like) {
    const bool is_convex = shape.kind != ShapeKind::mesh;
    const scenes::Fitted fitted =
        scenes::fitted_to({is_convex ? ShapeKind::hull : ShapeKind::mesh, shape.mesh}, host.pose.world);
    const Id mesh = editor_.add_mesh(host, *fitted.form.mesh);
    editor_.add_collider(
        host, Class::mesh_collider,
        {{"m_Convex", is_convex ? "1" : "0"}, {"m_Mesh", fmt::format("{{fileID: {}}}", mesh)}}, like);
    return {.name = collider_name(Class::mesh_collider),
            .doubt = fmt::format("only a {} would do here, so this fix stores a new mesh in the file for the "
                                 "MeshCollider; check it in the editor",
                                 is_convex ? "hull" : "triangle mesh")};
  }

  const Hierarchy& hierarchy_;
  ObjectEditor editor_;
  Users users_;
};

}  // namespace

PatchedEdits patch_file(const Path& file, const Edits& edits, Project& project) {
  const DocumentRef document = open_document(file, project);
  const std::shared_ptr<const Hierarchy> hierarchy = hierarchy_of(file, project);
  PatchedEdits patched(edits.size());
  project.files.replace(file, share(FilePatcher(*document, *hierarchy, project)
                                        .patch(scenes::node_edits(hierarchy->tree, edits), patched)));
  return patched;
}

}  // namespace hullcheck::unity
