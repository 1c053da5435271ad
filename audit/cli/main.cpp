// The commands and their flags. What they do is behind options.h.
#include <CLI/CLI.hpp>

#include "audit/cli/options.h"
#include "audit/usage_error.h"
#include "audit/version.h"

namespace hullcheck {
namespace {

using Names = std::vector<std::string>;

// Adds groups of flags to one command.
struct Command {
  CLI::App& app;
  Options& options;

  // A flag that stands for a config key, and wins over it.
  void key_option(const std::string& flag, const std::string& key, const std::string& type) const {
    const auto set = [&flags = options.flags, flag, key](const std::string& text) {
      flags.push_back({key, parse_value(text), flag});
    };
    app.add_option_function<std::string>(flag, set, std::ranges::find(all_keys(), key, &Key::name)->meaning)
        ->type_name(type);
  }

  void key_list(const std::string& flag, const std::string& key, const std::string& help) const {
    const auto set = [&flags = options.flags, flag, key](const Names& names) {
      flags.push_back({key, names, flag});
    };
    app.add_option_function<Names>(flag, set, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("NAME,...");
  }

  void key_flag(const std::string& flag, const std::string& key, bool value, const std::string& help) const {
    app.add_flag_callback(
        flag,
        [&flags = options.flags, flag, key, value] {
          flags.push_back({key, value, flag});
        },
        help);
  }

  const Command& settings() const {
    app.add_option("--config", options.config, "Use this file instead of the nearest hullcheck.toml")
        ->type_name("FILE");
    app.add_flag("--isolated", options.isolated, "Use no hullcheck.toml")->excludes("--config");
    const auto set = [&flags = options.flags](const Names& pairs) {
      for (const std::string& pair : pairs) {
        const size_t equals = pair.find('=');
        if (equals == std::string::npos) reject("--set {}: expected KEY=VALUE", pair);
        flags.push_back({pair.substr(0, equals), parse_value(pair.substr(equals + 1)), "--set"});
      }
    };
    app.add_option_function<Names>("--set", set, "Give any config key a value")
        ->allow_extra_args(false)
        ->type_name("KEY=VALUE");
    key_option("--engine", "engine", "ENGINE");
    const auto set_root = [&flags = options.flags](const std::string& path) {
      flags.push_back({"source_root", path, "--source-root"});
    };
    app.add_option_function<std::string>("--source-root", set_root,
                                         "A folder to search for the source files of Unreal packages")
        ->check(CLI::ExistingDirectory.description(""))
        ->type_name("DIR");
    key_option("--role", "role", "ROLE");
    key_flag("--one-hull-per-ucx", "one_hull_per_ucx", true,
             "Fuse each UCX_ node's islands, as Unreal's default import does");
    return *this;
  }

  const Command& workers() const {
    app.add_option("-j,--jobs", options.jobs, "Worker processes (default: one for each core)")
        ->check(CLI::Range(1, 1024).description(""));
    app.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache");
    return cache();
  }

  const Command& cache() const {
    app.add_option("--cache-dir", options.cache_dir, "Where the cache is")
        ->envname("HULLCHECK_CACHE_DIR")
        ->type_name("DIR");
    return *this;
  }

  const Command& inputs() const {
    app.add_option("paths", options.paths, "Files, or folders to search; - reads a list from standard input")
        ->required()
        ->type_name("PATH");
    app.add_option("--shard", options.shard, "Do the Ith of N parts; join their JSON reports with `merge`")
        ->type_name("I/N");
    return settings().workers();
  }

  const Command& rules() const {
    key_list("--select", "select", "Use only these rules");
    key_list("--ignore", "ignore", "Leave out these rules");
    key_option("--fail-on", "fail_on", "SEVERITY");
    return *this;
  }

  const Command& physics() const {
    key_option("--rate", "sim.rate", "HZ");
    key_option("--speed", "sim.speed", "M/S");
    key_option("--wall", "sim.wall", "METRES");
    return *this;
  }

  const Command& fixing() const {
    key_flag("--all", "fix.all", true, "Also accept the fixes that would wait for review");
    key_flag("--no-sim", "fix.simulate", false, "Do not simulate before and after each fix");
    key_option("--max-pieces", "fix.max_pieces", "N");
    return rules().physics();
  }

  const Command& checkout() const {
    app.add_option("--checkout-command", options.checkout_command,
                   "Run on each read-only file to make it writable, such as \"p4 edit\"")
        ->type_name("COMMAND");
    return *this;
  }

  const Command& formats(const Names& names) const {
    app.add_option("--format", options.format, "How to print the results")->check(CLI::IsMember(names));
    app.add_option("-o,--output", options.output, "Write the results to this file")->type_name("FILE");
    app.add_option("--color", options.color, "When to colour text; NO_COLOR is respected")
        ->check(CLI::IsMember({"auto", "always", "never"}));
    return *this;
  }

  const Command& reports(Names more = {}) const {
    app.add_flag("--statistics", options.statistics,
                 "Show counts by rule and folder instead of each finding");
    more.insert(more.begin(), {"text", "json", "sarif", "junit", "github", "csv"});
    return formats(more);
  }

  const Command& text(const std::string& flag, std::string& value, const std::string& type,
                      const std::string& help) const {
    app.add_option(flag, value, help)->type_name(type);
    return *this;
  }

  const Command& folder(const std::string& help) const {
    app.add_option("path", options.paths, help)->expected(0, 1)->type_name("PATH");
    return *this;
  }
};

struct Program {
  CLI::App app{
      "Finds faulty collision in game assets, repairs it, and proves the repair in a physics engine.",
      "hullcheck"};
  Options options;
  std::map<const CLI::App*, std::function<int(const Options&)>> actions;

  Command add(const std::string& name, const std::string& help, std::function<int(const Options&)> action) {
    CLI::App& command = *app.add_subcommand(name, help);
    actions[&command] = std::move(action);
    return {command, options};
  }

  Command add(const std::string& name, const std::string& help, Task task) {
    return add(name, help, [task](const Options& given) { return run_task(task, given); });
  }

  void add_checking_commands() {
    const Command audit = add("audit", "Report faulty collision in files and folders", Task::audit);
    audit.inputs().rules().reports({"html"}).text("--baseline", options.baseline, "FILE",
                                                  "Report only findings that are new or worse than these");
    audit.app.add_option("--write-baseline", options.write_baseline, "Save the findings as a baseline")
        ->type_name("FILE")
        ->excludes("--shard");

    add("inspect", "Show what was read: meshes, their colliders, sizes and units", Task::inspect)
        .inputs()
        .formats({"text", "json"});

    const Command sim = add("sim", "Run the physics scenarios on each body", Task::sim);
    sim.inputs().physics().reports().key_list("--scenario", "sim.scenarios", "Run only these scenarios");
    sim.app.add_flag("--timeline", options.timeline,
                     "Show the changes of state in each scenario's worst cell");

    const Command merge = add("merge", "Join the JSON reports of shards", merge_reports);
    merge.app.add_option("reports", options.paths, "One for each shard")->required()->type_name("REPORT");
    merge.reports().text("--write-baseline", options.write_baseline, "FILE",
                         "Save the findings as a baseline");
  }

  void add_fixing_commands() {
    const std::string out_help = "Write the changed files under this folder, with their side files";
    const Command fix =
        add("fix", "Show the repairs as a diff; write them only with --write or --out", Task::fix);
    fix.inputs()
        .text("--out", options.out, "DIR", out_help)
        .text("--plan", options.plan, "FILE", "Save the fixes as a plan for `apply`");
    fix.app.add_flag("--write", options.write, "Change the files in place; `undo` restores them")
        ->excludes("--out");
    fix.text("--review", options.review, "FILE.html",
             "Write a page on which to see each fix in 3D, and accept or reject it");
    fix.checkout().fixing().reports();

    const Command apply =
        add("apply", "Verify a plan's accepted fixes again, and write them in place", Task::apply);
    apply.app.add_option("plan", options.plan, "A plan from `fix --plan` or the review page")
        ->required()
        ->type_name("PLAN");
    apply.text("--out", options.out, "DIR", out_help).checkout().settings().workers().rules().reports();
    apply.key_flag("--no-sim", "fix.simulate", false, "Do not simulate before and after each fix");

    add("undo", "Restore the files of the last in-place write", undo_last_write)
        .folder("The write must have been run from, or under, here (default: .)")
        .checkout();
  }

  void add_housekeeping_commands() {
    add("rules", "List the rules, or explain one", explain_rules)
        .text("name", options.name, "NAME", "The rule to explain")
        .formats({"text", "json", "markdown"});
    add("init", "Write a commented hullcheck.toml", write_starter_config)
        .folder("The folder for it (default: .)");
    add("config", "Show each setting for a path, and where it came from", show_config)
        .folder("A file or folder (default: .)")
        .settings()
        .fixing()
        .formats({"text", "json"});
    add("clean", "Clear the cache", clear_cache).cache();
  }

  int run(int argc, char** argv) {
    app.set_version_flag("--version", fmt::format("hullcheck {}", version()));
    app.footer(
        "Exit codes: 0 clean; 1 findings, or a failed scenario; 2 wrong usage or configuration;\n3 a file "
        "could not be audited or written.");
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
      return fmt::format("hullcheck: {}\nRun with --help for more information.\n", printable(error.what()));
    });
    add_checking_commands();
    add_fixing_commands();
    add_housekeeping_commands();
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? exit_clean : exit_usage;
    }
    if (!app.get_subcommands().empty()) return actions.at(app.get_subcommands().front())(options);
    fmt::print(stderr, "{}", app.help());
    return exit_usage;
  }
};

}  // namespace
}  // namespace hullcheck

int main(int argc, char** argv) {
  try {
    return hullcheck::Program().run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hullcheck: %s\n", hullcheck::printable(error.what()).c_str());
    return hullcheck::exit_usage;
  }
}
