// Changes to the objects of one file, each made as Unity would write it. An object that an instance brings is
// changed through that instance's overrides.
#pragma once

#include "importers/unity/hierarchy.h"

namespace hullcheck::unity {

// A field of a collider, with its value as a document holds it.
struct Field {
  std::string name;
  std::string text;
  std::optional<Vec3> vector;  // An override sets one part at a time.
};
using FieldValues = std::vector<Field>;

class ObjectEditor {
 public:
  ObjectEditor(const Document& document, const Contents& contents);

  void set(const Object& collider, const FieldValues& fields);
  void remove(const Object& collider);

  // The new collider takes its material, and whether it is a trigger, from `like`, if that is given.
  void add_collider(const Host& host, Class type, const FieldValues& fields, const Object* like);
  // The same, on a new child that has this place. It gives that child's name.
  std::string add_on_child(const Host& host, const Vec3& position, const Mat3& rotation, Class type,
                           const FieldValues& fields, const Object* like);
  Id add_mesh(const Host& host, const Mesh& mesh);

  std::string result();

 private:
  struct ListChange {
    const Yaml* list = nullptr;
    std::vector<std::string> added;  // Without their dashes.
    std::set<size_t> removed;        // By where they start.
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
  std::map<size_t, ListChange> lists_;                        // By where they start.
  std::map<std::pair<size_t, Id>, std::string> new_entries_;  // By where they go.
  std::set<Id> new_ids_;
  std::map<Id, size_t> new_children_;  // How many, by father.
};

}  // namespace hullcheck::unity
