// A baseline: the findings that a studio already has, so that only new or worse ones fail.
#pragma once

#include <functional>

#include "audit/results/result.h"
#include "base/disk.h"

namespace hullcheck {

constexpr int baseline_version = 1;

// Paths are relative to the baseline's folder. The findings are sorted, one on each line.
std::string baseline_text(const std::vector<FileResult>& files, const Path& path);

// Maps each baseline path that no longer exists to the one file that took over its entries.
using Heirs = std::map<std::string, std::string>;

class Baseline {
 public:
  // Throws UsageError.
  Baseline(std::string_view text, const Path& path);

  // Removes the known findings from each result, and counts them in its `baselined`.
  void excuse(const std::vector<FileResult*>& files, Heirs& heirs) const;

  const Path& path() const { return path_; }

  // A run that sees only part of the tree replaces this. It is given absolute paths.
  std::function<bool(const Path&)> file_exists = os::exists;

 private:
  struct Entry {
    std::string fault;  // The rule and the bodies' names, which survive a re-export.
    Severity severity = Severity::error;
    std::optional<double> measure;
    double placements = 1;
    bool is_hidden = false;
  };

  // How a file that the baseline does not list can match one that it does list. The closest match is first.
  enum class Kinship { same_place, same_name, same_faults };

  size_t take_known(std::vector<FindingReport>& findings, const std::string& path) const;
  void take_known(FileResult& file, const std::string& path) const;
  void note_lost_collision(FileResult& file) const;
  bool is_kin(const FileResult& file, const std::string& path, Kinship kinship) const;
  bool inherit(FileResult& file, Kinship kinship, Heirs& heirs) const;

  Path path_;
  Path folder_;
  bool lists_hidden_ = false;
  std::set<std::string> with_collision_;
  std::map<std::string, std::vector<Entry>> by_path_;
  std::map<std::string, std::set<std::string>> paths_by_fault_;
};

// Shards pick heirs independently. If several files took the same entries, this lets only one keep them.
void settle_heirs(std::vector<FileResult>& files);

}  // namespace hullcheck
