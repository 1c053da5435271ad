#include "fixers/writers/fbx_geometry.h"
#include "fixers/writers/formats.h"
#include "fixers/writers/node_changes.h"
#include "importers/fbx/read_scene.h"
#include "importers/text.h"

namespace hullcheck {
namespace fbx {
namespace {

using namespace std::string_literals;

bool is_transform_property(const std::string& name) {
  constexpr std::array<std::string_view, 7> starts{"Lcl ",        "Geometric",    "Rotation",   "Scaling",
                                                   "PreRotation", "PostRotation", "InheritType"};
  return starts_with_any(name, starts);
}

// Reads from the original document, whose records the index points to, and writes to a copy.
class Patcher {
 public:
  Patcher(const Document& source, const ReadLimits& limits)
      : source_(source),
        objects_(index_objects(source)),
        read_(read_scene(source, objects_, limits)),
        budget_{.limit_mb = limits.decompressed_mb} {
    for (const auto& [id, object] : objects_) {
      for (const int64_t child : object.children) parents_[child].insert(id);
    }
  }

  const Scene& scene() const { return read_.scene; }

  void change(size_t index, const NodeChange& change) {
    const SceneNode& node = scene().nodes[index];
    const int64_t geometry = read_.sources[index].geometry;
    if (!change.new_name.empty()) restate(node.id, change.new_name, "Mesh");
    if (!change.changes_mesh()) return;
    if (geometry != 0 && !objects_.at(geometry).children.empty())
      throw WriteError("the collider is skinned or has blend shapes");
    if (change.removes_node()) {
      remove_model(objects_.at(node.id), geometry);
      return;
    }

    Polygons polygons;
    if (!change.drops_all) {
      TriangleList dropped;
      for (const uint32_t triangle : change.dropped_triangles)
        dropped.push_back(read_.sources[index].first_corner->at(triangle));
      polygons = without_polygons(polygons_of(source_, objects_.at(geometry), budget_), dropped);
    }
    for (const Shape& shape : change.added) append_polygons(polygons, in_node_space(shape, node.world));
    const bool has_material = !children_of_type(node.id, "Material").empty();
    if (geometry != 0 && parents_[geometry].size() == 1) {
      set_polygons(file_, record_of(geometry), polygons, has_material);
    } else {
      if (geometry != 0) release(geometry, node.id);
      add_geometry(node.id, node.name, polygons, has_material);
    }
  }

  void add(const NewNode& node) {
    const int64_t id = fresh_id();
    add_object(make_record(file_, "Model", {id, stored_name(file_, node.name, "Model"), "Mesh"s},
                           model_content(node)));
    connect(id, node.parent ? scene().nodes[*node.parent].id : 0);
    const Transform world = node.placed_like ? scene().nodes[*node.placed_like].world
                            : node.parent    ? read_.sources[*node.parent].frame
                                             : read_.root;
    Polygons polygons;
    append_polygons(polygons, in_node_space(node.shape, world));
    const std::vector<int64_t> materials =
        node.like ? children_of_type(scene().nodes[*node.like].id, "Material") : std::vector<int64_t>{};
    add_geometry(id, node.name, polygons, !materials.empty());
    if (!materials.empty()) connect(materials.front(), id);
    if (!node.like) return;
    for (const int64_t holder : parents_[scene().nodes[*node.like].id]) {
      if (objects_.at(holder).type() == "CollectionExclusive") connect(id, holder);  // A display layer.
    }
  }

  std::string bytes() {
    std::vector<Record>& list = file_.root.find("Objects")->children;
    remove_animation_of_removed();
    std::erase_if(
        list, [&](const Record& record) { return !removed_.empty() && removed_.contains(id_of(record)); });
    for (const int64_t id : removed_) --count_changes_[std::string(objects_.at(id).type())];
    std::erase_if(file_.root.find("Connections")->children, [&](const Record& connection) {
      const std::vector<Value> values = values_of(file_, connection);
      const std::pair link(integer_at(values, 1), integer_at(values, 2));
      return removed_.contains(link.first) || removed_.contains(link.second) || released_.contains(link);
    });
    for (Record& record : list) {
      if (record.name == "Pose") remove_from_pose(record);
    }
    update_definitions();
    return serialise(file_);
  }

 private:
  int64_t id_of(const Record& record) const { return integer_at(values_of(file_, record), 0); }

  // Objects keep their places until bytes() is called.
  Record& record_of(int64_t id) {
    return file_.root.find("Objects")
        ->children[objects_.at(id).record - source_.root.find("Objects")->children.data()];
  }

  std::vector<int64_t> children_of_type(int64_t id, std::string_view type) const {
    std::vector<int64_t> children = objects_.at(id).children;
    std::erase_if(children, [&](int64_t child) { return objects_.at(child).type() != type; });
    return children;
  }

  int64_t fresh_id() {
    while (objects_.contains(++last_id_)) {
    }
    return last_id_;
  }

  void set_values(Record& record, const std::vector<Value>& values) const {
    const Record fresh = make_record(file_, record.name, values,
                                     record.nested ? std::vector<Record>(1) : std::vector<Record>{});
    record.values = fresh.values;
    record.value_count = fresh.value_count;
  }

  void add_to_count(Record* count, int change) const {
    if (count != nullptr && change != 0) set_values(*count, {static_cast<int32_t>(id_of(*count) + change)});
  }

  void restate(int64_t model, const std::string& name, const std::string& subclass) {
    set_values(record_of(model), {model, stored_name(file_, name, "Model"), subclass});
  }

  void add_object(Record record) {
    ++count_changes_[std::string(record.name)];
    file_.root.find("Objects")->children.push_back(std::move(record));
  }

  void connect(int64_t child, int64_t parent) {
    file_.root.find("Connections")->children.push_back(make_record(file_, "C", {"OO"s, child, parent}));
  }

  void add_geometry(int64_t model, const std::string& name, const Polygons& polygons, bool has_material) {
    const int64_t id = fresh_id();
    Record geometry = make_record(file_, "Geometry", {id, stored_name(file_, name, "Geometry"), "Mesh"s},
                                  {make_record(file_, "GeometryVersion", {int32_t{124}})});
    set_polygons(file_, geometry, polygons, has_material);
    add_object(std::move(geometry));
    connect(id, model);
  }

  // The object goes too, once nothing holds it.
  void release(int64_t object, int64_t holder) {
    released_.emplace(object, holder);
    parents_[object].erase(holder);
    if (parents_[object].empty()) removed_.insert(object);
  }

  // A model with children stays as an empty, so that they keep their places.
  void remove_model(const Object& model, int64_t geometry) {
    if (geometry != 0) release(geometry, model.id);
    if (!children_of_type(model.id, "Model").empty()) {
      restate(model.id, model.name, "Null");
      for (const int64_t material : children_of_type(model.id, "Material"))
        released_.emplace(material, model.id);
      return;
    }
    for (const int64_t attribute : children_of_type(model.id, "NodeAttribute")) release(attribute, model.id);
    removed_.insert(model.id);
  }

  // Curves hang on the properties that they drive, and would be left driving nothing.
  void remove_animation_of_removed() {
    if (removed_.empty()) return;
    std::map<int64_t, std::vector<int64_t>> driven;
    for (const Record& connection : file_.root.find("Connections")->children) {
      const std::vector<Value> values = values_of(file_, connection);
      if (text_at(values, 0) == "OP") driven[integer_at(values, 1)].push_back(integer_at(values, 2));
    }
    for (const std::string_view type : {"AnimationCurveNode", "AnimationCurve"}) {
      for (const auto& [id, targets] : driven) {
        const bool all_gone =
            std::ranges::all_of(targets, [&](int64_t target) { return removed_.contains(target); });
        if (all_gone && objects_.contains(id) && objects_.at(id).type() == type) removed_.insert(id);
      }
    }
  }

  void remove_from_pose(Record& pose) const {
    const auto gone = std::erase_if(pose.children, [&](const Record& entry) {
      return entry.name == "PoseNode" && entry.find("Node") != nullptr &&
             removed_.contains(id_of(*entry.find("Node")));
    });
    add_to_count(pose.find("NbPoseNodes"), -static_cast<int>(gone));
  }

  void update_definitions() {
    Record* definitions = file_.root.find("Definitions");
    if (definitions == nullptr) return;
    int total = 0;
    for (Record& entry : definitions->children) {
      const int change = entry.name == "ObjectType" ? count_changes_[text_at(values_of(file_, entry), 0)] : 0;
      add_to_count(entry.find("Count"), change);
      total += change;
    }
    add_to_count(definitions->find("Count"), total);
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
  Document file_ = source_;
  Objects objects_;
  FbxScene read_;
  Budget budget_;
  std::map<int64_t, std::set<int64_t>> parents_;
  std::set<int64_t> removed_;
  std::set<std::pair<int64_t, int64_t>> released_;
  std::map<std::string, int> count_changes_;
  int64_t last_id_ = 1'000'000;  // Clear of the small ids that some readers reserve.
};

}  // namespace
}  // namespace fbx

std::vector<std::string> write_fbx(const WriteJob& job) {
  const fbx::Document source = fbx::parse(job.files.read(job.path));
  fbx::Patcher patcher(source, job.settings.import.limits);
  NodeChanges changes = node_changes(patcher.scene(), job.asset, job.edits, job.settings.import);
  for (const auto& [node, change] : changes.changed) patcher.change(node, change);
  for (const NewNode& node : changes.added) patcher.add(node);
  job.files.replace(job.path, share(patcher.bytes()));
  return std::move(changes.names);
}

std::vector<Path> fbx_side_files(const Path& path, SourceFiles& files, const ReadLimits& /*limits*/) {
  const fbx::Document document = fbx::parse(files.read(path));
  std::set<Path> textures;
  for (const auto& [id, object] : fbx::index_objects(document)) {
    const fbx::Record* name = object.record->find("RelativeFilename");
    std::string text = name != nullptr ? fbx::text_at(fbx::values_of(document, *name), 0) : "";
    std::ranges::replace(text, '\\', '/');
    if (!text.empty()) textures.insert((path.parent_path() / text).lexically_normal());
  }
  return {textures.begin(), textures.end()};
}

}  // namespace hullcheck
