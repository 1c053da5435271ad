// The commands that run where assets are saved, committed and imported.
#include <thread>

#include "apps/cli/options.h"
#include "apps/hook/hook.h"
#include "apps/hook/staged.h"
#include "audit/pipeline/import_step.h"
#include "audit/pipeline/watch.h"
#include "base/stored_json.h"
#include "reports/reports.h"
#include "reports/review/page.h"

namespace hullcheck {
namespace {

// The hook and `import` fail on warnings if there is no config. Otherwise they would pass common faults, such
// as a full-bounds box, until someone wrote one.
Configuration gate_configuration(const Options& options) {
  return Configuration(config_choice(options, {{"fail_on", "warning", "default"}}));
}

// Makes the path relative to the top of the working copy, which is where Git runs hooks.
Path from_top(const Path& path, const Repository& repository) {
  if (path.empty()) return path;
  const Path absolute = absolute_normal(path);
  return (real_path(absolute.parent_path()) / absolute.filename()).lexically_relative(repository.top);
}

void tell(const WatchNews& news, const Watcher& watcher, const Options& options) {
  for (const std::string& problem : news.problems) fmt::print(stderr, "hullcheck: {}\n", printable(problem));
  // Write the page first, so that it is up to date for anyone who opens it on seeing a new line.
  if (news.results_changed && !options.review.empty()) {
    const Run run{Task::fix, watcher.results()};
    os::write_file(options.review, review_page(run, plan_json(run, flag_settings(options))));
  }
  emit(options.format == "json" ? changes_json(news.changes)
                                : changes_text(news.changes, palette_for(options)),
       options);
}

}  // namespace

int watch(const Options& options) {
  using Clock = std::chrono::steady_clock;
  check_outputs(options);
  for (const Path& path : options.paths) check_exists(path);
  const bool reviews = !options.review.empty();
  const Job model{.task = reviews ? Task::fix : Task::audit, .draw = reviews};
  const auto heirs = std::make_shared<Heirs>();
  Watcher watcher({options.paths, config_choice(options), options.baseline,
                   [&](const std::vector<Input>& inputs, Configuration& configuration) {
                     Batch batch = batch_for(model, inputs, configuration, options);
                     load_baselines(batch, baseline_choice(options));
                     batch.heirs = heirs;
                     return run_batch(model.task, std::move(batch));
                   }});
  WatchNews first = watcher.look(Clock::now());
  if (!first.problems.empty()) reject("{}", *first.problems.begin());
  first.results_changed = true;
  tell(first, watcher, options);
  fmt::print(stderr, "Watching {}. Ctrl-C stops.\n", count_of(watcher.results().size(), "file"));

  constexpr Clock::duration shortest_pause = std::chrono::milliseconds(150);
  constexpr int idle_to_busy = 8;  // A huge folder is polled less often, to keep the processor free.
  for (Clock::duration pause = shortest_pause;;) {
    std::this_thread::sleep_for(pause);
    const Clock::time_point start = Clock::now();
    const WatchNews news = watcher.look(start);
    const bool is_idle = !news.audited && !news.is_waiting;
    pause = is_idle ? std::max(shortest_pause, idle_to_busy * (Clock::now() - start)) : shortest_pause;
    try {
      tell(news, watcher, options);
    } catch (const std::system_error& error) {
      fmt::print(stderr, "hullcheck: {}\n", printable(error.what()));
    }
  }
}

int import_file(const Options& options) {
  check_outputs(options);
  Configuration configuration = gate_configuration(options);
  const ImportStep step{options.source,           options.out,
                        options.depfile,          options.checkout_command,
                        baseline_choice(options), worker_count(options)};
  const Run run = run_import_step(step, configuration);
  if (run.files.empty())
    fmt::print(stderr, "hullcheck: {} holds no assets\n", printable(text_of(options.source)));
  // Like other build steps, print nothing if every file was simply copied.
  const auto is_plain_copy = [](const FileResult& file) {
    return file.repair.written && file.repair.fixes.empty() && file.repair.instruction.empty() &&
           std::ranges::none_of(file.findings, is_fault);
  };
  const bool is_silent = options.format == "text" && options.output.empty() && exit_code(run) == exit_clean &&
                         std::ranges::all_of(run.files, is_plain_copy);
  return is_silent ? exit_clean : report(run, options);
}

int add_hook(const Options& options) {
  const Repository repository = current_repository();
  // Load the config and the baseline, so that a mistake is reported now and not at the next commit.
  gate_configuration(options);
  if (!options.baseline.empty()) Baseline(read_stored(options.baseline), options.baseline);

  std::vector<std::string> flags;
  if (!options.config.empty()) flags.push_back("--config=" + text_of(from_top(options.config, repository)));
  if (!options.baseline.empty())
    flags.push_back("--baseline=" + text_of(from_top(options.baseline, repository)));
  if (options.no_baseline) flags.emplace_back("--no-baseline");
  if (options.isolated) flags.emplace_back("--isolated");
  for (const Assignment& flag : options.flags)
    flags.push_back(fmt::format("--set={}={}", flag.key, json_text(flag.value)));
  fmt::print("{}\n", printable(install_hook(repository, os::own_program(), flags)));
  return exit_clean;
}

int remove_hook(const Options& /*options*/) {
  fmt::print("{}\n", printable(uninstall_hook(current_repository())));
  return exit_clean;
}

int run_hook(const Options& options) {
  check_outputs(options);
  const Repository repository = current_repository();
  Options staged = options;
  staged.no_cache = true;  // The cache is keyed by path, and these temporary paths are never used again.
  staged.config = from_top(options.config, repository);
  staged.baseline = from_top(options.baseline, repository);
  std::set<Path> files;
  for (const Path& path : options.paths) files.insert(from_top(path, repository));

  const Run run = [&] {
    StagedTree tree(repository);
    tree.fetch_settings({staged.config, staged.baseline});
    files.merge(tree.changed());
    const auto heirs = std::make_shared<Heirs>();
    return tree.audit(files, [&](const std::vector<Input>& inputs) {
      Configuration configuration = gate_configuration(staged);
      Batch batch = batch_for({}, inputs, configuration, staged);
      std::set<Path> baselines;
      for (const BatchItem& item : batch.items) baselines.insert(item.applied.settings->baseline);
      tree.fetch_settings(baselines);
      load_baselines(batch, baseline_choice(staged));
      for (const BatchItem& item : batch.items) {
        if (item.baseline) item.baseline->file_exists = [&](const Path& path) { return tree.holds(path); };
      }
      batch.heirs = heirs;
      return run_batch(Task::audit, std::move(batch));
    });
  }();
  if (run.files.empty() && options.format == "text") return exit_clean;
  const int code = report(run, options);
  if (code != exit_clean)
    fmt::print(
        stderr,
        "hullcheck: this report is on the staged files. Fix them (try `hullcheck fix --write FILE`), then "
        "`git add` them again with their side files. To skip the check, commit with --no-verify.\n");
  return code;
}

}  // namespace hullcheck
