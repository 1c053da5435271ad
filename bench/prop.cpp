// The time taken for one prop by all the scenarios, by `why`, by `fit`, and by a fix with and without its
// simulation.
#include <benchmark/benchmark.h>

#include "audit/batch/examine.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

Path sample(const char* name) { return Path(HULLCHECK_SOURCE_DIR) / "fixtures/props" / name; }

void whole_matrix(benchmark::State& state, const char* name) {
  Workbench bench;
  while (state.KeepRunning()) benchmark::DoNotOptimize(examine({Task::sim, {sample(name)}}, bench));
}

void run_with(benchmark::State& state, const Job& job, const std::set<std::string, std::less<>>& scenarios) {
  const auto settings = std::make_shared<Settings>(Settings{.sim = {.scenarios = scenarios}});
  while (state.KeepRunning()) {
    Workbench bench{[&](const Path&) { return Applied{settings}; }};
    benchmark::DoNotOptimize(examine(job, bench));
  }
}

// The baseline that `why` and `fit` are compared with.
void nine_scenarios(benchmark::State& state, const char* name) {
  run_with(state, {Task::sim, {sample(name)}},
           {"trace", "spawn", "sweep", "push", "swing", "rest", "drop", "carry", "scrape"});
}

void why(benchmark::State& state, const char* name) { run_with(state, {Task::why, {sample(name)}}, {}); }

// The table must be hooked through this doorway, and the boulder is too large for it, so every kind of route
// is searched.
void fit(benchmark::State& state, const char* name) {
  run_with(state,
           {.task = Task::sim, .input = {sample(name)}, .through = sample("../reported/doorway_narrow.fbx")},
           {"fit"});
}

void fix(benchmark::State& state, const char* name, bool simulate) {
  const auto settings = std::make_shared<Settings>(Settings{.simulate_fixes = simulate});
  Workbench bench{[&](const Path&) { return Applied{settings}; }};
  while (state.KeepRunning()) benchmark::DoNotOptimize(examine({Task::fix, {sample(name)}}, bench));
}

BENCHMARK_CAPTURE(whole_matrix, tv, "tv_razor_doubled.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_matrix, table, "table_sound.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_matrix, boulder, "boulder_dense_hull.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(nine_scenarios, tv, "tv_razor_doubled.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(why, tv, "tv_razor_doubled.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fit, tv, "tv_razor_doubled.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(nine_scenarios, table, "table_sound.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(why, table, "table_sound.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fit, table, "table_sound.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(nine_scenarios, boulder, "boulder_dense_hull.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(why, boulder, "boulder_dense_hull.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fit, boulder, "boulder_dense_hull.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fix, bed_with_simulation, "bed_swallows_mattress.fbx", true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fix, bed_without, "bed_swallows_mattress.fbx", false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hullcheck
