// The interface of a scenario, and helpers that scenarios share. Each scenario is listed in simulate.cpp.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "geometry/units.h"
#include "runtime/physics/world.h"
#include "runtime/places.h"
#include "runtime/simulate.h"

namespace hullcheck::runtime {

struct Fitting;

// One body under test. It always has a render mesh. Probes aim by that mesh, never by the collision.
struct Stage {
  const World& scene;
  size_t index;
  const SimSettings& settings;
  const SimRequest& request;
  // The bodies that are placed together with this one, and within a hand's width of it.
  std::vector<size_t> neighbours;

  const Body& body() const { return scene[index]; }
  const Art& art() const { return *body().art; }

  // The physics shape of any body in the scene, at its authored pose. Built on first use.
  const BodyShape& shape(size_t body) const;
  mutable std::map<size_t, BodyShape> shapes{};
  mutable std::shared_ptr<const std::vector<Fitting>> fittings{};  // `fit` and `carry` share the search.
};

struct Scenario {
  ScenarioInfo info;
  ScenarioResult (*run)(const Stage&);
};

// Why the body cannot be picked up and moved about; empty if it can.
std::string why_not_carried(const Stage& stage);

inline ScenarioResult skipped(std::string why) { return {.message = std::move(why)}; }

struct Trial {
  std::optional<Mishap> mishap;  // Absent if it passed.
  double badness = 0;            // Ranks trials. A failed trial always ranks worse than a passed one.
  std::string label;
};

struct Matrix {
  ScenarioResult result;  // Has the counts, mishaps and worst trial. Its verdict starts as `pass`.
  size_t trials = 0;
  size_t failed = 0;
  double worst = 0;
};

// Runs every trial. If a recording is requested, it then runs the requested or worst trial again to record
// it.
Matrix run_matrix(const Stage& stage, size_t trials,
                  const std::function<Trial(size_t trial, Recording*)>& run);

// Names the other body of a contact, and its collider at that point: "SM_Bed (UCX_SM_Bed_00)".
std::string what_it_met(const Stage& stage, const Contact& contact);

// A mishap that blames the colliders on both sides of a contact. The caller fills in `what`.
Mishap mishap_at(const Stage& stage, Symptom symptom, const Contact& contact);

// Returns `fail`, or only `advice` if the body meets the rules' thickness limits.
Verdict verdict_on_tunnelling(const Stage& stage);

// Maps the file's space to a space centred on the prop, with X along its longest side and Z along its
// thinnest.
Transform to_prop_space(const Art& art);

// Whether the line misses the art of the body and of its neighbours.
bool line_is_clear(const Stage& stage, const Vec3& from, const Vec3& direction, double length);

}  // namespace hullcheck::runtime
