// What one prop costs: the whole scenario matrix, and a fix with and without its simulation.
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

void fix(benchmark::State& state, const char* name, bool simulate) {
  const auto settings = std::make_shared<Settings>(Settings{.simulate_fixes = simulate});
  Workbench bench{[&](const Path&) { return Applied{settings}; }};
  while (state.KeepRunning()) benchmark::DoNotOptimize(examine({Task::fix, {sample(name)}}, bench));
}

BENCHMARK_CAPTURE(whole_matrix, tv, "tv_razor_doubled.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_matrix, table, "table_sound.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_matrix, boulder, "boulder_dense_hull.fbx")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fix, bed_with_simulation, "bed_swallows_mattress.fbx", true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fix, bed_without, "bed_swallows_mattress.fbx", false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hullcheck
