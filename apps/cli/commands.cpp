// The commands and their flags. options.h declares the functions that run them.
#include "apps/cli/commands.h"

#include "apps/cli/flags.h"
#include "apps/cli/reference.h"
#include "base/text.h"
#include "base/version.h"

namespace hullcheck {
namespace {

// The values that an option accepts. CLI11 shows a fixed set as "TEXT:{text,json}". Other options take rule
// names, or the values of a config key.
Names choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (const size_t open = type.find('{'); open != std::string::npos)
    return CLI::detail::split(type.substr(open + 1, type.size() - open - 2), ',');
  const std::string name = replaced(option.get_single_name(), "-", "_");
  Names rules;
  for (const Rule& rule : all_rules()) rules.emplace_back(rule.name);
  if (name == "select" || name == "ignore" || name == "name") return rules;
  const auto key = std::ranges::find_if(
      all_keys(), [&](const Key& each) { return each.name == name || each.name == "fix." + name; });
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

// What to say of a word that is neither a command nor a flag. Empty if the error is of another kind.
std::string unknown_word(const CLI::App& app, const CLI::Error& error) {
  const CLI::App* command = &app;
  while (!command->get_subcommands().empty()) command = command->get_subcommands().front();
  const Names extras = app.remaining(true);
  if (extras.empty() || dynamic_cast<const CLI::ExtrasError*>(&error) == nullptr) return {};
  const bool is_a_flag = extras.front().starts_with("--");
  if (!is_a_flag && command != &app) return {};
  Names known;
  if (is_a_flag) {
    for (const CLI::Option* option : command->get_options()) known.push_back(option->get_name());
  } else {
    for (const CLI::App* each : app.get_subcommands({})) known.push_back(each->get_name());
  }
  return unknown_name(is_a_flag ? "flag" : "command", extras.front().substr(0, extras.front().find('=')),
                      known);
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
    audit.path_option("--write-baseline", options.write_baseline, "FILE", "Save the findings as a baseline")
        ->excludes("--shard");

    add("inspect", "Show what was read: meshes, their colliders, sizes and units", Task::inspect)
        .inputs()
        .formats({"text", "json", "html"})
        .app.add_flag("--geometry", options.geometry, "In JSON, add each collider's points and triangles");

    const Command sim = add("sim", "Run the physics scenarios on each body", Task::sim);
    sim.inputs().completeness().playing().reports({"html"}).key_list("--scenario", "sim.scenarios",
                                                                     "Run only these scenarios");
    sim.app.add_flag("--timeline", options.timeline,
                     "List the events of each scenario's worst trial, step by step");

    const Command why = add("why", "Find the cause of a gameplay complaint, and suggest a remedy", ask_why);
    why.paths("path", "PATH", "A mesh, a scene or a folder")
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
    why.app.add_option("body", options.name, "The body to ask about; * and ? are wildcards")
        ->type_name("BODY");
    why.app
        .add_option("--symptom", options.symptom,
                    "What goes wrong in the game (default: test for every symptom)")
        ->check(one_of(Names(symptom_names.begin(), symptom_names.end())));
    why.settings().workers().playing().top().formats({"text", "json", "html"});

    const Command merge =
        add("merge", "Join the JSON reports of a run that was split with --shard", merge_reports);
    merge.paths("reports", "REPORT", "The JSON report of each shard")->required();
    merge.reports().path("--write-baseline", options.write_baseline, "FILE",
                         "Save the findings as a baseline");
  }

  void add_fixing_commands() {
    constexpr const char* known_faults_help = "Do not fix files whose faults are all listed in this baseline";
    add("fix", "Show the repairs as a diff; write them only with --write or --out", Task::fix)
        .inputs()
        .destinations()
        .fixing()
        .reports()
        .path("--baseline", options.baseline, "FILE", known_faults_help);

    const Command review =
        add("review", "Open the repairs in your browser, and apply or undo them there", serve_review);
    review.paths("paths", "PATH", "Files, or folders to search")->required();
    review.path("--out", options.out, "DIR",
                "Make the Apply button write copies to this folder, and leave the originals unchanged");
    review.path("--baseline", options.baseline, "FILE", known_faults_help);
    review.app.add_option("--port", options.port, "The port to serve the page on, at 127.0.0.1")
        ->type_name("N");
    review.app.add_flag("--no-browser", options.no_browser,
                        "Print the page's address without opening a browser");
    review.checkout().settings().workers().fixing();

    const Command generate =
        add("generate", "Make collision for meshes that have none; write it only with --write or --out",
            run_generate);
    generate.inputs().destinations();
    generate.app.add_flag("--replace", options.replace,
                          "Also replace the collision of meshes that already have some");
    generate.key_option("--stairs", "fix.stairs", "FORM");
    generate.budget().physics().completeness().reports().key_option("--fail-on", "fail_on", "SEVERITY");

    const Command apply =
        add("apply", "Verify a plan's accepted fixes again, and write them in place", Task::apply);
    apply.path_option("plan", options.plan, "PLAN", "A plan from `fix --plan` or the review page")
        ->required();
    apply.out().rewriting().checkout().settings().workers().rules().reports();
    apply.key_flag("--no-sim", "fix.simulate", false, "Do not simulate before and after each fix");

    add("undo", "Restore the files of the last in-place write", undo_last_write)
        .folder("Undo the last write that was run from this folder or one below it (default: .)")
        .checkout();
  }

  void add_pipeline_commands() {
    const Command watcher = add("watch", "Audit each file as it is saved, and print what changed", watch);
    watcher.paths("paths", "PATH", "Folders or files")->required();
    watcher.path("--review", options.review, "FILE.html",
                 "Write a review page of the fixes, and update it after each save");
    watcher.baseline().settings().workers().fixing().styles({"text", "json"});

    const Command step =
        add("import", "Copy assets into a build with their fixes applied; leave out any that stay faulty",
            import_file);
    step.path_option("source", options.source, "SOURCE",
                     "A mesh file, or a folder of them; it is never changed")
        ->required();
    step.path_option("dest", options.out, "DEST", "The file or the folder to write")->required();
    step.path("--depfile", options.depfile, "FILE",
              "Write a list of the files that DEST depends on, for Make or Ninja");
    step.baseline().checkout().settings().jobs().fixing().reports();

    CLI::App* hook =
        app.add_subcommand("hook", "Audit the staged files before each git commit")->require_subcommand(1);
    add("install", "Add the pre-commit hook; an existing hook keeps running too", add_hook, hook)
        .baseline()
        .settings()
        .rules();
    add("uninstall", "Remove the pre-commit hook", remove_hook, hook);
    const Command check = add("run", "Audit the staged content, as the hook does", run_hook, hook);
    check.paths("paths", "FILE", "More files to audit, even if the commit does not change them");
    check.baseline().settings().jobs().rules().reports();
  }

  void add_housekeeping_commands() {
    const Command rules = add("rules", "List the rules, or explain one", explain_rules);
    rules.app.add_option("name", options.name, "The rule to explain")->type_name("NAME");
    rules.formats({"text", "json", "markdown"});
    add("init", "Write a commented hullcheck.toml", write_starter_config)
        .folder("The folder to write it in (default: .)");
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
        ->check(one_of({"bash", "zsh", "fish"}))
        ->type_name("SHELL");
  }

  int print(const std::string& text) const {
    emit(text, options);
    return exit_clean;
  }

  Program() {
    app.allow_windows_style_options(false);  // "/Art" is a path on Windows too, not an option.
    app.set_version_flag("--version", fmt::format("hullcheck {}", version()));
    app.footer(
        "Exit codes: 0 clean; 1 findings, or a failed scenario; 2 wrong usage or configuration;\n3 a file "
        "could not be audited or written.");
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App* whole, const CLI::Error& error) {
      const std::string unknown = unknown_word(*whole, error);
      return fmt::format("hullcheck: {}\nRun with --help for more information.\n",
                         printable(unknown.empty() ? error.what() : unknown));
    });
    add_checking_commands();
    add_fixing_commands();
    add_pipeline_commands();
    add_housekeeping_commands();
  }

  int run(int argc, char** argv) {
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      std::ostringstream message;
      const int code = app.exit(error, std::cout, message);
      os::write_text(stderr, message.str());
      return code == 0 ? exit_clean : exit_usage;
    }
    const CLI::App* command = &app;
    while (!command->get_subcommands().empty()) command = command->get_subcommands().front();
    if (command != &app) return actions.at(command)(options);
    fmt::print(stderr, "{}", app.help());
    return exit_usage;
  }
};

}  // namespace

bool is_command(const std::string& word) {
  return !Program()
              .app.get_subcommands([&](const CLI::App* command) { return command->check_name(word); })
              .empty();
}

int run_as_the_program(const std::function<int()>& work) {
  try {
    os::prepare_process();
    return work();
  } catch (const std::exception& error) {
    os::write_text(stderr, "hullcheck: " + printable(error.what()) + "\n");
    return exit_usage;
  }
}

int run_command_line(int argc, char** argv) {
  return run_as_the_program([&] {
    if (argc == 2 && argv[1] == os::worker_flag) serve_as_worker();
    return Program().run(argc, argv);
  });
}

}  // namespace hullcheck
