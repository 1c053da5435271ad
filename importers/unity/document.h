// A prefab, scene or asset as it is written, before its instances are opened.
#pragma once

#include <unordered_map>

#include "importers/project.h"
#include "importers/unity/object.h"

namespace hullcheck::unity {

// A file that may be sound, but whose content cannot be had. What needs it is partly checked.
struct OutOfReach : ReadError {
  using ReadError::ReadError;
};

// One object's text, from its "--- !u!" line to the next.
struct Entry {
  Class type = Class::game_object;
  Id id = 0;
  bool is_placeholder = false;  // It stands for an object that an instance brings.
  Span span;
  int line = 0;
};

struct Modification {
  Id target = 0;  // In the source, with its own instances opened.
  std::string path;
  std::string value;
  Reference reference;
  int line = 0;
};

struct PrefabInstance {
  Id id = 0;
  int line = 0;
  std::string source;  // Its GUID.
  Id parent = 0;
  std::vector<Modification> modifications;
  std::set<Id> removed;           // Components and game objects, by their ids in the source.
  std::map<Id, Id> placeholders;  // By their ids in the source.
};

struct Document {
  Path file;
  Bytes text;
  std::vector<Entry> entries;
  std::unordered_map<Id, size_t> entry_with_id;
  std::vector<Object> objects;  // Only those that bear on collision, and scripts.
  std::vector<PrefabInstance> instances;
  std::set<Id> referred_to;  // By the fields of scripts and the like.
  Id own_record = 0;         // Before 2018.3, every object of a prefab names this.

  const Entry* find(Id id) const;
  Yaml fields_of(const Entry& entry) const;  // Throws ReadError.
};
using DocumentRef = std::shared_ptr<const Document>;

Bytes read_unity_file(const Path& file, Project& project);      // Throws OutOfReach for a Git LFS pointer.
DocumentRef open_document(const Path& file, Project& project);  // Throws ReadError or OutOfReach.

}  // namespace hullcheck::unity
