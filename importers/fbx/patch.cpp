#include "importers/fbx/patch.h"

#include "base/text.h"
#include "importers/fbx/object_editor.h"
#include "importers/fbx/patch_geometry.h"
#include "importers/fbx/read_scene.h"
#include "importers/nodes/node_changes.h"

namespace hullcheck::fbx {
namespace {

using namespace std::string_literals;

bool is_transform_property(const std::string& name) {
  constexpr std::array<std::string_view, 7> starts{"Lcl ",        "Geometric",    "Rotation",   "Scaling",
                                                   "PreRotation", "PostRotation", "InheritType"};
  return starts_with_any(name, starts);
}

class Patcher {
 public:
  Patcher(const Document& source, const ReadLimits& limits)
      : source_(source),
        objects_(index_objects(source)),
        read_(read_scene(source, objects_, limits)),
        budget_{.limit_mb = limits.decompressed_mb} {}

  const Scene& scene() const { return read_.scene; }

  void change(size_t index, const NodeChange& change) {
    const SceneNode& node = scene().nodes[index];
    const int64_t geometry = read_.sources[index].geometry;
    if (!change.new_name.empty()) editor_.restate(node.id, change.new_name, "Mesh");
    if (!change.new_mesh_name.empty()) editor_.restate(geometry, change.new_mesh_name, "Mesh");
    if (!change.changes_mesh()) return;
    if (geometry != 0 && !objects_.at(geometry).children.empty())
      throw WriteError("the collider is skinned or has blend shapes");
    if (change.removes_node()) {
      remove_model(objects_.at(node.id), geometry);
      return;
    }

    check_material_can_be_kept(node);
    Polygons polygons;
    if (!change.drops_all) {
      TriangleList dropped;
      for (const uint32_t triangle : change.dropped_triangles)
        dropped.push_back(read_.sources[index].first_corner->at(triangle));
      polygons = without_polygons(polygons_of(source_, objects_.at(geometry), budget_), dropped);
    }
    for (const Shape& shape : change.added) append_polygons(polygons, in_node_space(shape, node.world));
    const bool has_material = !editor_.children_of_type(node.id, "Material").empty();
    if (geometry != 0 && editor_.parents_of(geometry).size() == 1) {
      set_polygons(file_, editor_.record_of(geometry), polygons, has_material);
    } else {
      if (geometry != 0) editor_.release(geometry, node.id);
      add_geometry(node.id, node.name, polygons, has_material);
    }
  }

  void add(const NewNode& node) {
    if (node.like) check_material_can_be_kept(scene().nodes[*node.like]);
    const int64_t id = editor_.fresh_id();
    editor_.add_object(make_record(file_, "Model", {id, stored_name(file_, node.name, "Model"), "Mesh"s},
                                   model_content(node)));
    editor_.connect(id, node.parent ? scene().nodes[*node.parent].id : 0);
    const Transform world = node.placed_like ? scene().nodes[*node.placed_like].world
                            : node.parent    ? read_.sources[*node.parent].frame
                                             : read_.root;
    Polygons polygons;
    append_polygons(polygons, in_node_space(node.shape, world));
    const std::vector<int64_t> materials =
        node.like ? editor_.children_of_type(scene().nodes[*node.like].id, "Material")
                  : std::vector<int64_t>{};
    add_geometry(id, node.name, polygons, !materials.empty());
    if (!materials.empty()) editor_.connect(materials.front(), id);
    if (!node.like) return;
    for (const int64_t holder : editor_.parents_of(scene().nodes[*node.like].id)) {
      if (objects_.at(holder).type() == "CollectionExclusive")
        editor_.connect(id, holder);  // A display layer.
    }
  }

  std::string bytes() { return editor_.bytes(); }

 private:
  // In Enfusion a face's material sets its sounds and its response to shots, so no material may be lost.
  void check_material_can_be_kept(const SceneNode& node) const {
    if (!node.usage.empty() && editor_.children_of_type(node.id, "Material").size() > 1)
      throw WriteError("the collider has several materials, and a new shape could keep only one");
  }

  void add_geometry(int64_t model, const std::string& name, const Polygons& polygons, bool has_material) {
    const int64_t id = editor_.fresh_id();
    Record geometry = make_record(file_, "Geometry", {id, stored_name(file_, name, "Geometry"), "Mesh"s},
                                  {make_record(file_, "GeometryVersion", {int32_t{124}})});
    set_polygons(file_, geometry, polygons, has_material);
    editor_.add_object(std::move(geometry));
    editor_.connect(id, model);
  }

  // A model with children stays as an empty, so that the children do not move.
  void remove_model(const Object& model, int64_t geometry) {
    if (geometry != 0) editor_.release(geometry, model.id);
    if (!editor_.children_of_type(model.id, "Model").empty()) {
      editor_.restate(model.id, model.name, "Null");
      for (const int64_t material : editor_.children_of_type(model.id, "Material"))
        editor_.disconnect(material, model.id);
      return;
    }
    for (const int64_t attribute : editor_.children_of_type(model.id, "NodeAttribute"))
      editor_.release(attribute, model.id);
    editor_.remove(model.id);
  }

  std::vector<Record> model_content(const NewNode& node) const {
    std::vector<Record> properties;
    const auto copy_properties = [&](std::optional<size_t> from, bool transforms) {
      const Record* list = from ? objects_.at(scene().nodes[*from].id).record->find("Properties70") : nullptr;
      if (list == nullptr) return;
      for (Record property : list->children) {
        const std::string name = text_at(values_of(file_, property), 0);
        property.is_new = true;
        if (is_transform_property(name) == transforms && name != "DefaultAttributeIndex" &&
            name != "MaxHandle")
          properties.push_back(property);
      }
    };
    copy_properties(node.placed_like, true);
    if (!node.placed_like) properties.push_back(make_enum_property(file_, "InheritType", 1));
    properties.push_back(
        make_record(file_, "P", {"DefaultAttributeIndex"s, "int"s, "Integer"s, ""s, int32_t{0}}));
    copy_properties(node.like, false);
    return {make_record(file_, "Version", {int32_t{232}}),
            make_record(file_, "Properties70", {}, std::move(properties)),
            make_record(file_, "Shading", {true}), make_record(file_, "Culling", {"CullingOff"s})};
  }

  const Document& source_;
  Objects objects_;
  FbxScene read_;
  Budget budget_;
  ObjectEditor editor_{source_, objects_};
  const Document& file_ = editor_.document();
};

}  // namespace

PatchedEdits patch_file(const Path& file, const Edits& edits, Project& project) {
  const ImportSettings settings = project.settings_of(file);
  const Document source = parse(project.files.read(file));
  Patcher patcher(source, settings.limits);
  NodeChanges changes = node_changes(patcher.scene(), *project.definition(file), edits, settings);
  for (const auto& [node, change] : changes.changed) patcher.change(node, change);
  for (const NewNode& node : changes.added) patcher.add(node);
  project.files.replace(file, share(patcher.bytes()));
  return std::move(changes.patched);
}

}  // namespace hullcheck::fbx
