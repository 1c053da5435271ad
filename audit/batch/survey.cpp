#include "audit/batch/survey.h"

#include "importers/format.h"

namespace hullcheck {
namespace {

const std::vector<PlacedFile>& files_placed_by(const Path& scene, const PlacedByScene& placed_by) {
  static const std::vector<PlacedFile> none;
  const auto found = placed_by.find(scene);
  return found != placed_by.end() ? found->second : none;
}

}  // namespace

std::vector<BatchItem> surveys_for(const std::vector<BatchItem>& items) {
  std::vector<BatchItem> surveys;
  for (const auto& [job, applied, baseline] : items) {
    if (items.size() == 1 || job.task == Task::inspect || !may_place_others(job.input.path)) continue;
    if (job.task == Task::fix || format_of(job.input.path)->decides_use)
      surveys.push_back({{Task::survey, job.input}, applied});
  }
  return surveys;
}

std::vector<BatchItem> surveys_named_in(const std::vector<BatchItem>& items) {
  std::vector<BatchItem> surveys;
  std::set<Path> seen;
  for (const auto& [job, applied, baseline] : items) {
    std::vector<Path> scenes = job.scenes;
    scenes.push_back(job.input.path);
    for (const Path& scene : scenes) {
      if (may_place_others(scene) && seen.insert(scene).second)
        surveys.push_back({{Task::survey, {scene, job.input.root}}, applied});
    }
  }
  return surveys;
}

void add_uses(Batch& batch, const PlacedByScene& placed_by) {
  std::map<Path, PlacedFile, ByText> uses;
  for (const auto& [scene, files] : placed_by) {
    for (const PlacedFile& file : files) {
      PlacedFile& use = uses[file.path];
      use.is_solid |= file.is_solid;
      use.simulates |= file.simulates;
      use.is_given_collision |= file.is_given_collision;
    }
  }
  if (uses.empty()) return;
  // If a level simulates a mesh that is in this run, the mesh's result reports its faults as a dynamic body.
  // For any other mesh, the level reports them.
  std::set<Path, ByText> in_the_run;
  for (const BatchItem& surveyed : batch.surveys)
    in_the_run.insert(batch.real_path_of(surveyed.job.input.path));
  for (auto& [job, applied, baseline] : batch.items) {
    const Path& own = batch.real_path_of(job.input.path);
    job.is_unplaced = !uses.contains(own);
    if (const auto use = uses.find(own); use != uses.end()) {
      job.is_given_collision = use->second.is_given_collision;
      job.is_never_solid = !use->second.is_solid && !job.is_given_collision;
      if (use->second.simulates) job.simulated.push_back(own);
    }
    for (const PlacedFile& file : files_placed_by(job.input.path, placed_by)) {
      if (uses[file.path].simulates && in_the_run.contains(file.path)) job.simulated.push_back(file.path);
    }
  }
}

void add_scenes(Batch& batch, const PlacedByScene& placed_by) {
  std::map<Path, std::set<Path>> scenes_placing;
  for (const auto& [scene, files] : placed_by) {
    for (const PlacedFile& file : files) {
      if (file.count > 0) scenes_placing[file.path].insert(scene);
    }
  }
  if (scenes_placing.empty()) return;
  for (auto& [job, applied, baseline] : batch.items) {
    std::set<Path> scenes = scenes_placing[batch.real_path_of(job.input.path)];
    for (const PlacedFile& file : files_placed_by(job.input.path, placed_by))
      scenes.insert(scenes_placing[file.path].begin(), scenes_placing[file.path].end());
    scenes.erase(job.input.path);
    job.scenes.assign(scenes.begin(), scenes.end());
  }
}

}  // namespace hullcheck
