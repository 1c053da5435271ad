// Writes a run's fixed files, either over their sources or as copies in another folder. Edits to files that
// only an engine's editor can save are gathered into one script.
#pragma once

#include "audit/results/summary.h"
#include "audit/write/undo.h"
#include "importers/format.h"

namespace hullcheck {

struct Destination {
  bool in_place = false;
  Path folder;  // Where copies go. If it is empty and `in_place` is false, nothing is written.
  std::string checkout_command;
  std::vector<Path> inputs;  // The input files of all shards. No copy may overwrite one of them.
  // If set, it is called after each write in place, with the record that undoes that write.
  std::function<void(const Path&)> on_undo_record;
};

class Delivery {
 public:
  // For an in-place write, this first waits for any other in-place write to finish.
  explicit Delivery(Destination destination);

  // The new contents of the files that the result depends on and that this run has already changed. (Assets
  // can share a side file, and scenes can share assets.) If a value is returned, the result must be computed
  // again from it. Files written in place are left out of the list, because the disk has their new contents.
  std::optional<std::vector<FileOutput>> changed_under(const FileResult& result) const;

  // Like `changed_under`, but only for the result's own sources, and only for files that were really written.
  // Dry-run changes and edits that wait for the editor script are left out.
  std::vector<FileOutput> bytes_written_under(const FileResult& result) const;
  std::vector<Path> written_under(const FileResult& result) const;
  // Whether some of the result's sources have been written while others wait for the editor script.
  bool is_partly_written(const FileResult& result) const;

  // Writes the result's outputs, records in the result what happened, and frees the outputs.
  void deliver(FileResult& result);

  // Writes the editor script. Call it after every result is delivered. It writes nothing unless there is a
  // folder for copies and at least one pending edit.
  void write_script(Run& run);

  bool is_dry_run() const { return !destination_.in_place && destination_.folder.empty(); }

 private:
  struct Pending {
    std::string edits;
    bool is_rewritten = false;  // A copy with all the edits has been written.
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
  // The inputs and their side files, with links resolved. Listed when first needed.
  std::optional<std::set<Path>> real_inputs_;
  std::map<Path, Path> written_to_;   // By source, with links resolved.
  std::map<Path, Path> copied_from_;  // The source of each copy.
  std::map<Path, Pending> pending_;   // By source, with links resolved.
  std::set<std::string> scripted_;    // The paths of the results that have pending edits.
  decltype(Format::script) make_script_ = nullptr;
  // In a dry run, what would have been written to the files that scenes place.
  std::map<Path, std::string> rehearsed_;
};

}  // namespace hullcheck
