#include "audit/config/configuration.h"

#include "base/disk.h"
#include "base/stored_json.h"
#include "base/text.h"

namespace hullcheck {
namespace {

bool any_matches(const std::vector<std::string>& patterns, const std::string& path) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& pattern) { return path_matches(pattern, path); });
}

std::vector<const Override*> overrides_for(const ConfigFile* config, const Path& absolute) {
  std::vector<const Override*> matching;
  if (config == nullptr || config->overrides.empty()) return matching;
  const std::string relative = text_of(absolute.lexically_relative(config->folder));
  for (const Override& each : config->overrides) {
    if (any_matches(each.paths, relative)) matching.push_back(&each);
  }
  return matching;
}

}  // namespace

const Waiver* Applied::waiver_for(const std::string& rule, const std::string& body) const {
  const auto found =
      std::ranges::find_if(waivers, [&](const Waiver& waiver) { return waiver.covers(rule, body); });
  return found != waivers.end() ? &*found : nullptr;
}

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
  if (choice_.file.empty()) return;
  if (!choice_.file_text) choice_.file_text = read_stored(choice_.file);
  chosen_ = std::make_shared<ConfigFile>(parse_config(*choice_.file_text, choice_.file));
}

const ConfigFile* Configuration::nearest(const Path& folder) {
  if (chosen_ || choice_.isolated) return chosen_.get();
  const Path absolute = (current_folder_ / folder / "").lexically_normal().parent_path();
  const auto [entry, is_new] = by_folder_.try_emplace(text_of(absolute));
  if (!is_new) return entry->second.get();
  if (const Path file = absolute / config_name; os::exists(file)) {
    const Path shown = file.lexically_proximate(current_folder_);
    entry->second = std::make_shared<ConfigFile>(parse_config(read_stored(shown), shown));
  } else if (absolute.has_relative_path()) {
    nearest(absolute.parent_path());
    entry->second = by_folder_[text_of(absolute.parent_path())];
  }
  return entry->second.get();
}

Path Configuration::place_of(const Path& path) const {
  return (current_folder_ / (choice_.as.empty() ? path : choice_.as)).lexically_normal();
}

const ConfigFile* Configuration::governing(const Path& absolute) {
  const auto known = by_folder_.find(text_of(absolute.parent_path()));
  return known != by_folder_.end() ? known->second.get() : nearest(absolute.parent_path());
}

Assignments Configuration::stated_for(const Path& absolute) {
  const ConfigFile* config = governing(absolute);
  Assignments all = config != nullptr ? config->assignments : choice_.without_config;
  for (const Override* each : overrides_for(config, absolute))
    all.insert(all.end(), each->assignments.begin(), each->assignments.end());
  all.insert(all.end(), choice_.flags.begin(), choice_.flags.end());
  return all;
}

Assignments Configuration::assignments_for(const Path& path) {
  const Path absolute = place_of(path);
  Assignments all = stated_for(absolute);
  const auto stated =
      std::find_if(all.rbegin(), all.rend(), [](const Assignment& each) { return each.key == "engine"; });
  if (stated == all.rend() || stated->value == name_of(Engine::any)) {
    if (const auto [engine, origin] = engines_.for_file(absolute); engine != Engine::any)
      all.push_back({"engine", name_of(engine), origin});
  }
  return with_engine_defaults(all);
}

Applied Configuration::for_path(const Path& path) {
  const Path absolute = place_of(path);
  const ConfigFile* config = governing(absolute);
  const std::vector<const Override*> overrides = overrides_for(config, absolute);
  std::shared_ptr<const Settings>& stated = settings_[{config, overrides, Engine::any}];
  if (!stated) stated = std::make_shared<Settings>(settings_from(with_engine_defaults(stated_for(absolute))));

  Applied applied{.settings = stated, .engine_origin = stated->engine_origin};
  if (stated->import.engine == Engine::any) {
    EngineEvidence evidence = engines_.for_file(absolute);
    std::shared_ptr<const Settings>& found = settings_[{config, overrides, evidence.engine}];
    if (!found) found = std::make_shared<Settings>(settings_from(assignments_for(path)));
    applied = {.settings = found, .engine_origin = std::move(evidence.origin)};
  }
  if (config != nullptr) {
    const std::string relative = text_of(absolute.lexically_relative(config->folder));
    applied.excluded = any_matches(config->excludes, relative);
    for (const Waiver& waiver : config->waivers) {
      if (path_matches(waiver.path, relative))
        (waiver.has_expired() ? applied.expired_waivers : applied.waivers).push_back(waiver);
    }
  }
  return applied;
}

}  // namespace hullcheck
