// The flags. What they do is in commands.cpp.
#include <CLI/CLI.hpp>

#include "audit/cli/options.h"
#include "audit/reports/terminal.h"
#include "audit/summary.h"
#include "audit/version.h"

namespace hullcheck {
namespace {

void add_format(CLI::App& command, Options& options, const std::vector<std::string>& formats) {
  command.add_option("--format", options.format, "How to print the results")->check(CLI::IsMember(formats));
  command.add_option("--color", options.color, "When to colour text; NO_COLOR is respected")
      ->check(CLI::IsMember({"auto", "always", "never"}));
}

void add_list(CLI::App& command, const std::string& flag, std::vector<std::string>& list,
              const std::string& help) {
  command.add_option(flag, list, help)->delimiter(',')->allow_extra_args(false)->type_name("NAME,...");
}

void add_inputs(CLI::App& command, Options& options) {
  command.add_option("paths", options.paths, "Files, or folders to search")->required()->type_name("PATH");
  command.add_flag("--one-hull-per-ucx", options.one_hull_per_ucx,
                   "Fuse each UCX_ node's islands, as Unreal's default import does");
}

void add_rule_choice(CLI::App& command, Options& options) {
  add_list(command, "--select", options.select, "Use only these rules");
  add_list(command, "--ignore", options.ignore, "Leave out these rules");
  command
      .add_option("--fail-on", options.fail_on, "The least severity that gives exit code 1 (default: error)")
      ->check(CLI::IsMember({"error", "warning", "note", "never"}));
}

void add_writing(CLI::App& command, Options& options) {
  command
      .add_option("--out", options.out, "Write the changed files under this folder, with their side files")
      ->type_name("DIR");
  command
      .add_option("--checkout-command", options.checkout_command,
                  "Run on each read-only file to make it writable, such as \"p4 edit\"")
      ->type_name("COMMAND");
}

void add_fix_commands(CLI::App& app, Options& options) {
  CLI::App& fix =
      *app.add_subcommand("fix", "Show the repairs as a diff; write them only with --write or --out");
  add_inputs(fix, options);
  add_writing(fix, options);
  fix.add_flag("--write", options.write, "Change the files in place; `undo` restores them")
      ->excludes("--out");
  fix.add_option("--plan", options.plan, "Save the fixes as a plan for `apply`")->type_name("FILE");
  fix.add_flag("--all", options.all, "Also accept the fixes that would wait for review");
  fix.add_option("--max-pieces", options.max_pieces, "The most pieces that a split may make (default: 8)");
  add_rule_choice(fix, options);
  add_format(fix, options, {"text", "json"});

  CLI::App& apply =
      *app.add_subcommand("apply", "Verify a plan's accepted fixes again, and write them in place");
  apply.add_option("plan", options.plan, "A plan from `fix --plan` or the review page")
      ->required()
      ->type_name("PLAN");
  add_writing(apply, options);
  add_rule_choice(apply, options);
  add_format(apply, options, {"text", "json"});

  CLI::App& undo = *app.add_subcommand(
      "undo", "Restore the files of the last in-place write made from, or under, this folder");
  undo.add_option("folder", options.paths, "Another folder to look for the write under")
      ->expected(0, 1)
      ->type_name("DIR");
  undo.add_option("--checkout-command", options.checkout_command,
                  "Run on each read-only file to make it writable")
      ->type_name("COMMAND");
}

void add_commands(CLI::App& app, Options& options) {
  CLI::App& audit = *app.add_subcommand("audit", "Report faulty collision in files and folders");
  add_inputs(audit, options);
  add_rule_choice(audit, options);
  add_format(audit, options, {"text", "json"});

  CLI::App& inspect =
      *app.add_subcommand("inspect", "Show what was read: meshes, their colliders, sizes and units");
  add_inputs(inspect, options);
  add_format(inspect, options, {"text", "json"});

  CLI::App& sim = *app.add_subcommand("sim", "Run the physics scenarios on each body");
  add_inputs(sim, options);
  add_list(sim, "--scenario", options.scenarios, "Run only these scenarios");
  sim.add_flag("--timeline", options.timeline, "Show the changes of state in each scenario's worst cell");
  add_format(sim, options, {"text", "json"});

  add_fix_commands(app, options);

  CLI::App& rules = *app.add_subcommand("rules", "List the rules, or explain one");
  rules.add_option("name", options.rule, "The rule to explain");
  add_format(rules, options, {"text", "json", "markdown"});
}

int run_program(int argc, char** argv) {
  CLI::App app("Finds faulty collision in game assets.", "hullcheck");
  app.set_version_flag("--version", fmt::format("hullcheck {}", version()));
  app.footer(
      "Exit codes: 0 clean; 1 findings; 2 wrong usage or configuration; 3 a file could not be audited.");
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return fmt::format("hullcheck: {}\nRun with --help for more information.\n", printable(error.what()));
  });
  Options options;
  add_commands(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_clean : exit_usage;
  }
  if (app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", app.help());
    return exit_usage;
  }
  options.command = app.get_subcommands().front()->get_name();
  return run_command(options);
}

}  // namespace
}  // namespace hullcheck

int main(int argc, char** argv) {
  try {
    return hullcheck::run_program(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hullcheck: %s\n", hullcheck::printable(error.what()).c_str());
    return hullcheck::exit_usage;
  }
}
