#include "importers/fbx/object_editor.h"

namespace hullcheck::fbx {

ObjectEditor::ObjectEditor(const Document& source, const Objects& objects)
    : source_(source), objects_(objects) {
  for (const auto& [id, object] : objects_) {
    for (const int64_t child : object.children) parents_[child].insert(id);
  }
}

std::string ObjectEditor::bytes() {
  std::vector<Record>& list = file_.root.find("Objects")->children;
  remove_animation_of_removed();
  std::erase_if(list,
                [&](const Record& record) { return !removed_.empty() && removed_.contains(id_of(record)); });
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

int64_t ObjectEditor::id_of(const Record& record) const { return integer_at(values_of(file_, record), 0); }

Record& ObjectEditor::record_of(int64_t id) {
  return file_.root.find("Objects")
      ->children[objects_.at(id).record - source_.root.find("Objects")->children.data()];
}

std::vector<int64_t> ObjectEditor::children_of_type(int64_t id, std::string_view type) const {
  std::vector<int64_t> children = objects_.at(id).children;
  std::erase_if(children, [&](int64_t child) { return objects_.at(child).type() != type; });
  return children;
}

int64_t ObjectEditor::fresh_id() {
  while (objects_.contains(++last_id_)) {
  }
  return last_id_;
}

void ObjectEditor::set_values(Record& record, const std::vector<Value>& values) const {
  const Record fresh =
      make_record(file_, record.name, values, record.nested ? std::vector<Record>(1) : std::vector<Record>{});
  record.values = fresh.values;
  record.value_count = fresh.value_count;
}

void ObjectEditor::add_to_count(Record* count, int change) const {
  if (count != nullptr && change != 0) set_values(*count, {static_cast<int32_t>(id_of(*count) + change)});
}

void ObjectEditor::restate(int64_t model, const std::string& name, const std::string& subclass) {
  set_values(record_of(model),
             {model, stored_name(file_, name, std::string(record_of(model).name)), subclass});
}

void ObjectEditor::add_object(Record record) {
  ++count_changes_[std::string(record.name)];
  file_.root.find("Objects")->children.push_back(std::move(record));
}

void ObjectEditor::connect(int64_t child, int64_t parent) {
  file_.root.find("Connections")
      ->children.push_back(make_record(file_, "C", {std::string("OO"), child, parent}));
}

void ObjectEditor::release(int64_t object, int64_t holder) {
  released_.emplace(object, holder);
  parents_[object].erase(holder);
  if (parents_[object].empty()) removed_.insert(object);
}

// Removes the animation curves whose targets have all been removed.
void ObjectEditor::remove_animation_of_removed() {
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

void ObjectEditor::remove_from_pose(Record& pose) const {
  const auto gone = std::erase_if(pose.children, [&](const Record& entry) {
    return entry.name == "PoseNode" && entry.find("Node") != nullptr &&
           removed_.contains(id_of(*entry.find("Node")));
  });
  add_to_count(pose.find("NbPoseNodes"), -static_cast<int>(gone));
}

void ObjectEditor::update_definitions() {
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

}  // namespace hullcheck::fbx
