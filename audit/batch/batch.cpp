#include "audit/batch/batch.h"

#include <numeric>

#include "audit/batch/codec.h"
#include "audit/batch/pool.h"
#include "audit/batch/progress.h"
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

// Runs jobs in worker processes, or in this process if there are no workers, and delivers the results in
// order.
struct Crew {
  const WorkerSetup& setup;
  size_t workers;
  std::string encoded_setup = encode(setup);
  std::optional<Examiner> examiner{};

  void run(
      std::span<const BatchItem> items, const std::function<void(const BatchItem&, FileResult)>& take,
      const std::function<void(size_t)>& progress = [](size_t) {}) {
    if (workers == 0) {
      Examiner& own = examiner ? *examiner : examiner.emplace(setup);
      for (const BatchItem& item : items) take(item, decode<FileResult>(own.encoded_result(item.job)));
      return;
    }
    const auto limits = [&](size_t i) {
      return WorkLimits{items[i].applied.settings->seconds, items[i].applied.settings->memory_mb};
    };
    const auto request = [&](size_t i) { return encode(Request{encoded_setup, items[i].job}); };
    const auto deliver = [&](size_t i, const WorkOutcome& outcome) {
      take(items[i],
           outcome.failure.empty() ? decode<FileResult>(outcome.reply) : after_failure(items[i], outcome));
    };
    run_in_workers({items.size(), limits, request, deliver, progress}, workers);
  }

  // Fixing can take far longer than auditing, so a file that ran out of time may still get its findings.
  FileResult after_failure(BatchItem item, const WorkOutcome& outcome) {
    if (!outcome.ran_out_of_time || !makes_fixes(item.job.task))
      return unreadable(item.job.input, outcome.failure);
    item.job.task = Task::audit;
    FileResult result = run_one(item);
    if (result.status == Status::audited)
      result.repair = {.remaining = result.findings,
                       .refusal = "no fix was finished, because " + outcome.failure};
    return result;
  }

  FileResult run_one(const BatchItem& item) {
    FileResult only;
    run({&item, 1}, [&](const BatchItem&, FileResult result) { only = std::move(result); });
    return only;
  }
};

PlacedByScene survey(const Batch& batch, Crew& crew) {
  PlacedByScene placed_by;
  crew.run(batch.surveys, [&](const BatchItem& scene, FileResult result) {
    for (PlacedFile& file : result.placed) file.path = real_path(file.path);
    if (!result.placed.empty()) placed_by[scene.job.input.path] = std::move(result.placed);
  });
  return placed_by;
}

// A scene comes after everything that it places, so that it sees their fixes. Sorting by the number of placed
// files achieves that, because an outer scene places more files than an inner one.
std::vector<size_t> order_of_work(const Batch& batch, const PlacedByScene& placed_by) {
  std::vector<size_t> order(batch.items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) -> size_t {
    const auto placed = placed_by.find(batch.items[i].job.input.path);
    return placed != placed_by.end() ? placed->second.size() : 0;
  });
  return order;
}

// Returns the result, computed again if this run has changed any file that it depends on.
FileResult up_to_date(FileResult result, const BatchItem& item, const Delivery& delivery, bool in_place,
                      Crew& crew) {
  // Running the job again can bring in other scenes, and with them more changed files.
  std::optional<size_t> rewritten;
  for (auto changed = delivery.changed_under(result); changed && (!rewritten || changed->size() > *rewritten);
       changed = delivery.changed_under(result)) {
    rewritten = changed->size();
    BatchItem again = item;
    again.job.rewritten = std::move(*changed);
    FileResult first = std::exchange(result, crew.run_one(again));
    if (!in_place) result.sources = std::move(first.sources);  // A plan is for the files as they are on disk.
    if (!delivery.written_under(result).empty()) continue;
    result.findings = std::move(first.findings);
    result.meshes.merge(first.meshes);
  }
  return result;
}

// Audits the file again as it is on disk. A scene's fix may have cleared findings that the result lists as
// remaining, and a fix that waits for an editor has not cleared any yet.
void recheck(FileResult& result, BatchItem item, const Delivery& delivery, Crew& crew) {
  item.job = {.input = item.job.input,
              .simulated = item.job.simulated,
              .is_never_solid = item.job.is_never_solid,
              .is_given_collision = item.job.is_given_collision};
  item.job.rewritten = delivery.bytes_written_under(result);
  FileResult now = crew.run_one(item);
  if (now.status != Status::audited) return;
  if (!result.repair.written) result.findings = now.findings;
  result.repair.remaining = std::move(now.findings);
}

// Applies waivers and the baseline to one result, without regard to the rest of the run.
void judge_alone(FileResult& result, const BatchItem& item, Heirs& heirs) {
  std::vector<WaiverUse> uses;
  apply_waivers(result, item.applied, uses);
  if (item.baseline) item.baseline->excuse({&result}, heirs);
  set_hidden_aside(result);
}

bool has_only_known_faults(FileResult result, const BatchItem& item) {
  Heirs heirs;
  judge_alone(result, item, heirs);
  return result.baselined > 0 && std::ranges::none_of(result.findings, is_fault);
}

}  // namespace

void load_baselines(Batch& batch, const BaselineChoice& choice) {
  std::map<Path, std::shared_ptr<Baseline>> loaded{{Path(), nullptr}};
  const auto load = [&](const Path& path) {
    if (!loaded.contains(path) && !os::exists(path))
      reject("the baseline {0} is missing; make it with `hullcheck audit FOLDER --write-baseline {0}`", path);
    if (!loaded.contains(path)) loaded[path] = std::make_shared<Baseline>(read_stored(path), path);
    return loaded[path];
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
  const bool in_place = batch.destination.in_place;
  Delivery delivery(std::move(batch.destination));
  Crew crew{batch.setup, batch.workers};
  if (task == Task::apply) batch.surveys = surveys_named_in(batch.items);
  const PlacedByScene placed_by = survey(batch, crew);
  add_uses(batch, placed_by);
  if (task == Task::fix) add_scenes(batch.items, placed_by);
  const std::vector<size_t> order = order_of_work(batch, placed_by);
  std::vector<BatchItem> items;
  items.reserve(order.size());
  for (const size_t i : order) items.push_back(std::move(batch.items[i]));
  batch.items = {};

  run.files.resize(items.size());
  size_t last_scene_written = 0;
  const auto take = [&](const BatchItem& item, FileResult first) {
    const size_t turn = &item - items.data();
    FileResult& result = run.files[order[turn]] =
        up_to_date(std::move(first), item, delivery, in_place, crew);
    if (batch.leaves_known_faults && item.baseline && has_only_known_faults(result, item))
      result.repair = {.remaining = result.findings};
    delivery.deliver(result);
    if (result.repair.written && !result.placed.empty()) last_scene_written = turn;
  };
  Progress progress(items.size());
  crew.run(items, take, [&](size_t finished) { progress.show(finished); });
  delivery.write_script(run);
  for (size_t turn = 0; turn < items.size(); ++turn) {
    FileResult& result = run.files[order[turn]];
    const bool may_be_cleared =
        turn < last_scene_written && !result.scenes.empty() && !findings_on_disk(result).empty();
    if ((may_be_cleared && delivery.changed_under(result)) || delivery.is_partly_written(result))
      recheck(result, items[turn], delivery, crew);
  }
  std::map<const Baseline*, std::set<FileResult*>> by_baseline;
  for (size_t turn = 0; turn < items.size(); ++turn) {
    FileResult& result = run.files[order[turn]];
    apply_waivers(result, items[turn].applied, run.waivers);
    if (items[turn].baseline) by_baseline[items[turn].baseline.get()].insert(&result);
  }
  for (const auto& [baseline, files] : by_baseline)
    baseline->excuse({files.begin(), files.end()}, *batch.heirs);
  for (FileResult& file : run.files) set_hidden_aside(file);
  if (run.shard.count == 0) relate_files(run);
  return run;
}

}  // namespace hullcheck
