#include "audit/pipeline/watch.h"

#include "base/errors.h"
#include "base/hash.h"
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

void Watcher::mark_changed(Watched& file, Time now) const {
  file.changed = has_looked_ ? now : now - benefit_of_doubt;
  file.due = true;
  file.seemed_damaged = false;
}

// Every folder above counts too, whether or not it has a config yet.
void Watcher::track_settings_in(const Path& folder) {
  for (Path each = folder_holding(folder / config_name); !settings_.contains(each / config_name);
       each = each.parent_path())
    settings_[each / config_name] = os::stamp_of(each / config_name);
}

void Watcher::track_source(const SourceHash& source, Watched& user) {
  const Path path = path_from(source.path);
  const auto [entry, is_new] = tracked_.try_emplace(path);
  entry->second.users.insert(&user);
  if (!is_new) return;
  if (is_asset_path(path)) track_settings_in(path.parent_path());
  // If it was saved during the audit that found it, the lack of a stamp causes another audit.
  if (std::string stamp = os::stamp_of(path); hash_of_file(path) == source.hash)
    entry->second.stamp = std::move(stamp);
}

void Watcher::list_files(Time now) {
  Discovery found = discover(setup_.paths);
  folders_ = std::move(found.folders);
  listed_at_ = now;
  for (const auto& [folder, stamp] : folders_) track_settings_in(folder);
  std::set<const Watched*> listed;
  for (Input& input : found.inputs) {
    const auto [entry, is_new] = files_.try_emplace(text_of(input.path));
    Watched& file = entry->second;
    listed.insert(&file);
    if (!is_new && file.is_listed) continue;
    if (input.named) track_settings_in(input.root);
    tracked_[input.path.lexically_normal()].users.insert(&file);
    file.input = std::move(input);
    file.is_listed = true;
    mark_changed(file, now);
  }
  for (auto& [path, file] : files_) {
    if (!listed.contains(&file) && std::exchange(file.is_listed, false)) mark_changed(file, now);
  }
}

void Watcher::notice_changes(Time now) {
  // Listing a large project is slow, so it waits for a folder's stamp to change. A share may not change it.
  constexpr size_t many_files = 2000;
  constexpr auto longest_unlisted = 30s;
  const auto has_changed = [](const auto& folder) { return os::stamp_of(folder.first) != folder.second; };
  if (files_.size() < many_files || now - listed_at_ > longest_unlisted ||
      std::ranges::any_of(folders_, has_changed))
    list_files(now);

  const auto refresh = [](const Path& path, std::string& stamp) {
    const std::string old = std::exchange(stamp, os::stamp_of(path));
    return old != stamp;
  };
  for (auto& [path, tracked] : tracked_) {
    if (!refresh(path, tracked.stamp)) continue;
    for (Watched* user : tracked.users) mark_changed(*user, now);
  }
  for (const Path& chosen : {setup_.config.file, setup_.baseline}) settings_.try_emplace(chosen);
  bool have_settings_changed = false;
  for (auto& [path, stamp] : settings_) have_settings_changed |= refresh(path, stamp);
  for (auto& [path, file] : files_) {
    if (have_settings_changed && file.is_listed) mark_changed(file, now);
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
      const Applied applied = file->is_listed ? configuration.for_path(file->input.path) : Applied{};
      if (file->is_listed && !applied.excluded) {
        inputs.push_back(file->input);
        const Path& baseline = applied.settings->baseline;
        if (!settings_.contains(baseline)) settings_[baseline] = os::stamp_of(baseline);
      } else {
        accept(*file, std::nullopt, news);
      }
    } catch (const UsageError& error) {
      news.problems.insert(error.what());
    }
  }
  for (FileResult& result : setup_.audit(inputs, configuration).files) {
    Watched& file = files_.at(result.path);
    file.sources.clear();
    for (const SourceHash& source : result.sources) {
      if (const Path path = path_from(source.path); path != file.input.path.lexically_normal())
        file.sources.push_back(path);
      track_source(source, file);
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
  news.is_waiting = std::ranges::any_of(files_, [](const auto& entry) { return entry.second.due; });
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
