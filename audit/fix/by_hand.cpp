#include "audit/fix/by_hand.h"

#include "audit/fix/requests.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

// Only the imported asset's own faults are fixed: the source may hold other meshes, and other faults.
Repair repair_source(const Subject& imported, const Revision& original, const Path& file, MeshStore& meshes) {
  Subject source{imported.job, imported.bench, file};
  Settings settings = source.settings();
  for (const Rule& rule : all_rules()) {
    const auto is_reported = [&](const Finding& finding) {
      return finding.rule == rule.name && !finding.hidden &&
             !is_waived(finding, original.world, imported.applied);
    };
    if (std::ranges::none_of(original.findings, is_reported)) settings.rules.disabled.emplace(rule.name);
  }
  const bool has_work = imported.job.generation == Generation::none
                            ? settings.rules.disabled.size() < all_rules().size()
                            : !requests_for(imported, original).empty();
  if (source.applied.excluded || !has_work) return {};
  source.applied.settings = std::make_shared<Settings>(std::move(settings));
  const Path& source_root = imported.settings().import.source_root;
  const bool is_under_source_root = !source_root.empty() && is_within(file, source_root);
  try {
    return repair(source, revision_of(source, original.project),
                  is_under_source_root ? source_root : imported.job.input.root, meshes);
  } catch (const ReadError&) {
    return {};
  }
}

// What was reviewed as a fix to the asset itself must not be made in its source instead.
bool is_planned_for_itself(const Subject& subject) {
  return std::ranges::any_of(subject.job.planned, [&](const FixReport& fix) {
    return format_of(path_from(fix.answers.front().defined_in)) == format_of(subject.file);
  });
}

}  // namespace

Repair repair_by_hand(const Subject& subject, const Revision& original, MeshStore& meshes) {
  const std::optional<Path>& source = original.world.asset().source_file;
  if (source && !subject.job.is_never_solid && !is_planned_for_itself(subject)) {
    Repair result = repair_source(subject, original, *source, meshes);
    if (!result.outputs.empty()) {
      result.remaining = report_findings(subject, original, meshes);  // These stay until a reimport.
      result.instruction = fmt::format(
          "These fixes are for its source file, {}. Once that file is written, reimport the mesh.", *source);
      return result;
    }
  }
  return repair(subject, original, subject.job.input.root, meshes);
}

}  // namespace hullcheck
