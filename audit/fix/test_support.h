// Fixing a file and reading the result.
#pragma once

#include "audit/batch/examine.h"
#include "audit/results/judge.h"
#include "rules/test_support.h"

namespace hullcheck::test {

struct Fixed {
  FileResult result;
  std::string bytes;  // The fixed file, or the original if nothing was fixed.
  Asset asset;

  const std::vector<Collider>& colliders(size_t body = 0) const { return asset.bodies.at(body).colliders; }
  const FixReport& fix(size_t index = 0) const { return result.repair.fixes.at(index); }

  bool is_solid_at(const Vec3& point, size_t body = 0) const {
    return std::ranges::any_of(blocking_solids(asset.bodies.at(body)),
                               [&](const Solid* solid) { return contains(*solid, point); });
  }
};

inline Fixed fixed(const std::string& name, const std::string& bytes, const Settings& settings = {},
                   Generation generation = Generation::none) {
  const Scratch scratch;
  Workbench bench{[applied = Applied{std::make_shared<Settings>(settings)}](const Path&) { return applied; }};
  FileResult result = examine(
      {.task = Task::fix, .input = {scratch.write(name, bytes), scratch.path}, .generation = generation},
      bench);
  set_hidden_aside(result);
  std::string written = result.repair.outputs.empty() ? bytes : result.repair.outputs.back().bytes;
  Asset asset = import_bytes(name, written, settings.import);
  return {std::move(result), std::move(written), std::move(asset)};
}

inline Fixed fixed(const Parts& parts, const Settings& settings = {}) {
  return fixed("a.glb", glb_of(parts), settings);
}

// As with --select and --all: notes are fixed too, and offered fixes are accepted.
inline Settings every_fix(bool simulates = true) {
  Settings settings{.accept_all = true};
  settings.simulate_fixes = simulates;
  settings.fix.generate = true;
  return settings;
}

inline bool is_near(const Bounds& a, const Bounds& b) {
  return (a.min() - b.min()).norm() + (a.max() - b.max()).norm() < 1e-4;
}

}  // namespace hullcheck::test
