// Following files as they are saved. It polls, because change notices miss network shares, where art lives.
#pragma once

#include <chrono>

#include "audit/config/configuration.h"
#include "audit/results/summary.h"

namespace hullcheck {

struct WatchNews {
  bool audited = false;
  bool results_changed = false;
  std::vector<FindingChange> changes;
  std::set<std::string> problems;  // The files of a broken config or baseline keep their results.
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

  // Audits the files that have changed and since come to rest. At the first look, that is all of them.
  WatchNews look(Time now);

  std::vector<FileResult> results() const;

 private:
  struct Watched {
    Input input;
    std::vector<Path> sources;  // The files that its last audit read, or missed.
    Path baseline;              // The one that its config names, if any.
    std::string stamps;         // Of those, and of its settings.
    Time changed;
    bool due = true;
    bool is_listed = true;
    bool seemed_damaged = false;
    std::optional<FileResult> result;
    std::vector<FindingReport> findings;  // As last told to the user.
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
