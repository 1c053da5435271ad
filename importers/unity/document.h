// A prefab, scene or asset as it is written, before its prefab instances are expanded.
#pragma once

#include <unordered_map>

#include "importers/project.h"
#include "importers/unity/object.h"

namespace hullcheck::unity {

// Thrown for a file that may be valid, but whose content is unavailable. Assets that need the file are
// reported as partly checked.
struct OutOfReach : ReadError {
  using ReadError::ReadError;
};

// One object's text, from its "--- !u!" line to the next.
struct Entry {
  Class type = Class::game_object;
  Id id = 0;
  bool is_placeholder = false;  // A "stripped" entry, which stands for an object of a prefab instance.
  Span span;
  int line = 0;
};

struct Modification {
  Id target = 0;  // The object's id in the source prefab, after that prefab's own instances are expanded.
  std::string path;
  std::string value;
  Reference reference;
  int line = 0;
};

struct PrefabInstance {
  Id id = 0;
  int line = 0;
  std::string source;  // The GUID of the source prefab or model.
  Id parent = 0;
  std::vector<Modification> modifications;
  std::set<Id> removed;           // Components and game objects, by their ids in the source.
  std::map<Id, Id> placeholders;  // The ids of stripped entries, by their ids in the source.
};

struct Document {
  Path file;
  Bytes text;
  std::vector<Entry> entries;
  std::unordered_map<Id, size_t> entry_with_id;
  std::vector<Object> objects;  // Only scripts and the objects that affect collision.
  std::vector<PrefabInstance> instances;
  std::set<Id> referred_to;  // The ids that script fields or prefab overrides refer to.
  // The id of the Prefab record that every object of a prefab refers to before Unity 2018.3.
  Id own_record = 0;

  const Entry* find(Id id) const;
  Yaml fields_of(const Entry& entry) const;  // Throws ReadError.
};
using DocumentRef = std::shared_ptr<const Document>;

Bytes read_unity_file(const Path& file, Project& project);      // Throws OutOfReach for a Git LFS pointer.
DocumentRef open_document(const Path& file, Project& project);  // Throws ReadError or OutOfReach.

}  // namespace hullcheck::unity
