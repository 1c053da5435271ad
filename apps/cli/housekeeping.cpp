// The commands that read no asset.
#include "apps/cli/options.h"
#include "audit/batch/cache.h"
#include "base/errors.h"
#include "base/os.h"
#include "reports/reports.h"

namespace hullcheck {
namespace {

Path only_path(const Options& options) { return options.paths.empty() ? "." : options.paths.front(); }

}  // namespace

int explain_rules(const Options& options) {
  const Rule* rule = options.name.empty() ? nullptr : &rule_named(options.name);
  emit(options.format == "json"       ? rules_as_json(rule)
       : options.format == "markdown" ? rules_as_markdown()
                                      : rules_as_text(rule, palette_for(options)),
       options);
  return exit_clean;
}

int undo_last_write(const Options& options) {
  const UndoOutcome outcome = undo(only_path(options), options.checkout_command);
  for (const Path& path : outcome.restored) fmt::print("Restored {}\n", printable(text_of(path)));
  for (const std::string& refusal : outcome.refusals) fmt::print("Not restored: {}\n", printable(refusal));
  return outcome.refusals.empty() ? exit_clean : exit_unreadable;
}

int write_starter_config(const Options& options) {
  const Path file = (only_path(options) / config_name).lexically_normal();
  if (os::exists(file)) reject("{} already exists", file);
  os::write_file(file, starter_config());
  fmt::print("Wrote {}\n", printable(text_of(file)));
  return exit_clean;
}

int show_config(const Options& options) {
  const Path path = os::is_folder(only_path(options)) ? only_path(options) / "" : only_path(options);
  Configuration configuration(config_choice(options));
  std::map<std::string, Assignment> given;
  for (const Assignment& assignment : configuration.assignments_for(path)) given[assignment.key] = assignment;
  const Applied applied = configuration.for_path(path);
  Json json{{"schema", report_schema}, {"excluded", applied.excluded}, {"waivers", Json::array()}};
  std::string text = applied.excluded ? "# This path is excluded.\n" : "";
  for (const Key& key : all_keys()) {
    const Assignment value =
        given.contains(key.name) ? given[key.name] : Assignment{key.name, key.fallback, "default"};
    json["settings"][key.name] = {{"value", value.value}, {"origin", value.origin}};
    text += fmt::format("{:52} # {}\n", printable(key.name + " = " + json_text(value.value)),
                        printable(value.origin));
  }
  for (const Waiver& waiver : applied.waivers) {
    json["waivers"].push_back(
        {{"rule", waiver.rule}, {"body", waiver.body}, {"reason", waiver.reason}, {"origin", waiver.origin}});
    text += printable(fmt::format("# Waived: {} on {}, by {}: {}", waiver.rule, waiver.body, waiver.origin,
                                  waiver.reason)) +
            "\n";
  }
  emit(options.format == "json" ? json_text(json, 2) + "\n" : text, options);
  return exit_clean;
}

int clear_cache(const Options& options) {
  fmt::print("Removed {} from {}\n", count_of(Cache(cache_folder(options)).clear(), "cached result"),
             printable(text_of(cache_folder(options))));
  return exit_clean;
}

}  // namespace hullcheck
