// A cache shared by the files of one run. It holds the definitions that scenes place, and the listings of
// searched folders. It is discarded after the run, so it is never out of date for long.
#pragma once

#include <list>
#include <typeindex>

#include "importers/source_files.h"
#include "model/asset.h"

namespace hullcheck {

// A file, and the type of the result read from it: an Asset, or an intermediate result (see Project::step).
using ReadingKey = std::pair<Path, std::type_index>;

// The result of reading a file, with every source file that the result depends on.
struct Reading {
  std::shared_ptr<const void> value;
  Role role = Role::unknown;  // The role setting that the file was read with. It may differ between jobs.
  std::map<Path, SourceFile, ByText> sources;
  bool rests_on_a_search = false;
  // Two more settings that the file was read with, and that may differ between jobs.
  bool for_generating = false;
  bool for_a_survey = false;
};

// A search for a file under a folder. A reading depends on the search's result, as it does on a source file.
struct Search {
  Path folder;
  std::string name;    // In any letter case. Empty for every asset.
  bool by_id = false;  // The name is the id by which an engine knows the file.
  std::vector<Path> found;
};

class Shelf {
 public:
  // Null if the reading is not cached, or if any of its sources has changed on disk.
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
  std::map<ReadingKey, std::list<Entry>::iterator, ByText> by_key_;
  size_t weight_ = 0;
  std::map<std::pair<Path, bool>, std::multimap<std::string, Path>> listings_;
};

}  // namespace hullcheck
