// What one run keeps from one file's work to the next: the definitions that scenes place, and the listings of
// folders that are searched. It ends with the run, so it is never out of date for long.
#pragma once

#include <list>
#include <typeindex>

#include "importers/source_files.h"
#include "model/asset.h"

namespace hullcheck {

// A file, and the type of what was made of it: an Asset, or a step on the way to one.
using ReadingKey = std::pair<Path, std::type_index>;

// What was made of a file, with all that was read for it.
struct Reading {
  std::shared_ptr<const void> value;
  Role role = Role::unknown;  // That it was read with, which may differ from job to job.
  std::map<Path, SourceFile> sources;
  bool rests_on_a_search = false;
  bool for_generating = false;  // As the role.
};

// A look for a file under a folder. What was read depends on its answer, as it does on a file.
struct Search {
  Path folder;
  std::string name;    // In any letter case. Empty for every asset.
  bool by_id = false;  // The name is the id by which an engine knows the file.
  std::vector<Path> found;
};

class Shelf {
 public:
  // Null unless it is there, and none of its sources has changed on disk.
  const Reading* find(const ReadingKey& key);
  void keep(const ReadingKey& key, const Reading& reading, size_t weight);  // The weight is in bytes.

  std::vector<Path> search(const Search& search);

 private:
  struct Entry {
    ReadingKey key;
    Reading reading;
    size_t weight = 0;
  };
  void drop(std::list<Entry>::iterator entry);

  std::list<Entry> by_use_;  // The most recently used first.
  std::map<ReadingKey, std::list<Entry>::iterator> by_key_;
  size_t weight_ = 0;
  std::map<std::pair<Path, bool>, std::multimap<std::string, Path>> listings_;
};

}  // namespace hullcheck
