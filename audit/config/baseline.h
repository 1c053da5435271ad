// A baseline: the findings that a studio already has, so that only new or worse ones fail.
#pragma once

#include <functional>

#include "audit/result.h"
#include "importers/source_files.h"

namespace hullcheck {

constexpr int baseline_version = 1;

// Paths are relative to the baseline's folder. One finding a line, sorted.
std::string baseline_text(const std::vector<FileResult>& files, const Path& path);

class Baseline {
 public:
  // Throws UsageError.
  Baseline(std::string_view text, const Path& path);

  // Takes the known findings out of the result, and counts them in it.
  void excuse(FileResult& file) const;

  // For a run that sees only part of the tree. Paths are absolute.
  std::function<bool(const Path&)> file_exists = [](const Path& path) {
    std::error_code error;
    return exists(path, error);
  };

 private:
  struct Entry {
    std::string path;
    std::string rule;
    std::string body;
    std::string other_body;
    Severity severity = Severity::error;
    std::optional<double> measure;
  };

  std::vector<const Entry*> candidates(const FileResult& file, const FindingReport& finding) const;

  Path folder_;
  std::set<std::string> paths_;
  std::multimap<std::string, Entry> by_fault_;  // By rule and bodies, which outlast a re-export.
};

}  // namespace hullcheck
