#include "audit/fix/package.h"

#include "importers/import.h"

namespace hullcheck {
namespace {

// Only the package's own faults are fixed: the source may hold other meshes, and other faults.
Repair repair_source(const Job& job, const Revision& package, const Path& source, FileResult& result) {
  Settings settings = *job.settings;
  for (const Rule& rule : all_rules()) {
    if (std::ranges::count(result.findings, rule.name, &FindingReport::rule) == 0)
      settings.rules.disabled.emplace(rule.name);
  }
  Job source_job = job;
  const Path& source_root = settings.import.source_root;
  source_job.input = {source,
                      !source_root.empty() && is_within(source, source_root) ? source_root : job.input.root};
  source_job.settings = std::make_shared<Settings>(settings);
  Revision revision{package.files};
  try {
    revision.asset = import_asset(source, revision.files, settings.import);
  } catch (const ReadError&) {
    return {};
  }
  revision.findings = run_rules_with_hidden(revision.asset, settings.rules);
  Repair repaired = repair(source_job, revision, result.meshes);
  if (!repaired.outputs.empty()) result.write_root = source_job.input.root.generic_string();
  return repaired;
}

}  // namespace

void repair_package(const Job& job, const Revision& package, FileResult& result) {
  if (package.asset.source_file && !result.findings.empty()) {
    result.repair = repair_source(job, package, *package.asset.source_file, result);
    if (!result.repair.outputs.empty()) {
      result.repair.remaining = result.findings;  // Until it is imported again.
      result.repair.instruction =
          fmt::format("These fixes are for its source, {}. Once that is written, reimport the mesh.",
                      package.asset.source_file->generic_string());
      return;
    }
  }
  result.repair = repair(job, package, result.meshes);
  for (FixReport& fix : result.repair.fixes) {
    if (fix.state == FixState::dropped) continue;
    fix.state = FixState::by_hand;
    result.repair.instruction =
        "hullcheck never writes a .uasset. Enter these shapes under Collision in the Static Mesh Editor.";
  }
}

}  // namespace hullcheck
