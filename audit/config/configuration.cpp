#include "audit/config/configuration.h"

#include "audit/stored_json.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

bool any_matches(const std::vector<std::string>& patterns, const std::string& path) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& pattern) { return path_matches(pattern, path); });
}

}  // namespace

bool path_matches(std::string_view pattern, const std::string& relative_path) {
  std::string whole(without_trailing(pattern, "/"));
  whole = whole.starts_with("./")                ? whole.substr(2)
          : whole.starts_with('/')               ? whole.substr(1)
          : whole.find('/') == std::string::npos ? "**/" + whole
                                                 : whole;
  return matches_pattern(whole, relative_path) || matches_pattern(whole + "/**", relative_path);
}

Configuration::Configuration(ConfigChoice choice) : choice_(std::move(choice)) {
  for (const Assignment& flag : choice_.flags) check(flag);
  if (!choice_.file.empty())
    chosen_ = std::make_shared<ConfigFile>(parse_config(read_stored(choice_.file), choice_.file));
}

const ConfigFile* Configuration::nearest(const Path& folder) {
  if (chosen_ || choice_.isolated) return chosen_.get();
  const Path absolute = (current_folder_ / folder / "").lexically_normal().parent_path();
  const auto [entry, is_new] = by_folder_.try_emplace(absolute.string());
  if (!is_new) return entry->second.get();
  std::error_code error;
  if (const Path file = absolute / config_name; exists(file, error)) {
    const Path shown = file.lexically_proximate(current_folder_);
    entry->second = std::make_shared<ConfigFile>(parse_config(read_stored(shown), shown));
  } else if (absolute.has_relative_path()) {
    nearest(absolute.parent_path());
    entry->second = by_folder_[absolute.parent_path().string()];
  }
  return entry->second.get();
}

Path Configuration::place_of(const Path& path) const {
  return (current_folder_ / (choice_.as.empty() ? path : choice_.as)).lexically_normal();
}

const ConfigFile* Configuration::governing(const Path& absolute) {
  const auto known = by_folder_.find(absolute.parent_path().string());
  return known != by_folder_.end() ? known->second.get() : nearest(absolute.parent_path());
}

Assignments Configuration::assignments_for(const Path& path) {
  const Path absolute = place_of(path);
  const ConfigFile* config = governing(absolute);
  Assignments all = config != nullptr ? config->assignments : choice_.without_config;
  if (config != nullptr && !config->overrides.empty()) {
    const std::string relative = absolute.lexically_relative(config->folder).generic_string();
    for (const Override& each : config->overrides) {
      if (any_matches(each.paths, relative))
        all.insert(all.end(), each.assignments.begin(), each.assignments.end());
    }
  }
  all.insert(all.end(), choice_.flags.begin(), choice_.flags.end());
  return with_engine_defaults(all);
}

Applied Configuration::for_path(const Path& path) {
  const Assignments assignments = assignments_for(path);
  std::string origins;
  for (const Assignment& assignment : assignments) origins += assignment.origin + assignment.key;
  std::shared_ptr<const Settings>& settings = by_origins_[origins];
  if (!settings) settings = std::make_shared<Settings>(settings_from(assignments));

  Applied applied{settings};
  const Path absolute = place_of(path);
  if (const ConfigFile* config = governing(absolute)) {
    const std::string relative = absolute.lexically_relative(config->folder).generic_string();
    applied.excluded = any_matches(config->excludes, relative);
    std::ranges::copy_if(config->waivers, std::back_inserter(applied.waivers),
                         [&](const Waiver& waiver) { return path_matches(waiver.path, relative); });
  }
  return applied;
}

}  // namespace hullcheck
