// A baseline: the findings that a studio already has, so that only new or worse ones fail.
#pragma once

#include <functional>

#include "audit/results/result.h"
#include "base/disk.h"

namespace hullcheck {

constexpr int baseline_version = 1;

// Paths are relative to the baseline's folder. One finding a line, sorted.
std::string baseline_text(const std::vector<FileResult>& files, const Path& path);

// For each file of the baseline that has gone, the one file that has taken over its entries.
using Heirs = std::map<std::string, std::string>;

class Baseline {
 public:
  // Throws UsageError.
  Baseline(std::string_view text, const Path& path);

  // Takes the known findings out of the results, and counts them there.
  void excuse(const std::vector<FileResult*>& files, Heirs& heirs) const;

  const Path& path() const { return path_; }

  // For a run that sees only part of the tree. Paths are absolute.
  std::function<bool(const Path&)> file_exists = os::exists;

 private:
  struct Entry {
    std::string fault;  // Its rule and bodies, which outlast a re-export.
    Severity severity = Severity::error;
    std::optional<double> measure;
    double placements = 1;
    bool is_hidden = false;
  };

  // How plainly a file that the baseline does not name is one that it names elsewhere.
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

// Each shard chose its heirs alone. Where two chose the same file's entries, all but one lose them.
void settle_heirs(std::vector<FileResult>& files);

}  // namespace hullcheck
