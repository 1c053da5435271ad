// Putting fixed bytes on disk. A failure or a kill at any moment leaves each asset whole: old, or new.
#pragma once

#include <set>

#include "audit/fix/undo.h"

namespace hullcheck {

struct Destination {
  bool in_place = false;
  Path folder;  // For copies. With neither, nothing is written.
  std::string checkout_command;
};

class Committer {
 public:
  explicit Committer(Destination destination) : destination_(std::move(destination)) {}

  // Two assets can share a side file. The second must then be fixed again without growing it.
  bool has_written_any_of(const FileResult& result) const;

  // Records in the result what became of its outputs, and frees them.
  void commit(FileResult& result);

 private:
  Path target_of(const FileResult& result, const Path& source) const;
  std::string write_in_place(const FileResult& result);
  std::string write_copies(FileResult& result);

  Destination destination_;
  UndoRecord undo_;
  std::set<Path> changed_sources_;
  std::set<Path> copies_;
};

}  // namespace hullcheck
