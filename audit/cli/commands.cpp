#include "audit/cli/options.h"
#include "audit/fix/commit.h"
#include "audit/fix/plan.h"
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

int undo_last_write(const Options& options) {
  const UndoOutcome outcome =
      undo(options.paths.empty() ? "." : options.paths.front(), options.checkout_command);
  for (const std::string& path : outcome.restored) fmt::print("Restored {}\n", printable(path));
  for (const std::string& refusal : outcome.refusals) fmt::print("Not restored: {}\n", printable(refusal));
  return outcome.refusals.empty() ? exit_clean : exit_unreadable;
}

Task task_of(const Options& options) {
  const std::map<std::string, Task> tasks{{"audit", Task::audit},
                                          {"inspect", Task::inspect},
                                          {"sim", Task::sim},
                                          {"fix", Task::fix},
                                          {"apply", Task::apply}};
  return tasks.at(options.command);
}

}  // namespace

int run_command(const Options& options) {
  if (options.command == "rules") return explain_rules(options);
  if (options.command == "undo") return undo_last_write(options);
  Settings settings{.import = {.one_hull_per_ucx = options.one_hull_per_ucx},
                    .fix = {.max_pieces = options.max_pieces},
                    .accept_all = options.all};
  settings.sim.scenarios = {options.scenarios.begin(), options.scenarios.end()};
  choose_rules(settings.rules, options.select, options.ignore);
  Run run{.task = task_of(options), .fail_on = severity_named(options.fail_on)};
  std::vector<Job> jobs;
  if (run.task == Task::apply) {
    for (PlannedFile& file : read_plan(options.plan).files)
      jobs.push_back({run.task, file.input, settings, file.accepted});
  } else {
    const Discovery found = discover(options.paths);
    for (const std::string& path : found.empty_paths)
      fmt::print(stderr, "hullcheck: {} holds no assets\n", printable(path));
    for (const Input& input : found.inputs)
      jobs.push_back({run.task, input, settings, {}, true, options.timeline});
  }
  Committer committer({options.write || (run.task == Task::apply && options.out.empty()), options.out,
                       options.checkout_command});
  for (Job& job : jobs) {
    FileResult result = examine(job);
    job.may_grow_side_files = !committer.has_written_any_of(result);
    if (!job.may_grow_side_files) result = examine(job);
    committer.commit(result);
    run.files.push_back(std::move(result));
  }
  if (run.task == Task::fix && !options.plan.empty())
    os::write_file(options.plan, json_text(plan_json(run, {}), 1));
  fmt::print("{}", options.format == "json" ? json_report(run) : text_report(run, palette_for(options)));
  return exit_code(run);
}

}  // namespace hullcheck
