#include "audit/batch/examine.h"

#include "audit/batch/overview.h"
#include "audit/fix/by_hand.h"
#include "audit/play/simulation.h"
#include "audit/play/why.h"
#include "base/hash.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

std::vector<PlacedFile> files_placed_in(const World& world) {
  std::map<Path, size_t> index_of;
  std::vector<PlacedFile> files;
  const auto index_for = [&](const Path& path) {
    const auto [entry, is_new] = index_of.try_emplace(path, files.size());
    if (is_new) files.push_back({path});
    return entry->second;
  };
  const auto add_opened_prefabs = [&](const Asset& scene) {
    for (const auto& [path, count] : scene.prefabs) {
      PlacedFile& file = files[index_for(path)];
      file.count += count;
      file.is_solid = true;
    }
  };
  std::map<const Asset*, size_t> seen;
  for (const Placement& placement : world.placements()) {
    const Asset& target = *placement.instance->target;
    if (target.is_stand_in || target.is_embedded || target.file == world.asset().file) continue;
    const auto [known, is_new] = seen.try_emplace(&target);
    if (is_new) known->second = index_for(target.file);
    PlacedFile& file = files[known->second];
    const bool is_solid = placement.overrides.response == Response::blocks;
    ++file.count;
    file.is_solid |= is_solid;
    file.simulates |=
        is_solid && placement.overrides.engine != Engine::any && placement.overrides.role == Role::dynamic;
    if (target.listing) add_opened_prefabs(target);
  }
  add_opened_prefabs(world.asset());
  for (const Path& model : world.asset().solid_models) files[index_for(model)].is_given_collision = true;
  return files;
}

void inspect(const World& world, const Job& job, FileResult& result) {
  for (size_t body = 0; body < world.size(); ++body)
    result.bodies.push_back(report_of(*world.borrow(body), job.geometry));
  if (const std::optional<std::vector<ListedPlacement>>& listing = world.asset().listing) {
    for (const ListedPlacement& listed : *listing) result.placements.push_back(report_of(listed));
    return;
  }
  for (const Placement& placement : world.placements()) {
    if (!placement.instance->target->is_embedded) result.placements.push_back(report_of(placement));
  }
}

void ask_why(const World& world, const Subject& subject, Project& project, FileResult& result) {
  result.answers = answer_complaints(subject, project, world, result.meshes);
  if (!result.answers.empty()) return;
  // List the bodies, so that the caller can suggest a name.
  for (const Occupant& occupant : world.occupants()) result.bodies.push_back({occupant.name});
}

void audit_and_repair(const Subject& subject, const Project& project, FileResult& result) {
  const Revision revision = revision_of(subject, project);
  result.findings = report_findings(subject, revision, result.meshes);
  result.has_collision = std::ranges::any_of(revision.world.occupants(), [](const Occupant& body) {
    const Body& own = *body.definition;
    return (!own.colliders.empty() && !own.orphan) || own.has_unread_shapes || own.uses_complex_as_simple;
  });
  if (!makes_fixes(subject.job.task)) return;
  result.repair = format_of(subject.file)->by_hand.empty()
                      ? repair(subject, revision, subject.job.input.root, result.meshes)
                      : repair_by_hand(subject, revision, result.meshes);
}

FileResult examine_asset(const Subject& subject, Project& project) {
  const Task task = subject.job.task;
  const World world(project.definition(subject.file));
  const Asset& asset = world.asset();
  FileResult result{.units = asset.units,
                    .placed = files_placed_in(world),
                    .editor_path = asset.editor_path,
                    .notes = asset.notes,
                    .unchecked = asset.notes,
                    .imported_from = text_of(asset.source_file.value_or(Path()))};
  if (task == Task::inspect) inspect(world, subject.job, result);
  if (task == Task::sim) simulate_file(subject, project, world, result);
  if (task == Task::why) ask_why(world, subject, project, result);
  if (reports_findings(task)) audit_and_repair(subject, project, result);
  if (subject.bench.budget.was_spent()) {
    result.notes.push_back(result.unchecked.emplace_back(
        makes_fixes(task)
            ? fmt::format("Some fixes were not tried, because {}, or use --no-sim.",
                          subject.bench.budget.excuse())
            : fmt::format("Some bodies were not simulated, because {}.", subject.bench.budget.excuse())));
  }
  const bool is_a_scene = world.size() > 1 && (is_scene_path(subject.file) || !world.placements().empty());
  if (subject.job.draw && (task == Task::inspect || (reports_findings(task) && is_a_scene)))
    result.overview = overview_of(world, result.meshes);
  return result;
}

FileResult result_or_cause(const Job& job, Workbench& bench, Project& project) {
  if (!job.input.problem.empty()) return {.status = Status::unreadable, .cause = job.input.problem};
  if (!is_asset_path(job.input.path))
    return {.status = Status::skipped, .cause = "it is not a kind of file that hullcheck reads"};
  try {
    const auto places_others = format_of(job.input.path)->places_others;
    if (job.task == Task::survey && places_others != nullptr && !places_others(job.input.path, project))
      return {.status = Status::skipped, .cause = "it places nothing"};
    return examine_asset({job, bench}, project);
  } catch (const NotAnAsset& error) {
    return {.status = Status::skipped, .cause = error.what()};
  } catch (const ReadError& error) {
    return {.status = Status::unreadable, .cause = error.what()};
  } catch (const UsageError& error) {
    return {.status = Status::unreadable,
            .cause = fmt::format("a file that it refers to has a broken config: {}", error.what())};
  } catch (const std::bad_alloc&) {
    throw;  // The worker exits, and the pool reports the memory limit.
  } catch (const std::exception& error) {
    return {.status = Status::unreadable, .cause = fmt::format("hullcheck failed on it ({})", error.what())};
  }
}

}  // namespace

FileResult examine(const Job& job, Workbench& bench) {
  const auto import_settings = [&](const Path& file) {
    ImportSettings settings = bench.settings_for(file).settings->import;
    if (settings.role == Role::unknown && !job.simulated.empty() &&
        std::ranges::count(job.simulated, real_path(file)) > 0)
      settings.role = Role::dynamic;
    settings.for_generating = (job.generation != Generation::none || job.task == Task::apply) &&
                              file.lexically_normal() == job.input.path.lexically_normal();
    settings.for_a_survey = job.task == Task::survey;
    return settings;
  };
  bench.budget =
      TimeBudget(bench.limits_time ? bench.settings_for(job.input.path).settings->seconds : infinity);
  Project project(import_settings, bench.shelf);
  for (const auto& [path, bytes, is_pending] : job.rewritten)
    is_pending ? project.files.set_pending(path, share(bytes)) : project.files.replace(path, share(bytes));
  FileResult result = result_or_cause(job, bench, project);
  result.path = text_of(job.input.path);
  result.root = text_of(job.input.root);
  result.named = job.input.named;
  result.scenes = job.scenes;
  result.searches = std::move(project.searches);
  for (const Path& path : project.files.touched) {
    const Bytes bytes = project.files.held(path);
    result.sources.push_back({text_of(path), bytes ? hash_of(*bytes) : ""});
  }
  return result;
}

}  // namespace hullcheck
