// One function for each parser that we wrote. Bad input may be refused, and nothing else may happen.
#pragma once

#include "audit/config/baseline.h"
#include "audit/config/configuration.h"
#include "audit/fix/plan.h"
#include "audit/usage_error.h"
#include "fixers/writers/writer.h"
#include "importers/text.h"

namespace hullcheck::fuzz {

// Reads the asset, then patches it, which takes the writers' scanners through it too.
inline void read_and_patch(const Path& name, std::string_view bytes) {
  const ImportSettings settings{.limits = {.decompressed_mb = 16, .nodes = 2000, .triangles = 20'000}};
  SourceFiles files;
  files.replace(name, share(std::string(bytes)));
  try {
    const Asset asset = import_asset(name, files, settings);
    if (asset.bodies.empty() || asset.bodies[0].colliders.empty()) return;
    const Edits edits{{Edit::Action::remove, 0, 0},
                      {Edit::Action::add, 0, 0, box_shape({.size = {1, 1, 1}})}};
    write_edits(name, files, asset, edits, {settings});
  } catch (const ReadError&) {
  } catch (const WriteError&) {
  }
}

inline void read_stored_file(std::string_view bytes) {
  const std::string text = plain_utf8(bytes);
  try {
    if (text.find("hullcheck-plan") != std::string::npos) {
      parse_plan(text, "plan.json");
    } else if (text.find("hullcheck-baseline") != std::string::npos) {
      const Baseline baseline(text, "baseline.json");
    } else {
      const ConfigFile config = parse_config(text, config_name);
      settings_from(config.assignments);
      for (const std::string& pattern : config.excludes) path_matches(pattern, "Art/Props/a.fbx");
    }
  } catch (const UsageError&) {
  }
}

// `target` is a file ending, or "stored" for configs, plans and baselines.
inline void run(const std::string& target, std::string_view bytes) {
  target == "stored" ? read_stored_file(bytes) : read_and_patch("/nonexistent/input." + target, bytes);
}

}  // namespace hullcheck::fuzz
