// Edits the objects of one file, writing each change as Unity would. An object that comes from a prefab
// instance is changed through prefab overrides.
#pragma once

#include "importers/unity/hierarchy.h"

namespace hullcheck::unity {

// A field of a collider, with its value as a document holds it.
struct Field {
  std::string name;
  std::string text;
  std::optional<Vec3> vector;  // Set for a vector, since an override sets one component at a time.
};
using FieldValues = std::vector<Field>;

class ObjectEditor {
 public:
  ObjectEditor(const Document& document, const Contents& contents);

  void set(const Object& collider, const FieldValues& fields);
  void remove(const Object& collider);

  // The new collider takes its material, and whether it is a trigger, from `like`, if that is given.
  void add_collider(const Host& host, Class type, const FieldValues& fields, const Object* like);
  // Like add_collider(), but on a new child with this local position and rotation. Returns the child's name.
  std::string add_on_child(const Host& host, const Vec3& position, const Mat3& rotation, Class type,
                           const FieldValues& fields, const Object* like);
  Id add_mesh(const Host& host, const Mesh& mesh);

  std::string result();

 private:
  struct ListChange {
    const Yaml* list = nullptr;
    std::vector<std::string> added;  // The text of each new item, without its leading dash.
    std::set<size_t> removed;        // The start offset of each removed item.
  };

  const Yaml& fields_of(Id id);
  ListChange& change_of(const Yaml& list);
  void apply(const ListChange& change);
  void set_override(const Object& object, const std::string& path, const std::string& value);
  std::string source_reference(const Object& object);
  Id link_to(const Object& object);
  void list_as_added(const Object& target, const char* list, Id added);
  Id new_id(const Host& host);
  std::string start_of(Class type, std::string_view name, Id id) const;
  std::string collider_text(Id id, Id owner, Class type, const FieldValues& fields, const Object* like);
  void add_entry(Id id, Id neighbour, std::string text);

  const Document& document_;
  const Contents& contents_;
  scenes::Splices splices_;
  bool is_sorted_;
  std::string_view source_key_;
  std::string_view instance_key_;
  std::map<Id, Yaml> parsed_;
  std::map<size_t, ListChange> lists_;                        // By the list's start offset.
  std::map<std::pair<size_t, Id>, std::string> new_entries_;  // By insertion offset, then order.
  std::set<Id> new_ids_;
  std::map<Id, size_t> new_children_;  // How many children were added, by parent transform.
};

}  // namespace hullcheck::unity
