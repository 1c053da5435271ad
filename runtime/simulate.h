// Running the scenarios on an asset.
#pragma once

#include <map>

#include "runtime/physics/recording.h"
#include "runtime/settings.h"

namespace hullcheck {

enum class Verdict { pass, fail, advice, skip };
std::string_view name_of(Verdict verdict);

// A fault as a player meets it.
enum class Symptom { grab, tunnel, launch, hover, stuck, snag, fall };
constexpr std::array<std::string_view, 7> symptom_names{"grab",  "tunnel", "launch", "float",
                                                        "stuck", "snag",   "fall"};
inline std::string_view name_of(Symptom symptom) { return symptom_names.at(static_cast<size_t>(symptom)); }

// What went wrong in one trial.
struct Mishap {
  Symptom symptom = Symptom::stuck;
  std::string what;                    // A clause: "a crate fell through the seat".
  std::vector<std::string> colliders;  // Those to blame. They may be another body's.
  std::optional<Vec3> point;           // Where it happened, in the file's space.
};

struct ScenarioResult {
  std::string name;
  std::string body;
  Verdict verdict = Verdict::skip;
  std::string message;
  std::string remedy;                      // A sentence or two; empty if it has none to give.
  std::vector<Mishap> mishaps;             // The worst one of each symptom, starting with the worst of all.
  bool is_conclusive = false;              // It ran the art too, and only the collision failed.
  std::optional<size_t> suspect;           // Another body, if the fault is in that one's collision alone.
  std::map<std::string, double> measured;  // In SI units.
  size_t worst_trial = 0;
  std::string worst;  // That trial's pose, speed and offset.
  Recording recording;
};

struct Entrance;

struct SimRequest {
  bool records = false;
  // The one to record, or else the worst. Trials are laid out by the render mesh, so a number means the same
  // run before and after a fix.
  std::optional<size_t> trial;
  bool finds_remedies = false;      // Run a failed scenario again, to find the settings with which it passes.
  bool keeps_every_mishap = false;  // Even the few that a scenario allows, and still passes.
  std::shared_ptr<const std::vector<Entrance>> entrances;  // For `fit` and `carry`.
};

struct ScenarioInfo {
  std::string_view name;
  std::vector<Symptom> symptoms;  // Those that it can show.
  bool guards_fixes = false;      // A fix may not turn it from pass to fail.
  bool about_thinness = false;    // It cannot fail on a body that meets the thickness limits.
  bool uses_entrances = false;
};
std::vector<ScenarioInfo> all_scenarios();

inline bool runs(const SimSettings& settings, std::string_view scenario) {
  return settings.scenarios.empty() || settings.scenarios.contains(scenario);
}

// The settings' scenarios, on one body among its neighbours. The same input gives the same bits.
std::vector<ScenarioResult> simulate(const World& scene, size_t body, const SimSettings& settings,
                                     const SimRequest& request = {});

// Why no scenario can run on the body, as a clause: "it has no collision". Empty if they can.
std::string why_not_simulated(const Body& body);

// The settings that stop the tunnelling which all of these results showed, as a sentence. Empty if none does.
std::string tunnelling_remedy(std::span<const ScenarioResult* const> results, const SimSettings& settings);

// Whether the body's collision, taken as a whole, is as thick as the rules ask.
bool meets_thickness_limits(const Body& body, const SimSettings& settings);

}  // namespace hullcheck
