#include "audit/batch/batch.h"

#include "audit/batch/cache.h"
#include "audit/batch/codec.h"
#include "audit/batch/pool.h"
#include "audit/batch/progress.h"
#include "audit/hash.h"
#include "audit/version.h"

namespace hullcheck {
namespace {

std::string description_of(const Waiver& waiver) {
  return fmt::format("{}: {} on {} ({})", waiver.origin, waiver.rule, waiver.path, waiver.reason);
}

WaiverUse& use_of(std::vector<WaiverUse>& uses, const Waiver& waiver) {
  const std::string description = description_of(waiver);
  const auto found = std::ranges::find(uses, description, &WaiverUse::description);
  return found != uses.end() ? *found : uses.emplace_back(WaiverUse{description});
}

// A waiver can be called unused only by a run that looked everywhere it might apply, for its rule.
void list_waivers(Batch& batch, const std::vector<Input>& inputs, Configuration& configuration) {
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
      const Path place =
          (config->folder /
           Path(is_anchored ? waiver.path.substr(0, waiver.path.find_first_of("*?")) : "").relative_path())
              .parent_path();
      const bool was_searched =
          std::ranges::any_of(searched, [&](const Path& root) { return is_within(place, root); });
      const bool was_named = std::ranges::any_of(inputs, [&](const Input& input) {
        return input.named &&
               std::filesystem::absolute(input.path).lexically_normal() == config->folder / waiver.path;
      });
      use_of(batch.waivers, waiver).in_scope =
          (was_searched || was_named) &&
          !configuration.for_path(place / "x").settings->rules.disabled.contains(waiver.rule);
    }
  }
}

// What the cache leaves out, so that a new waiver costs no new audit.
void judge(const Job& job, FileResult& result, std::vector<WaiverUse>& uses) {
  result.fail_on = job.settings->fail_on;
  const auto is_waived = [&](const FindingReport& finding) {
    const auto waiver = std::ranges::find_if(
        job.waivers, [&](const Waiver& each) { return each.covers(finding.rule, finding.body); });
    return waiver != job.waivers.end() && (use_of(uses, *waiver).used = true);
  };
  result.waived = std::erase_if(result.findings, is_waived);
  std::erase_if(result.repair.remaining, is_waived);
}

FileResult result_from(const Job& job, const WorkOutcome& outcome) {
  if (outcome.failure.empty()) return decode_result(outcome.reply);
  return {.path = job.input.path.generic_string(), .status = Status::unreadable, .cause = outcome.failure};
}

Work work_on(std::span<const Job> jobs, const Cache& cache) {
  return {.count = jobs.size(),
          .limits =
              [jobs](size_t i) {
                return WorkLimits{jobs[i].settings->seconds, jobs[i].settings->memory_mb};
              },
          .run = [jobs, &cache](size_t i) { return cache.result_of(jobs[i]); }};
}

FileResult single_result(const Job& job, size_t workers) {
  FileResult result;
  const Cache no_cache{Path()};
  Work work = work_on({&job, 1}, no_cache);
  work.deliver = [&](size_t, const WorkOutcome& outcome) { result = result_from(job, outcome); };
  run_in_workers(work, workers);
  return result;
}

}  // namespace

Batch plan_batch(const Job& model, const std::vector<Input>& inputs, Configuration& configuration) {
  Batch batch;
  batch.jobs.reserve(inputs.size());
  for (const Input& input : inputs) {
    Applied applied = configuration.for_path(input.path);
    if (applied.excluded) continue;
    Job& job = batch.jobs.emplace_back(model);
    job.input = input;
    job.settings = std::move(applied.settings);
    job.waivers = std::move(applied.waivers);
  }
  if (model.task == Task::audit) list_waivers(batch, inputs, configuration);
  return batch;
}

void keep_shard(Batch& batch, size_t index, size_t count) {
  std::string all = fmt::format("{} {} {}\n", version(), count, batch.baseline.has_value());
  std::vector<Job> own;
  for (size_t i = 0; i < batch.jobs.size(); ++i) {
    const Job& job = batch.jobs[i];
    std::error_code error;
    all += fmt::format("{} {} {} {}\n", static_cast<int>(job.task), job.input.path.generic_string(),
                       file_size(job.input.path, error), job.settings->fingerprint);
    if (i % count == index - 1) own.push_back(job);
  }
  batch.jobs = std::move(own);
  batch.shard = {index, count, hash_of(all)};
}

FileResult run_alone(const Job& job) {
  FileResult result = single_result(job, 1);
  std::vector<WaiverUse> uses;
  judge(job, result, uses);
  return result;
}

Run run_batch(Task task, const Batch& batch) {
  Run run{.task = task, .waivers = batch.waivers, .shard = batch.shard};
  run.files.reserve(batch.jobs.size());
  const Cache cache(batch.cache_folder);
  Committer committer(batch.destination);
  Progress progress(batch.jobs.size());
  Work work = work_on(batch.jobs, cache);
  work.progress = [&](size_t finished) { progress.show(finished); };
  work.deliver = [&](size_t item, const WorkOutcome& outcome) {
    const Job& job = batch.jobs[item];
    FileResult result = result_from(job, outcome);
    if (auto changed = committer.changed_sources_of(result); !changed.empty()) {
      Job again = job;
      again.stand_ins = std::move(changed);
      result = single_result(again, batch.workers);
    }
    committer.commit(result);
    judge(job, result, run.waivers);
    if (batch.baseline) batch.baseline->excuse(result);
    run.files.push_back(std::move(result));
  };
  run_in_workers(work, batch.workers);
  return run;
}

}  // namespace hullcheck
