// One fuzz target for each parser that we wrote. A parser may reject bad input, but must not fail in any
// other way.
#pragma once

#include "audit/config/configuration.h"
#include "audit/results/baseline.h"
#include "audit/results/plan.h"
#include "base/errors.h"
#include "base/text.h"
#include "importers/format.h"
#include "importers/uasset/compressed_buffer.h"
#include "importers/uasset/mesh_layouts.h"

namespace hullcheck::fuzz {

// Reads the asset, patches it and, for a package, rewrites it. That fuzzes the writers' scanners too.
inline void read_and_patch(const Path& name, std::string_view bytes) {
  const ImportSettings settings{.limits = {.decompressed_mb = 16, .nodes = 2000, .triangles = 20'000}};
  Project project(settings);
  project.files.replace(name, share(std::string(bytes)));
  try {
    const AssetRef asset = project.definition(name);
    const bool is_a_level = asset->states_every_role && !asset->listing;
    if (is_a_level || asset->bodies.empty() || asset->bodies[0].colliders.empty()) return;
    const Body& body = asset->bodies[0];
    project.patch({{body.colliders[0].site, Action::remove, {}, body.site},
                   {body.colliders[0].site, Action::add, box_shape({.size = {1, 1, 1}}), body.site}});
    if (const auto rewrite = format_of(name)->rewrite) rewrite(name, project);
  } catch (const ReadError&) {
  } catch (const WriteError&) {
  }
}

// Fuzzes an Unreal 5 mesh's compressed buffer, or the mesh description inside it. Checksums keep the "uasset"
// target from reaching these.
inline void read_mesh_payload(std::string_view bytes) {
  const auto decoder = [] {
    return [](std::string_view, size_t raw_size, std::string& raw) { raw.append(raw_size, '\0'); };
  };
  try {
    bytes.starts_with('\xB7') ? void(uasset::unpack_buffer(bytes, {.decompressed_mb = 16}, decoder))
                              : void(uasset::read_description_5(bytes));
  } catch (const ReadError&) {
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

// `target` is a file ending, "payload", or "stored" for configs, plans and baselines.
inline void run(const std::string& target, std::string_view bytes) {
  if (target == "payload") return read_mesh_payload(bytes);
  target == "stored" ? read_stored_file(bytes) : read_and_patch("/nonexistent/input." + target, bytes);
}

}  // namespace hullcheck::fuzz
