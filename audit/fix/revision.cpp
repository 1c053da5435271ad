#include "audit/fix/revision.h"

namespace hullcheck {
namespace {

// A waiver for one placement must not excuse the others that are used in the same way.
InstanceGroups groups_by_waiver(const World& world, const std::vector<Waiver>& waivers) {
  InstanceGroups groups;
  for (size_t i = 0; i < waivers.size(); ++i) {
    for (const Occupant& occupant : world.occupants()) {
      if (occupant.instance && waivers[i].covers(waivers[i].rule, occupant.name))
        groups[*occupant.instance].insert(i);
    }
  }
  return groups;
}

}  // namespace

bool is_waived(const Finding& finding, const World& world, const Applied& applied) {
  return applied.waiver_for(finding.rule, world.occupants()[finding.body].name) != nullptr;
}

Revision revision_of(const Subject& subject, Project project) {
  World world(project.definition(subject.file));
  Findings findings = subject.bench.checker.check(
      world, subject.settings().rules, groups_by_waiver(world, subject.applied.waivers),
      subject.job.task == Task::audit ? Checker::Inherited::may_be_skipped : Checker::Inherited::all);
  if (subject.job.is_never_solid && subject.file == subject.job.input.path) {
    for (Finding& finding : findings) {
      finding.severity = Severity::note;
      finding.advice += " Wherever it is placed, its collision is off or only detects overlaps.";
    }
  }
  for (Finding& finding : findings) {
    if (finding.rule != "missing-collision") continue;
    // If a scene gives this mesh its collision, the scene's report covers it.
    finding.inherited |= subject.job.is_given_collision;
    if (subject.job.is_unplaced && finding.severity == Severity::warning &&
        !subject.settings().rules.severities.contains(finding.rule))
      finding.severity = Severity::note;
  }
  hide_effects(findings, [&](const Finding& cause) { return is_waived(cause, world, subject.applied); });
  return {std::move(project), std::move(world), std::move(findings)};
}

}  // namespace hullcheck
