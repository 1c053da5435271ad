// One fuzz target for each parser that we wrote. A parser may reject bad input, but must not fail in any
// other way.
#pragma once

#include "audit/config/configuration.h"
#include "audit/results/baseline.h"
#include "audit/results/plan.h"
#include "base/errors.h"
#include "base/text.h"
#include "importers/format.h"
#include "importers/godot/read_tree.h"
#include "importers/scenes/obj.h"
#include "importers/scenes/scripts.h"
#include "importers/uasset/compressed_buffer.h"
#include "importers/uasset/mesh_layouts.h"
#include "importers/uasset/profiles.h"
#include "importers/unity/model.h"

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
  bytes.starts_with('\xB7') ? void(uasset::unpack_buffer(bytes, {.decompressed_mb = 16}, decoder))
                            : void(uasset::read_description_5(bytes));
}

inline void read_or_refuse(const std::function<void()>& read) {
  try {
    read();
  } catch (const ReadError&) {
  }
}

// Reads the bytes as each kind of text that lies beside an asset: its import settings for each engine,
// Unreal's collision profiles, and a script.
inline void read_side_file(std::string_view bytes) {
  constexpr std::string_view fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
Objects: {
  Geometry: 1, "Geometry::Bed", "Mesh" {
    Vertices: *12 { a: 0,0,0,1,0,0,0,1,0,0,0,1 }
    PolygonVertexIndex: *12 { a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4 }
  }
  Model: 2, "Model::Bed", "Mesh" { }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
})";
  const Path model = "/nonexistent/bed.fbx";
  Project project;
  project.files.replace(model, share(std::string(fbx)));
  for (const char* ending : {".fbx.import", ".fbx.meta", ".xob.meta"})
    project.files.replace(Path(model).replace_extension(ending), share(std::string(bytes)));
  read_or_refuse([&] { project.definition(model); });
  read_or_refuse([&] { godot::tree_of(model, project); });
  read_or_refuse([&] { unity::open_model(model, project); });
  const uasset::Profiles profiles{std::string(bytes)};
  scenes::changes_physics_at_start(bytes);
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

// `target` is a file ending, "payload", "side", or "stored" for configs, plans and baselines.
inline void run(const std::string& target, std::string_view bytes) {
  if (target == "payload") return read_or_refuse([&] { read_mesh_payload(bytes); });
  if (target == "obj") return read_or_refuse([&] { scenes::read_obj_groups(bytes, {}); });
  if (target == "side") return read_side_file(bytes);
  target == "stored" ? read_stored_file(bytes) : read_and_patch("/nonexistent/input." + target, bytes);
}

}  // namespace hullcheck::fuzz
