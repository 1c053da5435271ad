#include "audit/play/simulation.h"

#include "audit/play/trial_view.h"
#include "importers/format.h"
#include "runtime/fit/entrances.h"

namespace hullcheck {
namespace {

std::vector<Entrance> entrances_named(const Path& file, Project& project) {
  std::vector<Entrance> entrances = entrances_of_file(World(project.definition(file)));
  if (entrances.empty())
    refuse(
        "no opening was found; hullcheck looks for a hole in an upright wall, between two jambs and under a "
        "lintel");
  return entrances;
}

std::set<const Body*> faulty_bodies(const Subject& subject, const World& world) {
  std::set<const Body*> faulty;
  for (const Finding& finding : all_findings(subject, world)) {
    if (finding.severity == Severity::note) continue;
    for (const size_t body : {finding.body, finding.other_body.value_or(finding.body)})
      faulty.insert(world.occupants()[body].definition);
  }
  return faulty;
}

}  // namespace

std::vector<size_t> bodies_to_simulate(const World& world) {
  std::vector<size_t> bodies;
  std::set<const Body*> seen;
  for (size_t body = 0; body < world.size(); ++body) {
    const Occupant& occupant = world.occupants()[body];
    if (!world.are_scenery(body, body) ||
        (!occupant.collision.isEmpty() && !occupant.art.isEmpty() && seen.insert(occupant.definition).second))
      bodies.push_back(body);
  }
  return bodies;
}

SimRequest request_for(const Subject& subject, Project& project, const World& world,
                       const SimSettings& settings) {
  const Job& job = subject.job;
  SimRequest request{.records = job.timeline || job.replay || job.draw, .finds_remedies = true};
  const auto needs_entrances = [&](const ScenarioInfo& scenario) {
    return scenario.uses_entrances && runs(settings, scenario.name);
  };
  if (std::ranges::any_of(all_scenarios(), needs_entrances))
    request.entrances = std::make_shared<std::vector<Entrance>>(
        job.through.empty() ? doorways_in(world) : entrances_named(job.through, project));
  return request;
}

Findings all_findings(const Subject& subject, const World& world) {
  RuleSettings rules = subject.settings().rules;
  rules.disabled.clear();
  return subject.bench.checker.check(world, rules);
}

void for_each_body(World& world, const std::vector<size_t>& bodies, TimeBudget& budget,
                   const std::function<void(size_t)>& visit) {
  constexpr size_t most_kept = 64;
  for (size_t i = 0; i < bodies.size() && !budget.is_spent(); ++i) {
    visit(bodies[i]);
    if ((i + 1) % most_kept == 0) world.forget_built();
  }
}

void trim_recording(ScenarioResult& result, const Job& job, const World& world) {
  if (!job.replay) result.recording.actors = {};
  if (!job.replay && !job.timeline) result.recording.timeline = {};
  for (Actor& actor : result.recording.actors) {
    if (actor.body) actor.name = world.occupants()[*actor.body].name;
  }
}

void simulate_file(const Subject& subject, Project& project, World world, FileResult& file) {
  const SimSettings& settings = subject.settings().sim;
  if (const Job& job = subject.job; job.input.path == job.through) {
    // Only check that the file has an opening. It gets no scenario results.
    entrances_named(job.through, project);
    return;
  }
  const SimRequest request = request_for(subject, project, world, settings);
  std::optional<std::set<const Body*>> faulty;
  const auto is_faulty = [&](size_t body) {
    if (!faulty) faulty = faulty_bodies(subject, world);
    return faulty->contains(world.occupants()[body].definition);
  };
  for_each_body(world, bodies_to_simulate(world), subject.bench.budget, [&](size_t body) {
    for (ScenarioResult& result : simulate(world, body, settings, request)) {
      // A failure becomes advice if no rule finds a fault, unless the scenario compared the collision with
      // the mesh.
      if (result.verdict == Verdict::fail && !result.is_conclusive &&
          !is_faulty(result.suspect.value_or(body))) {
        result.verdict = Verdict::advice;
        result.message += "; no rule finds a fault here, so this may be intended";
      }
      if (subject.job.draw) {
        // Replays of every pass in a whole folder would take hundreds of megabytes.
        const bool is_worth_drawing =
            result.verdict != Verdict::skip && (result.verdict != Verdict::pass || subject.job.input.named);
        file.scenario_views.push_back(is_worth_drawing ? trial_view(world, body, &result, {}, file.meshes)
                                                       : "");
      }
      trim_recording(result, subject.job, world);
      file.scenarios.push_back(std::move(result));
    }
  });
}

}  // namespace hullcheck
