#include "importers/nodes/names.h"

#include <fmt/format.h>

#include "base/text.h"

namespace hullcheck {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

struct Prefix {
  std::string_view mark;
  ShapeKind kind;
  bool in_unreal;
  bool in_enfusion;
};

// Community importers for Unity use prefixes from this whole list.
constexpr std::array prefixes{
    Prefix{"UCX", ShapeKind::hull, true, true},      Prefix{"MCDCX", ShapeKind::hull, true, false},
    Prefix{"UBX", ShapeKind::box, true, true},       Prefix{"USP", ShapeKind::sphere, true, true},
    Prefix{"UCP", ShapeKind::capsule, true, false},  Prefix{"UCS", ShapeKind::capsule, false, true},
    Prefix{"UCL", ShapeKind::cylinder, false, true}, Prefix{"UTM", ShapeKind::mesh, false, true},
    Prefix{"UMC", ShapeKind::mesh, false, false}};

bool engine_knows(Engine engine, const Prefix& prefix) {
  if (is_unreal(engine)) return prefix.in_unreal;
  return engine == Engine::enfusion ? prefix.in_enfusion : engine != Engine::godot;
}

std::optional<NameTag> prefix_tag(std::string_view name, Engine engine) {
  // The prefix may stand before the namespace as well as after it.
  for (const std::string_view form : {without_namespace(name), name}) {
    const std::string folded = lower_case(form);
    for (const Prefix& prefix : prefixes) {
      if (!engine_knows(engine, prefix)) continue;
      const bool leads = folded.starts_with(lower_case(prefix.mark) + '_');
      // Unreal's legacy importer matches the upper-case prefix anywhere in the name.
      if (engine == Engine::unreal_legacy ? form.find(prefix.mark) == std::string_view::npos : !leads)
        continue;
      return NameTag{.kind = prefix.kind,
                     .owner = std::string(without_namespace(form.substr(form.find('_') + 1))),
                     .foreign_to_unreal = !prefix.in_unreal,
                     .stray_mark = std::string(leads || form.starts_with(prefix.mark) ? "" : prefix.mark)};
    }
  }
  return std::nullopt;
}

// A box is named UBX only if its sibling is a box. Otherwise it is named UCX, which suits any convex shape.
std::string_view prefix_for(ShapeKind kind, ShapeKind sibling, Engine engine) {
  if (kind == ShapeKind::mesh && sibling == ShapeKind::mesh) return "UTM";
  if (kind == ShapeKind::sphere) return "USP";
  if (kind == ShapeKind::capsule) return engine == Engine::enfusion ? "UCS" : "UCP";
  if (kind == ShapeKind::cylinder && engine == Engine::enfusion) return "UCL";
  return kind == ShapeKind::box && sibling == ShapeKind::box ? "UBX" : "UCX";
}

std::optional<NameTag> pattern_tag(const SceneNode& node, const ImportSettings& settings) {
  for (const auto& [kind, patterns] : settings.name_patterns) {
    for (const std::string& pattern : patterns) {
      const std::string name(without_copy_number(node.name));
      if (!matches_pattern(lower_case(pattern), lower_case(name))) continue;
      const size_t start = std::min(pattern.find('*'), pattern.size());
      const std::string rest = lower_case(pattern.substr(std::min(start + 1, pattern.size())));
      const size_t end = lower_case(name).rfind(rest.substr(0, rest.find_first_of("*?")));
      return NameTag{Convention::plain_suffix, kind, Role::unknown, name.substr(start, end - start), pattern};
    }
  }
  // Decentraland's convention: Chair_collider, Chair_collider.001, Chair_collider (1), Chair_collider_box.
  const std::string name = lower_case(node.name);
  const size_t at = name.rfind("_collider");
  if (settings.engine != Engine::any || at == std::string::npos || !node.mesh) return std::nullopt;
  if (name.substr(at + 9, 1).find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos)
    return std::nullopt;
  return NameTag{Convention::plain_suffix, ShapeKind::mesh, Role::fixed, node.name.substr(0, at),
                 "*_collider"};
}

// The name without the tag, if the name has the tag in a form that Godot accepts.
std::optional<std::string> without_godot_tag(std::string_view name, const std::string& tag) {
  const std::string stem = lower_case(without_trailing(name, "0123456789_. \t"));
  // Godot turns dots into underscores before it looks for suffixes.
  if (stem.ends_with('-' + tag) || stem.ends_with('_' + tag) || stem.ends_with('.' + tag)) {
    const std::string_view copy_number = name.substr(without_copy_number(name).size());
    return std::string(name.substr(0, stem.size() - tag.size() - 1)).append(copy_number);
  }
  if (const size_t at = stem.find('$' + tag); at != std::string::npos)
    return std::string(name).erase(at, tag.size() + 1);
  return std::nullopt;
}

std::optional<NameTag> godot_tag(const SceneNode& node) {
  // Godot turns empties into primitive shapes only in Collada files.
  if (!node.mesh) return std::nullopt;
  const std::array<std::pair<std::string, NameTag>, 5> tags{{
      {"convcolonly", {Convention::godot_suffix, ShapeKind::hull, Role::fixed}},
      {"colonly", {Convention::godot_suffix, ShapeKind::mesh, Role::fixed}},
      {"rigid", {Convention::render_mesh, ShapeKind::hull, Role::dynamic}},
      {"convcol", {Convention::render_mesh, ShapeKind::hull, Role::fixed}},
      {"col", {Convention::render_mesh, ShapeKind::mesh, Role::fixed}},
  }};
  for (auto [text, tag] : tags) {
    if (const auto owner = without_godot_tag(node.name, text)) {
      tag.owner = *owner;
      return tag;
    }
  }
  for (const auto& [text, tag] : std::span(tags).last(2)) {
    if (without_godot_tag(node.mesh_name, text)) return tag;
  }
  return std::nullopt;
}

}  // namespace

std::optional<NameTag> collision_tag(const SceneNode& node, const ImportSettings& settings) {
  if (!node.could_be_mesh || !node.physics.colliders.empty()) return std::nullopt;
  std::optional<NameTag> tag = prefix_tag(node.name, settings.engine);
  if (!tag) tag = pattern_tag(node, settings);
  return !tag && (settings.engine == Engine::any || settings.engine == Engine::godot) ? godot_tag(node) : tag;
}

std::string new_collider_name(const SceneNode* sibling, const std::string& owner, ShapeKind kind,
                              const ImportSettings& settings,
                              const std::function<bool(const std::string&)>& is_free) {
  const NameTag by_engine{settings.engine == Engine::godot ? Convention::godot_suffix
                                                           : Convention::unreal_prefix};
  const NameTag tag = sibling != nullptr ? collision_tag(*sibling, settings).value_or(by_engine) : by_engine;
  const std::string_view bare = without_namespace(owner);
  const std::string_view space = std::string_view(owner).substr(0, owner.size() - bare.size());
  const std::string_view prefix = prefix_for(kind, tag.kind, settings.engine);
  for (int number = 0;; ++number) {
    std::string name = fmt::format("{}{}_{}_{:02}", space, prefix, bare, number);
    if (tag.convention == Convention::godot_suffix || tag.convention == Convention::render_mesh)
      name = fmt::format("{}-{}_{:02}", owner, kind == ShapeKind::mesh ? "colonly" : "convcolonly", number);
    if (tag.convention == Convention::plain_suffix) {
      name = tag.pattern;
      name.replace(std::min(name.find('*'), name.size()), 1, fmt::format("{}_{:02}", owner, number));
      name = replaced(replaced(name, "*", ""), "?", "0");
    }
    if (is_free(name)) return name;
  }
}

std::string without_collision_suffix(const std::string& name) {
  for (const char* tag : {"rigid", "convcol", "col"}) {
    if (const auto plain = without_godot_tag(name, tag))
      return plain->empty() ? "Mesh" : without_collision_suffix(*plain);
  }
  return name;
}

bool is_dropped_with_children(const SceneNode& node) {
  return without_godot_tag(node.name, "noimp").has_value();
}

bool is_helper_mesh(const SceneNode& node, Engine engine) {
  // Centres of mass, occluders, sockets, land contacts, and the portals and volumes that light a building.
  constexpr auto enfusion_helpers = std::to_array<std::string_view>(
      {"com_", "occ_", "socket_", "lc_", "prt_", "bsp_", "boxvol_", "sphvol_"});
  if (engine == Engine::enfusion) return starts_with_any(lower_case(node.name), enfusion_helpers);
  return without_godot_tag(node.name, "occonly") || without_godot_tag(node.name, "navmesh");
}

std::string_view without_namespace(std::string_view name) { return name.substr(name.rfind(':') + 1); }

std::string_view without_copy_number(std::string_view name) {
  const std::string_view stem = without_trailing(name, decimal_digits);
  return stem.ends_with('.') && name.size() - stem.size() >= 3 ? stem.substr(0, stem.size() - 1) : name;
}

std::optional<LodName> lod_name(std::string_view name) {
  const std::string_view numbered = without_copy_number(name);
  const std::string_view stem = without_trailing(numbered, decimal_digits);
  const std::string_view level = numbered.substr(stem.size());
  if (level.empty() || level.size() > 2) return std::nullopt;
  if (lower_case(stem) == "lod") return LodName{"LOD", std::stoi(std::string(level))};
  if (!lower_case(stem).ends_with("_lod")) return std::nullopt;
  return LodName{std::string(stem.substr(0, stem.size() - 4)).append(name.substr(numbered.size())),
                 std::stoi(std::string(level))};
}

}  // namespace hullcheck
