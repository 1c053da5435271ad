// The commands that work through a list of assets.
#include <iostream>

#include "audit/batch/shards.h"
#include "audit/cli/options.h"
#include "audit/fix/plan.h"
#include "audit/os.h"
#include "audit/reports/reports.h"
#include "audit/review/page.h"
#include "audit/stored_json.h"
#include "importers/import.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

// One a line, or ended by NULs if there are any.
std::vector<std::string> listed_on_standard_input() {
  const std::string text = plain_utf8(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  const char end = text.find('\0') == std::string::npos ? '\n' : '\0';
  std::vector<std::string> paths;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line, end);) {
    if (end == '\n') line = without_trailing(line, "\r");
    std::error_code error;
    if (!std::filesystem::exists(line, error)) std::ranges::replace(line, '\\', '/');
    if (!line.empty()) paths.push_back(line);
  }
  return paths;
}

std::vector<Input> find_inputs(const Options& options) {
  std::vector<std::string> paths;
  for (const std::string& path : options.paths) {
    if (path != "-") check_exists(path);
    std::ranges::move(path == "-" ? listed_on_standard_input() : std::vector{path},
                      std::back_inserter(paths));
  }
  Discovery found = discover(paths);
  if (paths.empty()) found.empty_paths.emplace_back("the list on standard input");
  for (const std::string& path : found.empty_paths)
    fmt::print(stderr, "hullcheck: {} holds no assets\n", printable(path));
  return std::move(found.inputs);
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

Batch batch_from_plan(Options options) {
  const Plan plan = read_plan(options.plan);
  for (const auto& [key, value] : plan.settings.items())
    options.flags.insert(options.flags.begin(), {key, value, options.plan});
  if (plan.files.empty())
    fmt::print(stderr, "hullcheck: {} has no accepted fixes\n", printable(options.plan));
  Configuration configuration(config_choice(options));
  Batch batch = batch_for({}, {}, configuration, options);
  batch.destination.in_place = options.out.empty();
  for (const PlannedFile& file : plan.files) {
    Applied applied = configuration.for_path(file.input.path);
    batch.jobs.push_back({Task::apply, file.input, applied.settings, file.accepted, applied.waivers});
  }
  return batch;
}

}  // namespace

void check_outputs(const Options& options) {
  for (const std::string& path : {options.output, options.write_baseline, options.review, options.plan}) {
    if (is_asset_path(path)) reject("{}: refusing to write a report over an asset's name", path);
  }
}

Json flag_settings(const Options& options) {
  Json settings = Json::object();
  for (const Assignment& flag : options.flags) settings[flag.key] = flag.value;
  return settings;
}

Palette palette_for(const Options& options) {
  const char* no_color = std::getenv("NO_COLOR");
  const bool wanted =
      (no_color == nullptr || *no_color == '\0') && options.output.empty() && os::is_terminal(stdout);
  return {options.color == "always" || (options.color == "auto" && wanted)};
}

Path cache_folder(const Options& options) {
  return options.cache_dir.empty() ? os::cache_folder() : Path(options.cache_dir);
}

ConfigChoice config_choice(const Options& options, Assignments without_config) {
  return {options.config, options.isolated, options.flags, std::move(without_config), options.as};
}

Batch batch_for(const Job& model, const std::vector<Input>& inputs, Configuration& configuration,
                const Options& options) {
  Batch batch = plan_batch(model, inputs, configuration);
  batch.workers = options.jobs > 0 ? options.jobs : os::usable_cores();
  if (!options.no_cache) batch.cache_folder = cache_folder(options);
  batch.destination = {options.write, options.out, options.checkout_command};
  if (!options.baseline.empty() && options.write_baseline.empty())
    batch.baseline.emplace(read_stored(options.baseline), options.baseline);
  if (!options.shard.empty()) choose_shard(batch, options.shard);
  return batch;
}

void emit(const std::string& text, const Options& options) {
  if (!options.output.empty()) {
    os::write_file(options.output, text);
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    reject("cannot write to standard output");
  }
}

int report(const Run& run, const Options& options) {
  const std::map<std::string, std::string (*)(const Run&)> formats{
      {"json", json_report},   {"sarif", sarif_report},
      {"junit", junit_report}, {"github", github_report},
      {"csv", csv_report},     {"html", [](const Run& all) { return review_page(all, {}); }}};
  const Palette palette = palette_for(options);
  emit(options.format != "text" ? formats.at(options.format)(run)
       : options.statistics     ? statistics_text(run, palette)
                                : text_report(run, palette),
       options);
  if (options.statistics && options.format != "text") fmt::print(stderr, "{}", statistics_text(run, {}));
  for (const std::string& waiver : summarise(run).unused_waivers)
    fmt::print(stderr, "hullcheck: unused waiver at {}\n", printable(waiver));
  if (options.write_baseline.empty()) return exit_code(run);

  os::write_file(options.write_baseline, baseline_text(run.files, options.write_baseline));
  fmt::print(stderr, "hullcheck: wrote the baseline {}\n", printable(options.write_baseline));
  return summarise(run).unreadable > 0 ? exit_unreadable : exit_clean;
}

int run_task(Task task, const Options& options) {
  check_outputs(options);
  if (task == Task::apply) return report(run_batch(task, batch_from_plan(options)), options);
  Configuration configuration(config_choice(options));
  const Job model{.task = task,
                  .timeline = options.timeline,
                  .draw = options.format == "html" || !options.review.empty() || options.geometry};
  const Run run = run_batch(task, batch_for(model, find_inputs(options), configuration, options));
  const Json plan =
      options.plan.empty() && options.review.empty() ? Json() : plan_json(run, flag_settings(options));
  if (!options.plan.empty()) os::write_file(options.plan, json_text(plan, 1) + "\n");
  if (!options.review.empty()) os::write_file(options.review, review_page(run, plan));
  return report(run, options);
}

int merge_reports(const Options& options) {
  check_outputs(options);
  const Run run = merge_shards(options.paths);
  const auto was_filtered = [](const FileResult& file) { return file.baselined > 0; };
  if (!options.write_baseline.empty() && std::ranges::any_of(run.files, was_filtered))
    reject("these shards were run with --baseline, so they lack its findings");
  return report(run, options);
}

}  // namespace hullcheck
