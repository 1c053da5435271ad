#include "audit/examine.h"

#include "audit/fix/package.h"
#include "audit/hash.h"
#include "importers/import.h"

namespace hullcheck {
namespace {

FileResult examine_asset(const Job& job, SourceFiles& files) {
  for (const auto& [source, fixed] : job.stand_ins) files.replace(source, share(read_file(fixed)));
  Asset asset = import_asset(job.input.path, files, job.settings->import);
  FileResult result{.units = asset.units, .editor_path = asset.editor_path, .notes = asset.notes};
  if (job.task == Task::inspect) {
    for (const Body& body : asset.bodies) result.bodies.push_back(report_of(body, job.draw));
    return result;
  }
  if (job.task == Task::sim) {
    for (size_t body = 0; body < asset.bodies.size(); ++body) {
      std::ranges::move(simulate(asset, body, job.settings->sim, {.wanted = job.timeline}),
                        std::back_inserter(result.scenarios));
    }
    for (ScenarioResult& scenario : result.scenarios) scenario.recording.actors = {};
    return result;
  }
  Findings findings = run_rules_with_hidden(asset, job.settings->rules);
  const Revision revision{files, std::move(asset), std::move(findings)};
  result.findings = report_findings(job, revision, result.meshes);
  for (FindingReport& finding : result.findings) {
    if (!result.editor_path.empty())
      finding.advice += fmt::format(" It is {} in the editor.", result.editor_path);
  }
  if (!makes_fixes(job.task)) return result;
  if (revision.asset.is_package) {
    repair_package(job, revision, result);
  } else {
    result.repair = repair(job, revision, result.meshes);
  }
  return result;
}

FileResult result_or_cause(const Job& job, SourceFiles& files) {
  if (!job.input.problem.empty()) return {.status = Status::unreadable, .cause = job.input.problem};
  if (!is_asset_path(job.input.path))
    return {.status = Status::skipped, .cause = "it is not a kind of file that hullcheck reads"};
  try {
    return examine_asset(job, files);
  } catch (const NotAnAsset& error) {
    return {.status = Status::skipped, .cause = error.what()};
  } catch (const ReadError& error) {
    return {.status = Status::unreadable, .cause = error.what()};
  } catch (const std::bad_alloc&) {
    throw;  // The worker ends, and the limit is reported.
  } catch (const std::exception& error) {
    return {.status = Status::unreadable, .cause = fmt::format("hullcheck failed on it ({})", error.what())};
  }
}

}  // namespace

FileResult examine(const Job& job) {
  SourceFiles files(job.settings->import.limits);
  FileResult result = result_or_cause(job, files);
  for (const auto& [path, bytes] : files.all())
    result.sources.push_back({path.generic_string(), hash_of(*bytes)});
  for (const Path& path : files.absent()) result.sources.push_back({path.generic_string(), ""});
  result.path = job.input.path.generic_string();
  result.root = job.input.root.generic_string();
  return result;
}

}  // namespace hullcheck
