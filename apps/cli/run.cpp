// The commands that work through a list of assets.
#include <fmt/ranges.h>

#include <sstream>

#include "apps/cli/options.h"
#include "audit/batch/shards.h"
#include "base/os.h"
#include "base/stored_json.h"
#include "base/text.h"
#include "importers/format.h"
#include "reports/reports.h"
#include "reports/review/page.h"

namespace hullcheck {
namespace {

Discovery find_inputs(const Options& options) {
  std::vector<Path> paths;
  for (const Path& path : options.paths) {
    if (path != "-") check_exists(path);
    std::ranges::move(path == "-" ? listed_on_standard_input() : std::vector{path},
                      std::back_inserter(paths));
  }
  Discovery found = discover(paths);
  if (paths.empty()) found.empty_paths.emplace_back("the list on standard input");
  for (const Path& path : found.empty_paths)
    fmt::print(stderr, "hullcheck: {} holds no assets\n", printable(text_of(path)));
  return found;
}

void choose_shard(Batch& batch, const std::string& text) {
  long index = 0;
  long count = 0;
  char slash = 0;
  std::istringstream stream(text);
  if (!(stream >> index >> slash >> count) || !stream.eof() || slash != '/' || index < 1 || index > count)
    reject("--shard {}: expected I/N, with I from 1 to N", text);
  keep_shard(batch, index, count);
}

// Checks the --through file up front, so that a bad one is reported once and not on every prop.
void check_opening(const Path& file, Configuration& configuration) {
  check_exists(file);
  if (!is_asset_path(file)) reject("--through {}: it is not a kind of file that hullcheck reads", file);
  const FileResult result = run_alone({.task = Task::sim, .input = {file}, .through = file}, configuration);
  if (result.status != Status::audited) reject("--through {}: {}", file, result.cause);
}

// On a terminal, only the worst files are listed, and the rest are counted. The output of `fix` and `inspect`
// is complete by default.
size_t most_files_listed(const Run& run, const Options& options) {
  constexpr size_t files_on_a_terminal = 15;
  const bool is_on_a_terminal = options.format == "text" && options.output.empty() && os::is_terminal(stdout);
  const bool must_be_whole = run.task == Task::inspect || makes_fixes(run.task);
  return options.top.value_or(is_on_a_terminal && !must_be_whole ? files_on_a_terminal : 0);
}

std::string formatted(const Run& run, const Options& options) {
  const std::string& format = options.format;
  if (format == "json") return json_report(run);
  if (format == "sarif") return sarif_report(run);
  if (format == "junit") return junit_report(run);
  if (format == "github") return github_report(run);
  if (format == "csv") return csv_report(run);
  if (format == "html") return review_page(run, {});
  if (format == "markdown") return markdown_report(run, most_files_listed(run, options));
  if (options.statistics) return statistics_text(run, palette_for(options));
  return text_report(run, palette_for(options), most_files_listed(run, options));
}

void explain_if_nothing_was_bare(const Run& run) {
  const auto has_fixes = [](const FileResult& file) { return !file.repair.fixes.empty(); };
  if (std::ranges::any_of(run.files, has_fixes) ||
      std::ranges::none_of(run.files, &FileResult::has_collision))
    return;
  std::fflush(stdout);
  fmt::print(stderr,
             "hullcheck: meshes that already have collision were left alone. Add --replace to make theirs "
             "again, or run `hullcheck fix` to repair it.\n");
}

}  // namespace

BaselineChoice baseline_choice(const Options& options) {
  if (options.no_baseline || !options.write_baseline.empty()) return {.follows_config = false};
  return {options.baseline};
}

void check_outputs(const Options& options) {
  if (options.rewrite_packages && options.out.empty()) reject("--rewrite-packages requires --out");
  for (const Path& path : {options.output, options.write_baseline, options.review, options.plan}) {
    if (is_asset_path(path))
      reject("{}: refusing to write a report to a file that is named like an asset", path);
  }
}

Json flag_settings(const Options& options) {
  Json settings = Json::object();
  for (const Assignment& flag : options.flags) settings[flag.key] = flag.value;
  return settings;
}

Palette palette_for(const Options& options) {
  const bool wanted =
      os::environment("NO_COLOR").empty() && options.output.empty() && os::is_terminal(stdout);
  return {options.color == "always" || (options.color == "auto" && wanted)};
}

size_t worker_count(const Options& options) { return options.jobs > 0 ? options.jobs : os::usable_cores(); }

Path cache_folder(const Options& options) {
  return options.cache_dir.empty() ? os::cache_folder() : options.cache_dir;
}

ConfigChoice config_choice(const Options& options, Assignments without_config) {
  // CLI11's envname is not used here: the other commands' copies of the option would apply the variable after
  // the flag, and override it.
  constexpr const char* variable = "HULLCHECK_OODLE_LIBRARY";
  Assignments flags = options.flags;
  if (const char* library = std::getenv(variable))
    flags.insert(flags.begin(), {"oodle_library", library, variable});
  return {options.config, options.isolated, std::move(flags), std::move(without_config), options.as};
}

Batch batch_for(const Job& model, const std::vector<Input>& inputs, Configuration& configuration,
                const Options& options) {
  Batch batch = plan_batch(model, inputs, configuration);
  batch.workers = worker_count(options);
  if (!options.no_cache) batch.setup.cache_folder = cache_folder(options);
  batch.destination.in_place = options.write;
  batch.destination.folder = options.out;
  batch.destination.checkout_command = options.checkout_command;
  return batch;
}

Batch batch_from_plan(const Plan& plan, Options options) {
  for (const auto& [key, value] : plan.settings.items())
    options.flags.insert(options.flags.begin(), {key, value, text_of(options.plan)});
  if (plan.files.empty())
    fmt::print(stderr, "hullcheck: {} has no accepted fixes\n", printable(text_of(options.plan)));
  Configuration configuration(config_choice(options));
  Batch batch = batch_for({}, {}, configuration, options);
  batch.destination.in_place = options.out.empty();
  std::set<Path> given;  // The paths that `fix` was given. --out must not overwrite their clean files either.
  for (const PlannedFile& file : plan.files) {
    batch.items.push_back(
        {{Task::apply, file.input, file.accepted, file.scenes}, configuration.for_path(file.input.path)});
    batch.items.back().job.rewrite_packages = options.rewrite_packages;
    given.insert(file.input.named ? file.input.path : file.input.root);
  }
  if (!options.out.empty())
    batch.destination.inputs =
        plan_batch({Task::fix}, discover({given.begin(), given.end()}).inputs, configuration)
            .destination.inputs;
  return batch;
}

void emit(const std::string& text, const Options& options) {
  if (!options.output.empty()) {
    os::write_file(options.output, text);
  } else if (!os::write_text(stdout, text)) {
    reject("cannot write to standard output");
  }
}

int report(const Run& run, const Options& options) {
  emit(formatted(run, options), options);
  if (options.statistics && options.format != "text") fmt::print(stderr, "{}", statistics_text(run, {}));
  const Summary summary = summarise(run);
  for (const std::string& waiver : summary.unused_waivers)
    fmt::print(stderr, "hullcheck: unused waiver at {}\n", printable(waiver));
  for (const std::string& waiver : summary.expired_waivers)
    fmt::print(stderr, "hullcheck: expired waiver at {}\n", printable(waiver));
  if (options.write_baseline.empty()) return exit_code(run);

  os::write_file(options.write_baseline, baseline_text(run.files, options.write_baseline));
  fmt::print(stderr, "hullcheck: wrote the baseline {}\n", printable(text_of(options.write_baseline)));
  return summary.unreadable > 0 ? exit_unreadable : exit_clean;
}

Run run_on_inputs(const Job& model, const Options& options) {
  Configuration configuration(config_choice(options));
  if (!model.through.empty()) check_opening(model.through, configuration);
  Discovery found = find_inputs(options);
  const auto is_the_opening = [&](const Input& input) {
    return real_path(input.path) == real_path(model.through);
  };
  if (!model.through.empty() && std::erase_if(found.inputs, is_the_opening) > 0 && found.inputs.empty())
    reject("--through {}: this is the only file given; also name the props to take through it",
           model.through);
  Batch batch = batch_for(model, found.inputs, configuration, options);
  // The config's baseline applies only to audits. `fix` has to repair known faults, so it uses a baseline
  // only if --baseline names one.
  if (model.task == Task::audit || !options.baseline.empty()) load_baselines(batch, baseline_choice(options));
  batch.leaves_known_faults = model.task == Task::fix;
  if (!options.shard.empty()) choose_shard(batch, options.shard);
  batch.coverage = coverage_of(found, configuration);
  return run_batch(model.task, std::move(batch));
}

int run_task(Task task, const Options& options, Generation generation) {
  check_outputs(options);
  if (task == Task::apply)
    return report(run_batch(task, batch_from_plan(read_plan(options.plan), options)), options);
  const Job model{.task = task,
                  .timeline = options.timeline,
                  .replay = options.replay,
                  .through = options.through,
                  .draw = options.format == "html" || !options.review.empty(),
                  .geometry = options.geometry,
                  .rewrite_packages = options.rewrite_packages,
                  .generation = generation};
  const Run run = run_on_inputs(model, options);
  const Json plan =
      options.plan.empty() && options.review.empty() ? Json() : plan_json(run, flag_settings(options));
  if (!options.plan.empty()) os::write_file(options.plan, json_text(plan, 1) + "\n");
  if (!options.review.empty()) os::write_file(options.review, review_page(run, plan));
  const int exit_code = report(run, options);
  if (generation == Generation::missing) explain_if_nothing_was_bare(run);
  return exit_code;
}

int run_generate(const Options& options) {
  return run_task(Task::fix, options, options.replace ? Generation::replace : Generation::missing);
}

int ask_why(const Options& options) {
  check_outputs(options);
  Job model{.task = Task::why,
            .replay = options.replay,
            .through = options.through,
            .body = options.name,
            .draw = options.format == "html"};
  if (!options.symptom.empty())
    model.symptom =
        static_cast<Symptom>(std::ranges::find(symptom_names, options.symptom) - symptom_names.begin());
  const Run run = run_on_inputs(model, options);
  std::vector<std::string> other_bodies;
  for (const FileResult& file : run.files) {
    if (!file.answers.empty()) return report(run, options);
    for (const BodyReport& body : file.bodies) other_bodies.push_back(body.name);
  }
  if (!options.name.empty() && !other_bodies.empty()) {
    constexpr size_t most_named = 8;
    const std::string unknown = unknown_name("body", options.name, other_bodies);
    if (unknown.ends_with('?') || other_bodies.size() > most_named)
      reject("{}: {}", options.paths.front(), unknown);
    reject("{}: {}; it has {}", options.paths.front(), unknown, fmt::join(other_bodies, ", "));
  }
  return report(run, options);
}

int merge_reports(const Options& options) {
  check_outputs(options);
  const Run run = merge_shards(options.paths);
  const auto was_filtered = [](const FileResult& file) { return file.baselined > 0; };
  if (!options.write_baseline.empty() && std::ranges::any_of(run.files, was_filtered))
    reject(
        "these shards were run with a baseline, so they lack the findings that it lists; run them again with "
        "--no-baseline");
  return report(run, options);
}

}  // namespace hullcheck
