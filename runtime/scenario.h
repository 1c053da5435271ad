// What a scenario is. Each lives in one file, and is listed in simulate.cpp.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "geometry/units.h"
#include "runtime/physics/world.h"
#include "runtime/places.h"
#include "runtime/simulate.h"

namespace hullcheck::runtime {

struct Fitting;

// One body under test. It has a render mesh, which is all that probes may aim by.
struct Stage {
  const World& scene;
  size_t index;
  const SimSettings& settings;
  const SimRequest& request;
  std::vector<size_t> neighbours;  // Placed together with it, and within a hand's width.

  const Body& body() const { return scene[index]; }
  const Art& art() const { return *body().art; }

  // Any of the scene's bodies, where it stands. Built once.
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
  double badness = 0;            // Chooses the worst trial among those that failed, or else among all.
  std::string label;
};

struct Matrix {
  ScenarioResult result;  // With the counts, the mishaps and the worst trial, and the verdict `pass`.
  size_t trials = 0;
  size_t failed = 0;
  double worst = 0;
};

// Runs every trial, then the one that is to be recorded again.
Matrix run_matrix(const Stage& stage, size_t trials,
                  const std::function<Trial(size_t trial, Recording*)>& run);

// The other body of a contact, and its collider there: "SM_Bed (UCX_SM_Bed_00)".
std::string what_it_met(const Stage& stage, const Contact& contact);

// A mishap that blames the colliders on both sides of a contact. The caller says what happened.
Mishap mishap_at(const Stage& stage, Symptom symptom, const Contact& contact);

// `fail`, or only `advice` for a body that is as thick as the rules ask.
Verdict verdict_on_tunnelling(const Stage& stage);

// From the file's space to one centred on the prop, with X along its longest side and Z along its thinnest.
Transform to_prop_space(const Art& art);

// Whether no art, the body's or its neighbours', is in the way.
bool line_is_clear(const Stage& stage, const Vec3& from, const Vec3& direction, double length);

}  // namespace hullcheck::runtime
