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
  std::vector<std::string> colliders;  // The colliders to blame. They may belong to another body.
  std::optional<Vec3> point;           // Where it happened, in the file's space.
};

struct ScenarioResult {
  std::string name;
  std::string body;
  Verdict verdict = Verdict::skip;
  std::string message;
  std::string remedy;                      // A sentence or two; empty if there is no remedy.
  std::vector<Mishap> mishaps;             // The worst mishap of each symptom, worst first.
  bool is_conclusive = false;              // The art was tested too, and only the collision failed.
  std::optional<size_t> suspect;           // Set if only another body's collision is to blame.
  std::map<std::string, double> measured;  // In SI units.
  size_t worst_trial = 0;
  std::string worst;  // That trial's pose, speed and offset.
  Recording recording;
};

struct Entrance;

struct SimRequest {
  bool records = false;
  // The trial to record; by default, the worst. Trials are laid out from the render mesh, so a trial's number
  // means the same before and after a fix.
  std::optional<size_t> trial;
  bool finds_remedies = false;      // Run a failed scenario again, to find the settings with which it passes.
  bool keeps_every_mishap = false;  // Keep the mishaps even of a scenario that passes in spite of them.
  std::shared_ptr<const std::vector<Entrance>> entrances;  // For `fit` and `carry`.
};

struct ScenarioInfo {
  std::string_view name;
  std::vector<Symptom> symptoms;  // The symptoms that the scenario can show.
  bool guards_fixes = false;      // A fix may not turn it from pass to fail.
  bool about_thinness = false;    // It cannot fail on a body that meets the thickness limits.
  bool uses_entrances = false;
};
std::vector<ScenarioInfo> all_scenarios();

inline bool runs(const SimSettings& settings, std::string_view scenario) {
  return settings.scenarios.empty() || settings.scenarios.contains(scenario);
}

// Runs the selected scenarios on one body among its neighbours. The same input gives bit-identical results.
std::vector<ScenarioResult> simulate(const World& scene, size_t body, const SimSettings& settings,
                                     const SimRequest& request = {});

// Why no scenario can run on the body, as a clause: "it has no collision". Empty if they can.
std::string why_not_simulated(const Body& body);

// A sentence that names the settings which stop the tunnelling in all these results. Empty if no setting
// does.
std::string tunnelling_remedy(std::span<const ScenarioResult* const> results, const SimSettings& settings);

// Whether the body's collision, taken as a whole, meets the rules' thickness limits.
bool meets_thickness_limits(const Body& body, const SimSettings& settings);

}  // namespace hullcheck
