#include "audit/batch/schedule.h"

#include <numeric>

#include "audit/batch/progress.h"
#include "audit/batch/survey.h"
#include "audit/results/judge.h"

namespace hullcheck {
namespace {

void note_placements(const Path& scene, std::vector<PlacedFile> placed, Batch& batch,
                     PlacedByScene& placed_by) {
  for (PlacedFile& file : placed) file.path = batch.real_path_of(file.path);
  if (!placed.empty()) placed_by[scene] = std::move(placed);
}

// Whether the file's result could change, now that its job says how the file is used.
bool depends_on_its_use(const FileResult& result, const Job& job) {
  const auto is_simulated = [&](const std::string& file) {
    return std::ranges::count(job.simulated, real_path(path_from(file))) > 0;
  };
  const auto is_a_bare_obstacle = [](const FindingReport& finding) {
    return finding.rule == "missing-collision" && finding.severity == Severity::warning;
  };
  if (job.is_unplaced && std::ranges::any_of(result.findings, is_a_bare_obstacle)) return true;
  if (job.simulated.empty())
    return (job.is_never_solid || job.is_given_collision) && !result.findings.empty();
  // A scene only hands faults over to the meshes that it simulates, so a scene with none stays as it is.
  return is_simulated(result.path) || !result.findings.empty();
}

PlacedByScene survey(const std::vector<BatchItem>& scenes, Batch& batch, Crew& crew) {
  PlacedByScene placed_by;
  crew.run(scenes, [&](const BatchItem& scene, FileResult result) {
    note_placements(scene.job.input.path, std::move(result.placed), batch, placed_by);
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
    result.overview = std::move(first.overview);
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
              .is_unplaced = item.job.is_unplaced,
              .is_given_collision = item.job.is_given_collision};
  item.job.rewritten = delivery.bytes_written_under(result);
  FileResult now = crew.run_one(item);
  if (now.status != Status::audited) return;
  if (!result.repair.written) result.findings = now.findings;
  result.repair.remaining = std::move(now.findings);
}

bool has_only_known_faults(FileResult result, const BatchItem& item) {
  Heirs heirs;
  judge_alone(result, item, heirs);
  return result.baselined > 0 && std::ranges::none_of(result.findings, is_fault);
}

}  // namespace

void judge_alone(FileResult& result, const BatchItem& item, Heirs& heirs) {
  std::vector<WaiverUse> uses;
  apply_waivers(result, item.applied, uses);
  if (item.baseline) item.baseline->excuse({&result}, heirs);
  set_hidden_aside(result);
}

std::vector<FileResult> audit_all(Batch& batch, Crew& crew) {
  std::vector<FileResult> results(batch.items.size());
  std::map<Path, const FileResult*, ByText> by_path;
  Progress progress(batch.items.size());
  const auto take = [&](const BatchItem& item, FileResult result) {
    by_path[item.job.input.path] = &(results[&item - batch.items.data()] = std::move(result));
  };
  crew.run(batch.items, take, [&](size_t finished) { progress.show(finished); });

  PlacedByScene placed_by;
  std::vector<BatchItem> of_other_shards;
  for (const BatchItem& scene : batch.surveys) {
    if (const auto own = by_path.find(scene.job.input.path); own != by_path.end()) {
      note_placements(own->first, own->second->placed, batch, placed_by);
    } else {
      of_other_shards.push_back(scene);
    }
  }
  placed_by.merge(survey(of_other_shards, batch, crew));
  add_uses(batch, placed_by);

  std::vector<BatchItem> again;
  std::vector<size_t> places;
  for (size_t i = 0; i < results.size(); ++i) {
    if (!depends_on_its_use(results[i], batch.items[i].job)) continue;
    again.push_back(batch.items[i]);
    places.push_back(i);
  }
  crew.run(again, [&](const BatchItem& item, FileResult result) {
    results[places[&item - again.data()]] = std::move(result);
  });
  return results;
}

void run_in_order(Batch& batch, Crew& crew, Run& run) {
  const Task task = run.task;
  const bool in_place = batch.destination.in_place;
  Delivery delivery(std::move(batch.destination));
  if (task == Task::apply) batch.surveys = surveys_named_in(batch.items);
  const PlacedByScene placed_by = survey(batch.surveys, batch, crew);
  add_uses(batch, placed_by);
  if (task == Task::fix) add_scenes(batch, placed_by);
  const std::vector<size_t> order = order_of_work(batch, placed_by);
  std::vector<BatchItem> items;
  items.reserve(order.size());
  for (const size_t i : order) items.push_back(batch.items[i]);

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
}

}  // namespace hullcheck
