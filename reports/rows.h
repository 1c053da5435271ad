// A run as a flat list of rows, for formats that have no nesting.
#pragma once

#include "audit/results/summary.h"

namespace hullcheck {

// The rows are, in order: the file's findings, or why it is unreadable; why it was not written; failed
// scenarios as errors, and advice as notes; and what was not checked.
std::vector<FindingReport> rows_of(const FileResult& file);

// Only the row on what was not checked, if the file has one.
std::optional<FindingReport> unchecked_row(const FileResult& file);

// The files that get rows: the run's files, then one skipped stand-in for each format that was not read.
class ListedFiles {
 public:
  explicit ListedFiles(const Run& run);
  ListedFiles(const ListedFiles&) = delete;
  ListedFiles& operator=(const ListedFiles&) = delete;

  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }
  std::vector<const FileResult*> worst_first() const;

 private:
  std::vector<FileResult> stand_ins_;
  std::vector<std::reference_wrapper<const FileResult>> all_;
};

struct FileRow {
  const FileResult* file;
  FindingReport row;
};

// Every row of every file, the most harmful first.
std::vector<FileRow> rows_by_harm(const ListedFiles& files);

// "Files that may hold collision were not read: 3 .dae files, 1 .usd file."
std::string unread_text(const std::map<std::string, UnreadKind>& unread);

}  // namespace hullcheck
