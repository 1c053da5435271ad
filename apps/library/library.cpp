// Implements the public header with the same batches that the program runs.
#include "apps/library/hullcheck/hullcheck.h"
#include "audit/batch/batch.h"
#include "base/version.h"
#include "reports/reports.h"

namespace hullcheck::api {
namespace {

File public_file(const FileResult& result) {
  File file{path_from(result.path), std::string(name_of(result.status)), {}, result.repair.written};
  for (const FindingReport& finding : findings_or_cause(result)) {
    file.findings.push_back({finding.rule, std::string(name_of(finding.severity)), finding.body,
                             finding.colliders, finding.message(), finding.measured});
  }
  return file;
}

Report run(Task task, const Paths& paths, const Options& options, const Path& out = {}) {
  ConfigChoice choice{options.config, options.isolated};
  for (const auto& [key, value] : options.settings) choice.flags.push_back({key, parse_value(value), key});
  Configuration configuration(choice);
  for (const Path& path : paths) check_exists(path);

  const Discovery found = discover(paths);
  Batch batch = plan_batch({task}, found.inputs, configuration);
  if (task == Task::audit) load_baselines(batch, {});
  batch.coverage = coverage_of(found, configuration);
  // No workers are used: a worker is a copy of the running program, which here is the caller's.
  batch.destination.folder = out;
  const Run results = run_batch(task, std::move(batch));
  Report report{exit_code(results), {}, json_report(results)};
  for (const FileResult& result : results.files) report.files.push_back(public_file(result));
  return report;
}

}  // namespace

Report audit(const Paths& paths, const Options& options) { return run(Task::audit, paths, options); }

Report simulate(const Paths& paths, const Options& options) { return run(Task::sim, paths, options); }

Report fix(const Paths& paths, const std::filesystem::path& out, const Options& options) {
  return run(Task::fix, paths, options, out);
}

std::string version() { return std::string(hullcheck::version()); }

}  // namespace hullcheck::api
