#include "audit/result.h"

#include "geometry/box.h"

namespace hullcheck {

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 3> names{"audited", "unreadable", "skipped"};
  return names.at(static_cast<size_t>(status));
}

std::string_view name_of(FixState state) {
  constexpr std::array<std::string_view, 4> names{"accepted", "offered", "dropped", "by-hand"};
  return names.at(static_cast<size_t>(state));
}

std::string_view name_of(Grade grade) {
  constexpr std::array<std::string_view, 4> names{"proven", "equivalent", "not-reproduced", "not-simulated"};
  return names.at(static_cast<size_t>(grade));
}

std::string_view name_of(Edit::Action action) {
  constexpr std::array<std::string_view, 4> names{"remove", "replace", "add", "rebind"};
  return names.at(static_cast<size_t>(action));
}

std::vector<FindingReport> unanswered_findings(const FileResult& file) {
  std::vector<FindingReport> unanswered = file.repair.remaining;
  for (const FixReport& fix : file.repair.fixes) {
    for (const FindingReport& answer :
         fix.state == FixState::accepted ? std::vector<FindingReport>{} : fix.answers) {
      const auto same = [&](const FindingReport& other) {
        return other.rule == answer.rule && other.problem == answer.problem;
      };
      if (const auto found = std::ranges::find_if(unanswered, same); found != unanswered.end())
        unanswered.erase(found);
    }
  }
  return unanswered;
}

FindingReport report_of(const Finding& finding, const Asset& asset) {
  const Body& body = asset.bodies[finding.body];
  FindingReport report{.rule = finding.rule,
                       .severity = finding.severity.value_or(Severity::error),
                       .body = body.name,
                       .other_body = finding.other_body ? asset.bodies[*finding.other_body].name : "",
                       .problem = finding.problem,
                       .advice = finding.advice,
                       .measured = finding.measured};
  for (const size_t collider : finding.colliders) report.colliders.push_back(body.colliders[collider].name);
  return report;
}

ColliderReport report_of(const Collider& collider) {
  ColliderReport report{.name = collider.name,
                        .kind = std::string(name_of(collider.shape.kind)),
                        .bounds = collider.cooked.bounds,
                        .trigger = collider.trigger};
  if (!report.bounds.isEmpty()) report.size = report.bounds.sizes();
  if (collider.solid() != nullptr && !collider.cooked.round)
    report.size = tightest_box(*collider.solid()).size;
  std::sort(report.size.begin(), report.size.end(), std::greater{});
  if (collider.cooked.ok()) {
    report.thickness = thickness_of(collider.shape, collider.cooked);
    report.volume = volume_of(collider.shape, collider.cooked);
  } else {
    report.failure = describe(collider.cooked.failure);
  }
  return report;
}

BodyReport report_of(const Body& body, bool with_meshes) {
  BodyReport report{body.name, std::string(name_of(body.role)), body.art->bounds(),
                    body.art->mesh().triangles.size()};
  for (const Collider& collider : body.colliders) {
    report.colliders.push_back(report_of(collider));
    if (with_meshes) report.colliders.back().mesh = collider.shape.mesh;
  }
  return report;
}

std::vector<FindingReport> findings_or_cause(const FileResult& file) {
  if (file.status != Status::unreadable) return findings_on_disk(file);
  return {{.rule = "unreadable-file", .problem = "Not audited: " + file.cause + "."}};
}

}  // namespace hullcheck
