#include "audit/batch/batch.h"

#include "audit/batch/progress.h"
#include "audit/batch/schedule.h"
#include "audit/batch/survey.h"
#include "audit/results/judge.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/stored_json.h"
#include "base/version.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

// Lists the configs' waivers. A waiver can be reported as unused only if the run checked its rule on every
// path that it could match.
void list_waivers(Task task, Batch& batch, const std::vector<Input>& inputs, Configuration& configuration) {
  std::set<Path> folders;
  std::set<Path> searched;
  for (const Input& input : inputs) {
    folders.insert(input.path.parent_path());
    if (!input.named) searched.insert(input.root);
  }
  std::set<const ConfigFile*> seen{nullptr};
  for (const Path& folder : folders) {
    const ConfigFile* config = configuration.nearest(folder);
    if (!seen.insert(config).second) continue;
    for (const Waiver& waiver : config->waivers) {
      const bool is_anchored = waiver.path.find('/') != std::string::npos;
      const Path place = (config->folder /
                          path_from(is_anchored ? waiver.path.substr(0, waiver.path.find_first_of("*?")) : "")
                              .relative_path())
                             .parent_path();
      const bool was_searched =
          std::ranges::any_of(searched, [&](const Path& root) { return is_within(place, root); });
      const bool was_named = std::ranges::any_of(inputs, [&](const Input& input) {
        return input.named && absolute_normal(input.path) == config->folder / path_from(waiver.path);
      });
      const Settings& settings = *configuration.for_path(place / "x").settings;
      const bool was_checked = waiver.is_for_a_scenario
                                   ? task == Task::sim && runs(settings.sim, waiver.rule)
                                   : task == Task::audit && !settings.rules.disabled.contains(waiver.rule);
      WaiverUse& use = use_of(batch.waivers, waiver);
      use.in_scope = (was_searched || was_named) && was_checked;
      if (waiver.has_expired() && was_checked) use.expired_on = waiver.last_day;
    }
  }
}

}  // namespace

void load_baselines(Batch& batch, const BaselineChoice& choice) {
  std::map<Path, std::shared_ptr<Baseline>> loaded{{Path(), nullptr}};
  const auto load = [&](const Path& path) {
    if (loaded.contains(path)) return loaded[path];
    if (!os::exists(path))
      reject("the baseline {0} is missing; make it with `hullcheck audit FOLDER --write-baseline {0}`", path);
    return loaded[path] = std::make_shared<Baseline>(read_stored(path), path);
  };
  const std::shared_ptr<Baseline> chosen = load(choice.file);
  for (BatchItem& item : batch.items)
    item.baseline = chosen || !choice.follows_config ? chosen : load(item.applied.settings->baseline);
}

Batch plan_batch(const Job& model, const std::vector<Input>& inputs, Configuration& configuration) {
  Batch batch{.setup = {configuration.choice()}};
  batch.items.reserve(inputs.size());
  for (const Input& input : inputs) {
    Applied applied = configuration.for_path(input.path);
    if (applied.excluded) continue;
    if (model.task == Task::fix) batch.destination.inputs.push_back(input.path);
    batch.items.push_back({model, std::move(applied)});
    batch.items.back().job.input = input;
  }
  batch.surveys = surveys_for(batch.items);
  if (model.task == Task::audit || model.task == Task::sim)
    list_waivers(model.task, batch, inputs, configuration);
  return batch;
}

Coverage coverage_of(const Discovery& found, Configuration& configuration) {
  Coverage coverage;
  for (const Path& path : found.unread) {
    const Applied applied = configuration.for_path(path);
    if (applied.excluded) continue;
    UnreadKind& kind = coverage.unread[std::string(unread_ending(path))];
    if (kind.count++ == 0) kind.first = text_of(path);
    kind.require_complete |= applied.settings->require_complete;
  }
  if (std::ranges::none_of(found.inputs, may_place_others, &Input::path)) return coverage;
  for (const Input& input : found.inputs) {
    if (configuration.for_path(input.path).excluded) coverage.excluded.push_back(text_of(input.path));
  }
  return coverage;
}

void keep_shard(Batch& batch, size_t index, size_t count) {
  std::string all = fmt::format("{} {}\n", version(), count);
  std::vector<BatchItem> own;
  for (size_t i = 0; i < batch.items.size(); ++i) {
    const auto& [job, applied, baseline] = batch.items[i];
    // File sizes reveal shards that saw different revisions. They are left out for in-place fixes, because an
    // earlier shard may have changed the files.
    const uint64_t size = batch.destination.in_place ? 0 : os::status_of(job.input.path).size;
    all += fmt::format("{} {} {} {}{} {}\n", static_cast<int>(job.task), job.input.path, size,
                       applied.settings->fingerprint, job.through, baseline != nullptr);
    if (i % count == index - 1) own.push_back(batch.items[i]);
  }
  batch.items = std::move(own);
  batch.shard = {index, count, hash_of(all)};
}

void run_separately(const Batch& batch, const std::function<void(const BatchItem&, FileResult)>& take) {
  Progress progress(batch.items.size());
  const auto judge = [&](const BatchItem& item, FileResult result) {
    judge_alone(result, item, *batch.heirs);
    take(item, std::move(result));
  };
  Crew{batch.setup, batch.workers}.run(batch.items, judge, [&](size_t finished) { progress.show(finished); });
}

FileResult run_alone(const Job& job, Configuration& configuration) {
  const WorkerSetup setup{configuration.choice()};
  const BatchItem item{job, configuration.for_path(job.input.path)};
  FileResult result = Crew{setup, 1}.run_one(item);
  Heirs heirs;
  judge_alone(result, item, heirs);
  return result;
}

Run run_batch(Task task, Batch batch) {
  Run run{
      .task = task, .waivers = batch.waivers, .shard = batch.shard, .coverage = std::move(batch.coverage)};
  Crew crew{batch.setup, batch.workers};
  if (task == Task::audit) {
    run.files = audit_all(batch, crew);
  } else {
    run_in_order(batch, crew, run);
  }
  std::map<const Baseline*, std::vector<FileResult*>> by_baseline;
  for (size_t i = 0; i < batch.items.size(); ++i) {
    apply_waivers(run.files[i], batch.items[i].applied, run.waivers);
    if (batch.items[i].baseline) by_baseline[batch.items[i].baseline.get()].push_back(&run.files[i]);
  }
  for (const auto& [baseline, files] : by_baseline) baseline->excuse(files, *batch.heirs);
  for (FileResult& file : run.files) set_hidden_aside(file);
  if (run.shard.count == 0) relate_files(run);
  return run;
}

}  // namespace hullcheck
