#include "audit/pipeline/watch.h"

#include "base/errors.h"
#include "base/os.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

using namespace std::chrono_literals;

constexpr auto settling_time = 300ms;  // Longer than the pauses within one save.
// A missing or truncated file may be in the middle of a save from another machine, so wait this long before
// reporting it.
constexpr auto benefit_of_doubt = 2s;
constexpr auto longest_open = 30s;  // Some editors never close what they have saved.

// The stamps of every path at which a config could apply to the folder, so that a new config is noticed too.
const std::string& config_stamps(const Path& folder, std::map<Path, std::string>& known) {
  const auto [entry, is_new] = known.try_emplace(folder);
  if (!is_new) return entry->second;
  entry->second = os::stamp_of(folder / config_name);
  if (folder.has_relative_path()) entry->second += config_stamps(folder.parent_path(), known);
  return entry->second;
}

// Ignores measurements, so that a re-export which only changes them is not reported.
bool is_same_fault(const FindingReport& a, const FindingReport& b) {
  return std::tie(a.rule, a.severity, a.body, a.other_body) ==
         std::tie(b.rule, b.severity, b.body, b.other_body);
}

// Removes one matching finding for each of `others`. Findings with the same colliders are matched first.
std::vector<FindingReport> without(std::vector<FindingReport> findings, std::vector<FindingReport> others) {
  for (const bool same_colliders : {true, false}) {
    std::erase_if(findings, [&](const FindingReport& finding) {
      const auto match = std::ranges::find_if(others, [&](const FindingReport& other) {
        return is_same_fault(finding, other) && (!same_colliders || finding.colliders == other.colliders);
      });
      if (match == others.end()) return false;
      others.erase(match);
      return true;
    });
  }
  return findings;
}

}  // namespace

void Watcher::notice_changes(Time now) {
  for (auto& [path, file] : files_) file.is_listed = false;
  for (Input& input : discover(setup_.paths).inputs) {
    Watched& file = files_[text_of(input.path)];
    file.input = std::move(input);
    file.is_listed = true;
  }
  const Path here = os::current_folder();
  const std::string common = os::stamp_of(setup_.config.file) + os::stamp_of(setup_.baseline);
  std::map<Path, std::string> by_folder;
  const auto with_its_settings = [&](const Path& asset) {
    return os::stamp_of(asset) + config_stamps((here / asset).lexically_normal().parent_path(), by_folder);
  };
  for (auto& [path, file] : files_) {
    std::string stamps = common + with_its_settings(file.input.path);
    if (!file.baseline.empty()) stamps += os::stamp_of(file.baseline);
    for (const Path& source : file.sources)
      stamps += is_asset_path(source) ? with_its_settings(source) : os::stamp_of(source);
    if (stamps == file.stamps) continue;
    file.stamps = std::move(stamps);
    file.changed = has_looked_ ? now : now - benefit_of_doubt;
    file.due = true;
    file.seemed_damaged = false;
  }
  has_looked_ = true;
}

std::vector<Watcher::Watched*> Watcher::at_rest(Time now) {
  std::vector<Watched*> resting;
  for (auto& [path, file] : files_) {
    const bool is_doubtful = file.seemed_damaged || !file.is_listed;
    if (file.due && now - file.changed >= (is_doubtful ? benefit_of_doubt : settling_time))
      resting.push_back(&file);
  }
  std::set<Path> paths;
  for (const Watched* file : resting) {
    paths.insert(file->input.path);
    paths.insert(file->sources.begin(), file->sources.end());
  }
  const std::set<Path> open = os::those_open_for_writing(std::move(paths));
  const auto is_open = [&](const Path& path) { return open.contains(path); };
  std::erase_if(resting, [&](const Watched* file) {
    return now - file->changed < longest_open &&
           (is_open(file->input.path) || std::ranges::any_of(file->sources, is_open));
  });
  return resting;
}

void Watcher::accept(Watched& file, std::optional<FileResult> result, WatchNews& news) {
  std::vector<FindingReport> findings = result ? findings_or_cause(*result) : std::vector<FindingReport>();
  // An unreadable file keeps its earlier findings: nothing shows that they have cleared.
  if (result && result->status == Status::unreadable)
    std::ranges::copy(without(file.findings, findings), std::back_inserter(findings));
  const std::string path = text_of(file.input.path);
  for (FindingReport& finding : without(file.findings, findings))
    news.changes.push_back({path, false, std::move(finding)});
  for (FindingReport& finding : without(findings, file.findings))
    news.changes.push_back({path, true, std::move(finding)});
  file.findings = std::move(findings);
  file.result = std::move(result);
  news.results_changed = true;
}

void Watcher::audit(const std::vector<Watched*>& files, Time now, WatchNews& news) {
  news.audited = true;
  for (Watched* file : files) file->due = false;
  for (const Path& path : setup_.paths) {
    if (!os::exists(path))
      news.problems.insert(fmt::format("{} has gone; waiting for it to come back", path));
  }
  Configuration configuration(setup_.config);
  std::vector<Input> inputs;
  for (Watched* file : files) {
    try {
      if (file->is_listed && !configuration.for_path(file->input.path).excluded) {
        inputs.push_back(file->input);
        file->baseline = configuration.for_path(file->input.path).settings->baseline;
      } else {
        accept(*file, std::nullopt, news);
      }
    } catch (const UsageError& error) {
      news.problems.insert(error.what());
    }
  }
  for (FileResult& result : setup_.audit(inputs, configuration).files) {
    Watched& file = files_.at(result.path);
    // A newly found side file changes the stamps and causes another audit, so a save during this one is not
    // missed.
    file.sources.clear();
    for (const SourceHash& source : result.sources) {
      if (const Path path = path_from(source.path); path != file.input.path.lexically_normal())
        file.sources.push_back(path);
    }
    file.due = file.seemed_damaged =
        result.status == Status::unreadable && now - file.changed < benefit_of_doubt;
    if (!file.due) accept(file, std::move(result), news);
  }
}

WatchNews Watcher::look(Time now) {
  notice_changes(now);
  WatchNews news;
  try {
    if (const std::vector<Watched*> files = at_rest(now); !files.empty()) audit(files, now, news);
  } catch (const UsageError& error) {
    news.problems.insert(error.what());
  }
  std::erase_if(files_, [](const auto& entry) { return !entry.second.is_listed && !entry.second.due; });
  return news;
}

std::vector<FileResult> Watcher::results() const {
  std::vector<FileResult> all;
  for (const auto& [path, file] : files_) {
    if (file.result) all.push_back(*file.result);
  }
  return all;
}

}  // namespace hullcheck
