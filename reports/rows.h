// A run as a flat list, for the formats that have no place for more.
#pragma once

#include "audit/results/summary.h"

namespace hullcheck {

// The file's findings or its cause; a refusal to write it; its failed or advising scenarios, as errors and
// notes; and what was not checked.
std::vector<FindingReport> rows_of(const FileResult& file);

// That last row alone, if it has one.
std::optional<FindingReport> unchecked_row(const FileResult& file);

// The files that get rows: the run's, then a skipped one that stands for each kind of file that was not read.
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

// "Files that may hold collision were not read: 3 .umap files, 1 Blueprint file."
std::string unread_text(const std::map<std::string, UnreadKind>& unread);

}  // namespace hullcheck
