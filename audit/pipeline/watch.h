// Watches files as they are saved. It polls, because change notifications are unreliable on network shares,
// where art is often kept.
#pragma once

#include <chrono>

#include "audit/config/configuration.h"
#include "audit/results/summary.h"

namespace hullcheck {

struct WatchNews {
  bool audited = false;
  bool results_changed = false;
  std::vector<FindingChange> changes;
  std::set<std::string> problems;  // If a config or a baseline is broken, its files keep their last results.
};

struct WatchSetup {
  std::vector<Path> paths;
  ConfigChoice config;
  Path baseline;
  std::function<Run(const std::vector<Input>&, Configuration&)> audit;
};

class Watcher {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit Watcher(WatchSetup setup) : setup_(std::move(setup)) {}

  // Audits the files that have changed and are no longer being saved. The first call audits every file.
  WatchNews look(Time now);

  std::vector<FileResult> results() const;

 private:
  struct Watched {
    Input input;
    std::vector<Path> sources;  // The files that its last audit read or looked for.
    Path baseline;              // The baseline that its config names, if any.
    std::string stamps;         // The stamps of the file, its sources, its baseline and its configs.
    Time changed;
    bool due = true;
    bool is_listed = true;
    bool seemed_damaged = false;
    std::optional<FileResult> result;
    std::vector<FindingReport> findings;  // The findings that were last reported to the user.
  };

  void notice_changes(Time now);
  std::vector<Watched*> at_rest(Time now);
  void audit(const std::vector<Watched*>& files, Time now, WatchNews& news);
  static void accept(Watched& file, std::optional<FileResult> result, WatchNews& news);

  WatchSetup setup_;
  std::map<std::string, Watched> files_;
  bool has_looked_ = false;
};

}  // namespace hullcheck
