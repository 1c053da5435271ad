// The commands and their flags. What they do is behind options.h.
#include "audit/cli/flags.h"
#include "audit/cli/reference.h"
#include "audit/version.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

// CLI11 shows a closed set of values as "TEXT:{text,json}". Other choices are a config key's, or the rules.
Names choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (const size_t open = type.find('{'); open != std::string::npos)
    return CLI::detail::split(type.substr(open + 1, type.size() - open - 2), ',');
  const std::string name = replaced(option.get_single_name(), "-", "_");
  Names rules;
  for (const Rule& rule : all_rules()) rules.emplace_back(rule.name);
  if (name == "select" || name == "ignore" || name == "name") return rules;
  const auto key = std::ranges::find(all_keys(), name, &Key::name);
  return key != all_keys().end() ? key->choices : Names();
}

Manual manual_of(const CLI::App& app, const Names& words = {}) {
  Manual manual{{.words = words, .help = app.get_description()}};
  for (const CLI::Option* option : app.get_options()) {
    const std::string type = option->get_type_name().substr(0, option->get_type_name().find(':'));
    if (option->get_positional()) {
      const std::string argument = type + (option->get_expected_max() > 1 ? "..." : "");
      manual[0].arguments += fmt::format(fmt::runtime(option->get_required() ? " {}" : " [{}]"), argument);
      manual[0].next_words = choices_of(*option);
    } else {
      manual[0].flags.push_back({CLI::detail::split(option->get_name(false, true), ','),
                                 option->get_expected_min() > 0 ? type : "", choices_of(*option),
                                 option->get_description()});
    }
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    Names longer = words;
    manual[0].next_words.push_back(longer.emplace_back(command->get_name()));
    std::ranges::move(manual_of(*command, longer), std::back_inserter(manual));
  }
  return manual;
}

struct Program {
  CLI::App app{
      "Finds faulty collision in game assets, repairs it, and proves the repair in a physics engine.",
      "hullcheck"};
  Options options;
  std::map<const CLI::App*, std::function<int(const Options&)>> actions;

  Command add(const std::string& name, const std::string& help, std::function<int(const Options&)> action,
              CLI::App* parent = nullptr) {
    CLI::App& command = *(parent != nullptr ? parent : &app)->add_subcommand(name, help);
    actions[&command] = std::move(action);
    return {command, options};
  }

  Command add(const std::string& name, const std::string& help, Task task) {
    return add(name, help, [task](const Options& given) { return run_task(task, given); });
  }

  void add_checking_commands() {
    const Command audit = add("audit", "Report faulty collision in files and folders", Task::audit);
    audit.inputs().rules().reports({"html"}).baseline();
    audit.app.add_option("--write-baseline", options.write_baseline, "Save the findings as a baseline")
        ->type_name("FILE")
        ->excludes("--shard");

    add("inspect", "Show what was read: meshes, their colliders, sizes and units", Task::inspect)
        .inputs()
        .formats({"text", "json"})
        .app.add_flag("--geometry", options.geometry, "In JSON, add each collider's points and triangles");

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

  void add_pipeline_commands() {
    const Command watcher = add("watch", "Audit each file as it is saved, and print what changed", watch);
    watcher.app.add_option("paths", options.paths, "Folders or files")->required()->type_name("PATH");
    watcher.text("--review", options.review, "FILE.html", "Keep a review page current, with the fixes");
    watcher.baseline().settings().workers().fixing().styles({"text", "json"});

    const Command step =
        add("import", "Write one asset to its destination with its fixes, or fail and write nothing",
            import_file);
    step.app.add_option("source", options.source, "It is never changed")->required()->type_name("SOURCE");
    step.app.add_option("dest", options.out, "A file, or a folder to put it in")
        ->required()
        ->type_name("DEST");
    step.text("--depfile", options.depfile, "FILE", "List what DEST depends on, for Make or Ninja");
    step.checkout().settings().fixing().reports();

    CLI::App* hook =
        app.add_subcommand("hook", "Audit what is staged before each git commit")->require_subcommand(1);
    add("install", "Add the pre-commit hook, and keep any that is there", add_hook, hook)
        .baseline()
        .settings()
        .rules();
    add("uninstall", "Remove the pre-commit hook", remove_hook, hook);
    const Command check = add("run", "Audit the staged content, as the hook does", run_hook, hook);
    check.app.add_option("paths", options.paths, "Further files, which the commit need not change")
        ->type_name("FILE");
    check.baseline().settings().jobs().rules().reports();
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

    add("manual", "Print the man page", [this](const Options&) {
      return print(man_page(manual_of(app)));
    }).output();
    add("completions", "Print the completions for a shell",
        [this](const Options&) { return print(completions(manual_of(app), options.name)); })
        .output()
        .app.add_option("shell", options.name)
        ->required()
        ->check(CLI::IsMember({"bash", "zsh", "fish"}))
        ->type_name("SHELL");
  }

  int print(const std::string& text) const {
    emit(text, options);
    return exit_clean;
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
    add_pipeline_commands();
    add_housekeeping_commands();
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? exit_clean : exit_usage;
    }
    const CLI::App* command = &app;
    while (!command->get_subcommands().empty()) command = command->get_subcommands().front();
    if (command != &app) return actions.at(command)(options);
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
