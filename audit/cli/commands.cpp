#include "audit/cli/options.h"
#include "audit/os.h"
#include "audit/reports/reports.h"
#include "audit/usage_error.h"

namespace hullcheck {
namespace {

Palette palette_for(const Options& options) {
  const char* no_color = std::getenv("NO_COLOR");
  const bool wanted = (no_color == nullptr || *no_color == '\0') && os::is_terminal(stdout);
  return {options.color == "always" || (options.color == "auto" && wanted)};
}

int explain_rules(const Options& options) {
  const Rule* rule = options.rule.empty() ? nullptr : &rule_named(options.rule);
  fmt::print("{}", options.format == "json"       ? rules_as_json(rule)
                   : options.format == "markdown" ? rules_as_markdown()
                                                  : rules_as_text(rule, palette_for(options)));
  return exit_clean;
}

}  // namespace

int run_command(const Options& options) {
  if (options.command == "rules") return explain_rules(options);
  Settings settings{.import = {.one_hull_per_ucx = options.one_hull_per_ucx}};
  choose_rules(settings.rules, options.select, options.ignore);
  Run run{.task = options.command == "audit" ? Task::audit : Task::inspect,
          .fail_on = severity_named(options.fail_on)};
  const Discovery found = discover(options.paths);
  for (const std::string& path : found.empty_paths)
    fmt::print(stderr, "hullcheck: {} holds no assets\n", printable(path));
  for (const Input& input : found.inputs) run.files.push_back(examine(run.task, input, settings));
  fmt::print("{}", options.format == "json" ? json_report(run) : text_report(run, palette_for(options)));
  return exit_code(run);
}

}  // namespace hullcheck
