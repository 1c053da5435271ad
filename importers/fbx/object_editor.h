// Adds and removes FBX objects, and updates the connections, counts, poses and curves that depend on them.
#pragma once

#include <set>

#include "importers/fbx/objects.h"

namespace hullcheck::fbx {

// Reads from the original document, which `objects` points into, and writes to a copy.
class ObjectEditor {
 public:
  ObjectEditor(const Document& source, const Objects& objects);

  const Document& document() const { return file_; }
  const std::set<int64_t>& parents_of(int64_t id) { return parents_[id]; }
  std::vector<int64_t> children_of_type(int64_t id, std::string_view type) const;

  // `id` must be in the original document. Records keep their indices until bytes() is called.
  Record& record_of(int64_t id);
  void restate(int64_t model, const std::string& name, const std::string& subclass);

  int64_t fresh_id();
  void add_object(Record record);
  void connect(int64_t child, int64_t parent);

  void disconnect(int64_t child, int64_t parent) { released_.emplace(child, parent); }
  // Disconnects the object from `holder`, and removes it if that was its last connection to a parent.
  void release(int64_t object, int64_t holder);
  void remove(int64_t id) { removed_.insert(id); }

  std::string bytes();  // Call it once.

 private:
  int64_t id_of(const Record& record) const;
  void set_values(Record& record, const std::vector<Value>& values) const;
  void add_to_count(Record* count, int change) const;
  void remove_animation_of_removed();
  void remove_from_pose(Record& pose) const;
  void update_definitions();

  const Document& source_;
  const Objects& objects_;
  Document file_ = source_;
  std::map<int64_t, std::set<int64_t>> parents_;
  std::set<int64_t> removed_;
  std::set<std::pair<int64_t, int64_t>> released_;
  std::map<std::string, int> count_changes_;
  int64_t last_id_ = 1'000'000;  // Starts above the small ids that some readers reserve.
};

}  // namespace hullcheck::fbx
