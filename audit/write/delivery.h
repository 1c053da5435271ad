// Where a run's fixed files go: over their sources, or under another folder. Edits to files that only an
// editor saves are gathered into one script.
#pragma once

#include "audit/results/summary.h"
#include "audit/write/undo.h"
#include "importers/format.h"

namespace hullcheck {

struct Destination {
  bool in_place = false;
  Path folder;  // For copies. With neither, nothing is written.
  std::string checkout_command;
  std::vector<Path> inputs;  // The user's assets, whichever shard has them. No copy may take their place.
  std::function<void(const Path&)>
      on_undo_record;  // If set, it is told which record undoes a write in place.
};

class Delivery {
 public:
  // For a write in place, it first waits for any other to finish.
  explicit Delivery(Destination destination);

  // Two assets can share a side file, and scenes share their assets. If this run has changed any file that
  // the result rests on, it must be made again, from the bytes returned; in place, the disk has them.
  std::optional<std::vector<FileOutput>> changed_under(const FileResult& result) const;

  // The same for its own sources, less what is only rehearsed or waits for the script.
  std::vector<FileOutput> bytes_written_under(const FileResult& result) const;
  std::vector<Path> written_under(const FileResult& result) const;
  bool is_partly_written(const FileResult& result) const;  // Some of those are written, and some wait.

  // Records in the result what became of its outputs, and frees them.
  void deliver(FileResult& result);

  // Once every result is delivered. It is written only beside copies, and only if it has something to do.
  void write_script(Run& run);

  bool is_dry_run() const { return !destination_.in_place && destination_.folder.empty(); }

 private:
  struct Pending {
    std::string edits;
    bool is_rewritten = false;  // A copy has them all.
  };

  std::vector<FileOutput> changes_to(const std::vector<Path>& files) const;
  Path target_for(const Path& source, const Path& root) const;
  void write_rewritten(PendingFile& file, Repair& repair);
  void deliver_pending(FileResult& result);
  Path copy_of(const Path& source, const Path& root) const;
  bool is_an_input(const Path& path);
  void add_copy(Transaction& transaction, const Path& target, std::string bytes);
  void write_in_place(FileResult& result, Journal& journal) const;
  void write_copies(FileResult& result);

  Destination destination_;
  std::optional<Journal> journal_;
  std::optional<std::set<Path>> real_inputs_;  // With their side files. Listed when first needed.
  std::map<Path, Path> written_to_;            // By source, with links resolved.
  std::map<Path, Path> copied_from_;           // By copy.
  std::map<Path, Pending> pending_;            // By source, with links resolved.
  std::set<std::string> scripted_;             // The results that those come from.
  decltype(Format::script) make_script_ = nullptr;
  std::map<Path, std::string>
      rehearsed_;  // What a dry run would have written to the files that scenes place.
};

}  // namespace hullcheck
