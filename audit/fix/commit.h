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

  // Two assets can share a side file, and a layout shares its assets. These are the result's sources that an
  // earlier fix has changed, each with where its new bytes are; the result must then be made again from
  // those.
  std::map<Path, Path> changed_sources_of(const FileResult& result) const;

  // Records in the result what became of its outputs, and frees them.
  void commit(FileResult& result);

 private:
  Path target_of(const FileResult& result, const Path& source) const;
  std::string write_in_place(const FileResult& result);
  std::string write_copies(FileResult& result);

  Destination destination_;
  UndoRecord undo_;
  std::map<Path, Path> written_to_;   // By source, with links resolved.
  std::map<Path, Path> copied_from_;  // By copy.
};

}  // namespace hullcheck
