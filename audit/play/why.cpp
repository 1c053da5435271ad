#include "audit/play/why.h"

#include <fmt/ranges.h>

#include "audit/play/simulation.h"
#include "audit/play/symptoms.h"
#include "audit/play/trial_view.h"
#include "base/text.h"
#include "geometry/units.h"

namespace hullcheck {
namespace {

// One body, with the findings and scenario results needed to answer questions about it.
struct Inquiry {
  const World& world;
  size_t index;
  const SimSettings& settings;
  const Findings& findings;  // The findings on every body in the world.
  std::vector<ScenarioResult> scenarios;
  // True if the user named a symptom. That is evidence of harm, so a note or a scenario's advice can then
  // count as a cause.
  bool has_a_complaint;
  bool is_singled_out;  // The user named this body, or it is the only one.

  const Body& body() const { return world[index]; }
};

struct Sighting {
  const ScenarioResult* scenario;
  const Mishap* mishap;
};

// Whether the scenario passed despite this mishap.
bool is_allowed(const Sighting& sighting) { return sighting.scenario->verdict == Verdict::pass; }

bool bears_on(std::string_view scenario, Symptom symptom) {
  return std::ranges::any_of(all_scenarios(), [&](const ScenarioInfo& info) {
    return info.name == scenario && std::ranges::count(info.symptoms, symptom) > 0;
  });
}

// The scenarios that showed the symptom. Failed scenarios come first.
std::vector<Sighting> sightings_of(const Inquiry& inquiry, Symptom symptom) {
  std::vector<Sighting> sightings;
  for (const ScenarioResult& scenario : inquiry.scenarios) {
    const auto mishap = std::ranges::find(scenario.mishaps, symptom, &Mishap::symptom);
    if (mishap != scenario.mishaps.end()) sightings.push_back({&scenario, &*mishap});
  }
  std::ranges::stable_sort(sightings, std::greater(), [](const Sighting& each) {
    const ScenarioResult& scenario = *each.scenario;
    return std::tuple(scenario.verdict == Verdict::fail, !is_allowed(each), scenario.is_conclusive,
                      scenario.name != "carry");
  });
  return sightings;
}

bool concerns(const Finding& finding, const Inquiry& inquiry) {
  const std::vector<Occupant>& occupants = inquiry.world.occupants();
  if (finding.body == inquiry.index) return true;
  // An orphan collider is a separate body. Its finding concerns the mesh that it was meant for. If that is
  // unknown, it concerns every mesh in the same file that has no collision.
  if (const Body& holder = *occupants[finding.body].definition; holder.orphan)
    return finding.other_body
               ? finding.other_body == inquiry.index
               : inquiry.body().colliders.empty() && holder.site.file == inquiry.body().site.file;
  if (finding.other_body) return false;
  // A definition's fault is reported on only one placement, but can concern the others too.
  const bool is_used_alike = occupants[finding.body].role == occupants[inquiry.index].role &&
                             is_same_stretch(stretch_of(inquiry.world.transform_of(finding.body)),
                                             stretch_of(inquiry.world.transform_of(inquiry.index)));
  return occupants[finding.body].definition == occupants[inquiry.index].definition &&
         (finding.made_by == MadeBy::file || is_used_alike);
}

// A box that buries a seat or a shelf explains only hovering. A box that closes a passage explains only the
// other symptoms.
bool can_cause(const Finding& finding, Symptom symptom) {
  if (finding.rule != "full-bounds-box") return true;
  const std::vector<Vec3>& line = finding.evidence.line;
  const bool buries_a_top = finding.measured.contains("buried_area") && line.size() == 2 &&
                            (line[1] - line[0]).normalized().y() > 0.7;
  return buries_a_top == (symptom == Symptom::hover);
}

const Finding* finding_behind(const Inquiry& inquiry, Symptom symptom,
                              const std::vector<Sighting>& sightings) {
  const bool has_failed = !sightings.empty() && sightings.front().scenario->verdict == Verdict::fail;
  const auto explains = [&](const Finding& finding, bool is_certain) {
    const bool is_serious = finding.severity != Severity::note;
    if (is_certain && can_cause(finding, symptom) &&
        (is_serious || (inquiry.is_singled_out && inquiry.body().colliders.empty())))
      return true;
    if (sightings.empty() || (!is_serious && is_allowed(sightings.front()))) return false;
    // A finding on one collider cannot explain a mishap that the scenario blames on another collider.
    const std::vector<std::string>& blamed = sightings.front().mishap->colliders;
    const auto is_blamed = [&](size_t collider) {
      return std::ranges::count(blamed, inquiry.world[finding.body].colliders[collider].name) > 0;
    };
    const bool agrees =
        finding.colliders.empty() || blamed.empty() || std::ranges::any_of(finding.colliders, is_blamed);
    return agrees && (inquiry.has_a_complaint || (is_serious && has_failed));
  };
  const SymptomInfo& info = info_on(symptom);
  for (const bool is_certain : {true, false}) {
    for (const std::string_view rule : is_certain ? info.certain : info.possible) {
      for (const Finding& finding : inquiry.findings) {
        if (finding.rule == rule && concerns(finding, inquiry) && explains(finding, is_certain))
          return &finding;
      }
    }
  }
  return nullptr;
}

std::string sentence(std::string clause) {
  if (clause.front() >= 'a' && clause.front() <= 'z') clause.front() += 'A' - 'a';
  return clause + '.';
}

// Looks for causes that no rule reports because they are often intended, such as a trigger or a static body.
bool explain_by_its_set_up(const Inquiry& inquiry, Answer& answer) {
  const Body& body = inquiry.body();
  if (!inquiry.has_a_complaint || !inquiry.is_singled_out) return false;
  const bool blocks_nothing =
      body.needs_no_collider || body.role == Role::trigger ||
      (!body.has_unread_shapes && std::ranges::none_of(body.colliders, &Collider::blocks));
  if (info_on(answer.symptom).needs_a_solid_body && blocks_nothing) {
    answer.cause = fmt::format("Nothing collides with {}, because {}.", body.name, why_not_simulated(body));
    answer.remedy = body.colliders.empty() ? "Add collision to it, by hand or with `hullcheck generate`."
                                           : "Set its collision to block, and put it on a layer that the "
                                             "game's traces and bodies collide with.";
    return true;
  }
  if (answer.symptom == Symptom::grab && body.role == Role::fixed && !body.is_kinematic) {
    answer.cause = fmt::format("{} is static, so physics cannot move it.", body.name);
    answer.remedy = "Make it a movable rigid body.";
    return true;
  }

  // A prop rests on the bottom of its collision, which may be above or below the bottom of its mesh.
  constexpr double visible = 0.02;  // m
  const Bounds collision = collision_bounds(body);
  if (body.art->empty() || collision.isEmpty() || !may_move(body)) return false;
  const double below = body.art->bounds().min().y() - collision.min().y();
  const bool hovers = answer.symptom == Symptom::hover && below > visible;
  if (!hovers && !(answer.symptom == Symptom::fall && below < -visible)) return false;
  const Collider& lowest = *std::ranges::min_element(body.colliders, {}, [](const Collider& collider) {
    return collider.blocks() && collider.cooked.ok() ? collider.cooked.bounds.min().y() : infinity;
  });
  answer.colliders = {lowest.name};
  answer.cause = fmt::format("{} ends {} {} the bottom of the mesh, so {} {} the floor by that much.",
                             lowest.name, format_length(std::abs(below)), hovers ? "below" : "above",
                             body.name, hovers ? "hovers above" : "sinks into");
  answer.remedy = "Line up the bottom of the collision with the bottom of the mesh.";
  return true;
}

std::string evidence_from(const std::vector<Sighting>& sightings) {
  constexpr size_t most_told = 2;
  std::vector<std::string> sentences;
  for (const auto& [scenario, mishap] : std::span(sightings).first(std::min(sightings.size(), most_told)))
    sentences.push_back(fmt::format("In `{}`, {}.", scenario->name, mishap->what));
  return fmt::format("{}", fmt::join(sentences, " "));
}

// Describes the scenarios that ran without reproducing the symptom.
std::string evidence_against(const Inquiry& inquiry, const Answer& answer) {
  std::vector<std::string> sentences;
  for (const ScenarioResult& scenario : answer.scenarios) {
    const bool tells_something = scenario.verdict == Verdict::pass || !scenario.remedy.empty();
    if (tells_something && (scenario.name != "carry" || answer.symptom == Symptom::stuck))
      sentences.push_back(fmt::format("In `{}`, {}.", scenario.name, scenario.message));
  }
  if (!sentences.empty() || answer.scenarios.empty()) return fmt::format("{}", fmt::join(sentences, " "));
  return fmt::format("No scenario could run on {}, because {}. Only the rules were checked.",
                     inquiry.body().name, answer.scenarios.front().message);
}

// A remedy that changes the game's settings and leaves the asset as it is.
std::string remedy_by_simulation(const Inquiry& inquiry, const Answer& answer,
                                 const std::vector<Sighting>& sightings) {
  std::vector<const ScenarioResult*> shown;
  shown.reserve(sightings.size());
  for (const Sighting& sighting : sightings) shown.push_back(sighting.scenario);
  if (std::string remedy = tunnelling_remedy(shown, inquiry.settings); !remedy.empty()) return remedy;
  for (const ScenarioResult* scenario : shown) {
    if (!scenario->remedy.empty()) return scenario->remedy;
  }
  for (const ScenarioResult& scenario : answer.scenarios) {
    if (scenario.verdict == Verdict::skip && !scenario.remedy.empty()) return scenario.remedy;
    if (const auto safe = scenario.measured.find("safe_speed");
        safe != scenario.measured.end() && shown.empty())
      return fmt::format(
          "If the game moves it faster than {:.1f} m/s, turn on CCD, or raise the physics rate from "
          "{:g} steps a second.",
          safe->second, inquiry.settings.rate);
  }
  return {};
}

bool shows_a_fault(const Inquiry& inquiry, const ScenarioResult& scenario) {
  // For a singled-out body, conclusive advice counts too: a user who asks about a rail may not know that the
  // ledge is on the next piece.
  if (scenario.is_conclusive) return scenario.verdict == Verdict::fail || inquiry.is_singled_out;
  return scenario.verdict == Verdict::fail && inquiry.has_a_complaint;
}

// `sighting` is null if no scenario showed the symptom.
void explain_by_a_finding(const Inquiry& inquiry, const Finding& finding, const Sighting* sighting,
                          Answer& answer) {
  const FindingReport report = report_of(finding, inquiry.world);
  answer.rule = report.rule;
  answer.cause = report.problem;
  answer.remedy = report.advice;
  answer.colliders = report.colliders;
  if (finding.other_body && finding.rule == "swallowed-body")
    answer.defined_in = text_of(inquiry.world[*finding.other_body].site.file);
  if (sighting == nullptr) {
    answer.evidence = "The rule found this in the file; no scenario reproduced it.";
  } else if (!sighting->mishap->colliders.empty() && (report.colliders.empty() || finding.other_body)) {
    answer.colliders = sighting->mishap->colliders;  // For two bodies, the mishap names a collider of each.
  }
}

std::vector<std::string> faults_of(const Inquiry& inquiry) {
  std::set<std::string> rules;
  for (const Finding& finding : inquiry.findings) {
    if (finding.severity != Severity::note && concerns(finding, inquiry)) rules.emplace(finding.rule);
  }
  return {rules.begin(), rules.end()};
}

Answer answer_for(const Inquiry& inquiry, Symptom symptom) {
  std::vector<Sighting> sightings = sightings_of(inquiry, symptom);
  const Finding* finding = finding_behind(inquiry, symptom, sightings);
  if (finding == nullptr) std::erase_if(sightings, is_allowed);
  Answer answer{.body = inquiry.body().name,
                .symptom = symptom,
                .is_reproduced = !sightings.empty(),
                .evidence = evidence_from(sightings),
                .defined_in = text_of(inquiry.body().site.file)};
  std::ranges::copy_if(inquiry.scenarios, std::back_inserter(answer.scenarios),
                       [&](const ScenarioResult& scenario) { return bears_on(scenario.name, symptom); });
  const std::string helps = remedy_by_simulation(inquiry, answer, sightings);
  const Sighting* first = sightings.empty() ? nullptr : &sightings.front();
  const bool scenario_finds_fault = first != nullptr && shows_a_fault(inquiry, *first->scenario);

  if (finding != nullptr) {
    explain_by_a_finding(inquiry, *finding, first, answer);
    // Thicker collision does not replace CCD, so give both remedies.
    if (first != nullptr && first->scenario->measured.contains("holds_with_ccd") && !helps.empty())
      answer.remedy +=
          " If the collision must stay as it is: " + lower_case(helps.substr(0, 1)) + helps.substr(1);
  } else if (scenario_finds_fault) {
    answer.cause = sentence(first->mishap->what);
    answer.colliders = first->mishap->colliders;
    const ScenarioResult& scenario = *first->scenario;
    const double trials = scenario.measured.at("cells");
    answer.evidence = fmt::format(
        "`{}` showed this {}.", scenario.name,
        trials == 1 && scenario.is_conclusive
            ? "by running the same test on the mesh and on the collision"
            : fmt::format("in {:g} of {:g} trials", scenario.measured.at("failed_cells"), trials));
    answer.remedy = helps.empty() ? "Reshape the collision to match the mesh at that place." : helps;
    if (scenario.suspect) answer.defined_in = text_of(inquiry.world[*scenario.suspect].site.file);
  } else if (!explain_by_its_set_up(inquiry, answer)) {
    if (first == nullptr) answer.evidence = evidence_against(inquiry, answer);
    answer.remedy = helps.empty() && first == nullptr ? info_on(symptom).elsewhere : helps;
    answer.other_faults = faults_of(inquiry);
  }
  return answer;
}

// The view replays a trial that showed the symptom, or else any trial that tested for it.
std::string view_of(const Answer& answer, const Inquiry& inquiry, MeshStore& meshes) {
  const auto relevance = [&](const ScenarioResult& scenario) {
    return std::tuple(scenario.verdict != Verdict::skip, !scenario.recording.actors.empty(),
                      !scenario.mishaps.empty() && scenario.mishaps.front().symptom == answer.symptom,
                      scenario.verdict == Verdict::fail);
  };
  const auto best = std::ranges::max_element(answer.scenarios, {}, relevance);
  const bool has_a_trial = best != answer.scenarios.end() && best->verdict != Verdict::skip;
  return trial_view(inquiry.world, inquiry.index, has_a_trial ? &*best : nullptr, answer.colliders, meshes);
}

// A pattern matches a body's whole name, or the last part of its path in a scene.
std::vector<size_t> bodies_asked_about(const World& world, const std::string& pattern) {
  std::vector<size_t> bodies = bodies_to_simulate(world);
  if (pattern.empty()) {
    // Leave orphan colliders out, because the answers for their meshes cover them.
    const auto is_orphan = [&](size_t body) { return world.occupants()[body].definition->orphan; };
    if (!std::ranges::all_of(bodies, is_orphan)) std::erase_if(bodies, is_orphan);
    return bodies;
  }
  bodies.clear();
  for (size_t body = 0; body < world.size(); ++body) {
    const std::string name = lower_case(world.occupants()[body].name);
    if (name == lower_case(pattern) || matches_pattern(lower_case(pattern), name) ||
        matches_pattern("**/" + lower_case(pattern), name))
      bodies.push_back(body);
  }
  return bodies;
}

}  // namespace

std::vector<Answer> answer_complaints(const Subject& subject, Project& project, World world,
                                      MeshStore& meshes) {
  const Job& job = subject.job;
  const std::vector<size_t> bodies = bodies_asked_about(world, job.body);
  if (bodies.empty()) return {};
  std::vector<Symptom> symptoms;
  for (size_t i = 0; i < symptom_names.size(); ++i) symptoms.push_back(static_cast<Symptom>(i));
  if (job.symptom) symptoms = {*job.symptom};

  SimSettings settings = subject.settings().sim;
  settings.scenarios.clear();
  for (const ScenarioInfo& scenario : all_scenarios()) {
    if (!job.symptom || bears_on(scenario.name, *job.symptom)) settings.scenarios.emplace(scenario.name);
  }
  SimRequest request = request_for(subject, project, world, settings);
  request.keeps_every_mishap = true;
  const Findings findings = all_findings(subject, world);
  std::vector<Answer> answers;
  for_each_body(world, bodies, subject.bench.budget, [&](size_t body) {
    const Inquiry inquiry{world,
                          body,
                          settings,
                          findings,
                          simulate(world, body, settings, request),
                          job.symptom.has_value(),
                          bodies.size() == 1 || !job.body.empty()};
    for (const Symptom symptom : symptoms) {
      Answer& answer = answers.emplace_back(answer_for(inquiry, symptom));
      if (job.draw && (answer.has_cause() || answer.is_reproduced || job.input.named))
        answer.view = view_of(answer, inquiry, meshes);
      for (ScenarioResult& scenario : answer.scenarios) trim_recording(scenario, job, world);
    }
  });
  return answers;
}

}  // namespace hullcheck
