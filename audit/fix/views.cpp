#include "audit/fix/views.h"

#include "audit/results/json_parts.h"

namespace hullcheck {
namespace {

// The volume in which the finding's two bodies overlap.
Mesh overlap_of(const Finding& finding, const World& world) {
  Mesh overlap;
  if (!finding.other_body) return overlap;
  for (const Solid* own : blocking_solids(world[finding.body])) {
    for (const Solid* other : blocking_solids(world[*finding.other_body])) {
      if (const auto shared = make_solid(corners_of(intersection(*own, *other))))
        append(overlap, shared->surface);
    }
  }
  return overlap;
}

// A finding lists only the colliders of its first body. The other body's colliders are at fault too if they
// intersect those.
bool is_at_fault(const Finding& finding, const World& world, size_t body, size_t collider) {
  if (body == finding.body) return std::ranges::count(finding.colliders, collider) > 0;
  const Solid* theirs = world[body].colliders[collider].solid();
  return theirs != nullptr && std::ranges::any_of(finding.colliders, [&](size_t listed) {
           const Solid* own = world[finding.body].colliders[listed].solid();
           return own != nullptr && make_solid(corners_of(intersection(*own, *theirs)));
         });
}

Json evidence_view(const Finding& finding, const World& world, MeshStore& meshes) {
  const Evidence& evidence = finding.evidence;
  Json view{{"line", list_json(evidence.line, point_json)},
            {"label", evidence.label},
            {"spots", nullptr},
            {"overlap", nullptr}};
  if (!evidence.spots.empty()) view["spots"] = store_mesh({evidence.spots, {}}, true, meshes);
  if (const Mesh overlap = overlap_of(finding, world); !overlap.points.empty())
    view["overlap"] = store_mesh(overlap, false, meshes);
  return view;
}

// Picks the failure that is clearest to watch: a body going through a wall, or else the one that moves
// furthest.
const ScenarioChange* change_to_replay(const FixReport& report) {
  const auto interest = [](const ScenarioChange& change) {
    const auto moved = change.before.measured.find("displacement");
    return std::tuple(change.before.verdict == Verdict::fail, change.after.verdict == Verdict::pass,
                      change.before.name == "push", change.before.name == "spawn",
                      moved == change.before.measured.end() ? 0 : moved->second);
  };
  const auto best = std::ranges::max_element(report.scenarios, {}, interest);
  return best != report.scenarios.end() && best->before.verdict == Verdict::fail ? &*best : nullptr;
}

// Adds to `bodies` any others that appear in the replay.
Json replay_view(const FixInContext& fix, SimSettings settings, std::vector<size_t>& bodies) {
  const ScenarioChange* change = change_to_replay(fix.report);
  if (change == nullptr) return {};
  const auto place_of = [&](size_t body) { return place_among(bodies, body); };
  settings.scenarios = {change->before.name};
  const SimRequest request{.records = true, .trial = change->before.worst_trial};
  const auto place_of_later = [&](size_t body) {
    return place_of(std::ranges::find(fix.body_map, body) - fix.body_map.begin());
  };
  return {
      {"name", change->before.name},
      {"cell", change->before.worst},
      {"before", recording_view(simulate(fix.before, change->body, settings, request).front(), place_of)},
      {"after",
       recording_view(simulate(fix.after, fix.body_map[change->body].value_or(0), settings, request).front(),
                      place_of_later)}};
}

}  // namespace

std::string finding_view(const Finding& finding, const World& world, MeshStore& meshes) {
  Json bodies = Json::array();
  for (const size_t index : std::set{finding.body, finding.other_body.value_or(finding.body)}) {
    const Body& body = world[index];
    Json colliders = Json::array();
    for (size_t i = 0; i < body.colliders.size(); ++i) {
      colliders.push_back(collider_view(body.colliders[i],
                                        is_at_fault(finding, world, index, i) ? "flagged" : "kept", meshes));
    }
    bodies.push_back({{"name", body.name},
                      {"art", art_view(*body.art, meshes)},
                      {"before", colliders},
                      {"after", nullptr}});
  }
  return json_text(
      {{"bodies", bodies}, {"evidence", evidence_view(finding, world, meshes)}, {"replay", nullptr}});
}

std::vector<FindingReport> report_findings(const Subject& subject, const Revision& revision,
                                           MeshStore& meshes) {
  std::vector<FindingReport> reports;
  std::vector<size_t> index_of;
  for (const Finding& finding : revision.findings) {
    index_of.push_back(reports.size());
    if (finding.inherited) continue;
    reports.push_back(report_of(finding, revision.world));
    reports.back().causes = finding.causes;
    if (subject.job.draw) reports.back().view = finding_view(finding, revision.world, meshes);
  }
  for (FindingReport& report : reports) {
    for (size_t& cause : report.causes) cause = index_of[cause];
  }
  return reports;
}

std::string fix_view(const FixInContext& fix, const SimSettings& settings, MeshStore& meshes) {
  // One placement shows the change; the others would only spread the view over the whole scene.
  std::set<size_t> concerned{fix.attempt.finding.body,
                             fix.attempt.finding.other_body.value_or(fix.attempt.finding.body)};
  for (const Change& change : fix.attempt.proposal.changes)
    concerned.insert({change.body, owner_after(change)});
  std::vector<size_t> shown(concerned.begin(), concerned.end());
  const Json replay = replay_view(fix, settings, shown);
  Json bodies = Json::array();
  for (const size_t index : shown) {
    const Body& body = fix.before[index];
    Json before = Json::array();
    std::vector<Bounds> kept;
    for (size_t i = 0; i < body.colliders.size(); ++i) {
      const bool goes = is_changed(fix.attempt.proposal.changes, index, i);
      before.push_back(collider_view(body.colliders[i], goes ? "removed" : "kept", meshes));
      if (!goes) kept.push_back(body.colliders[i].cooked.bounds);
    }
    Json after = Json::array();
    const std::optional<size_t> later = fix.body_map[index];
    for (const Collider& collider :
         later ? std::span(fix.after[*later].colliders) : std::span<const Collider>()) {
      const bool was_there = std::ranges::any_of(
          kept, [&](const Bounds& old) { return old.isApprox(collider.cooked.bounds, 1e-9); });
      after.push_back(collider_view(collider, was_there ? "kept" : "added", meshes));
    }
    bodies.push_back(
        {{"name", body.name}, {"art", art_view(*body.art, meshes)}, {"before", before}, {"after", after}});
  }
  return json_text({{"bodies", bodies},
                    {"evidence", evidence_view(fix.attempt.finding, fix.before, meshes)},
                    {"replay", replay}});
}

}  // namespace hullcheck
