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
  bool is_waiting = false;  // A file has changed, and will be audited once it is at rest.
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
    std::vector<Path> sources;  // The other files that its last audit read, or looked for.
    Time changed;
    bool due = true;
    bool is_listed = true;
    bool seemed_damaged = false;
    std::optional<FileResult> result;
    std::vector<FindingReport> findings;  // The findings that were last reported to the user.
  };

  // A file on disk that audits depend on. Each is looked at once, however many scenes place it.
  struct Tracked {
    std::string stamp;
    std::set<Watched*> users;
  };

  void list_files(Time now);
  void track_settings_in(const Path& folder);
  void track_source(const SourceHash& source, Watched& user);
  void mark_changed(Watched& file, Time now) const;
  void notice_changes(Time now);
  std::vector<Watched*> at_rest(Time now);
  void audit(const std::vector<Watched*>& files, Time now, WatchNews& news);
  static void accept(Watched& file, std::optional<FileResult> result, WatchNews& news);

  WatchSetup setup_;
  std::map<std::string, Watched> files_;  // One that has gone stays, since `tracked_` points to it.
  std::map<Path, Tracked, ByText> tracked_;
  std::map<Path, std::string, ByText> settings_;  // The stamps of baselines, and of each place for a config.
  std::vector<std::pair<Path, std::string>> folders_;
  Time listed_at_;
  bool has_looked_ = false;
};

}  // namespace hullcheck
