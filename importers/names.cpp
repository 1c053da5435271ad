#include "importers/names.h"

#include <fmt/format.h>

#include "importers/text.h"

namespace hullcheck {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::optional<NameTag> unreal_tag(std::string_view name, Engine engine) {
  // The last three are Enfusion's, and Unity's community importers'.
  constexpr std::array<std::pair<std::string_view, ShapeKind>, 8> prefixes{{{"UCX_", ShapeKind::hull},
                                                                            {"MCDCX_", ShapeKind::hull},
                                                                            {"UBX_", ShapeKind::box},
                                                                            {"USP_", ShapeKind::sphere},
                                                                            {"UCP_", ShapeKind::capsule},
                                                                            {"UCL_", ShapeKind::cylinder},
                                                                            {"UTM_", ShapeKind::mesh},
                                                                            {"UMC_", ShapeKind::mesh}}};
  const bool is_unreal = engine == Engine::unreal || engine == Engine::unreal_legacy;
  // The prefix may stand before the namespace as well as after it.
  for (const std::string_view form : {without_namespace(name), name}) {
    for (const auto& [prefix, kind] : std::span(prefixes).first(is_unreal ? 5 : 8)) {
      const bool has_it = engine == Engine::unreal_legacy
                              ? form.find(prefix) != std::string_view::npos
                              : lower_case(form.substr(0, prefix.size())) == lower_case(prefix);
      if (has_it)
        return NameTag{Convention::unreal_prefix, kind, Role::unknown,
                       std::string(without_namespace(form.substr(form.find('_') + 1)))};
    }
  }
  return std::nullopt;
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
  // Decentraland's: Chair_collider, Chair_collider.001, Chair_collider (1), Chair_collider_box.
  const std::string name = lower_case(node.name);
  const size_t at = name.rfind("_collider");
  if (settings.engine != Engine::any || at == std::string::npos || !node.mesh) return std::nullopt;
  if (name.substr(at + 9, 1).find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos)
    return std::nullopt;
  return NameTag{Convention::plain_suffix, ShapeKind::mesh, Role::fixed, node.name.substr(0, at),
                 "*_collider"};
}

// The name less the tag, if it has the tag in a form that Godot accepts.
std::optional<std::string> without_godot_tag(std::string_view name, const std::string& tag) {
  const std::string stem = lower_case(without_trailing(name, "0123456789_. \t"));
  if (stem.ends_with('-' + tag) || stem.ends_with('_' + tag)) {
    const std::string_view copy_number = name.substr(without_copy_number(name).size());
    return std::string(name.substr(0, stem.size() - tag.size() - 1)).append(copy_number);
  }
  if (const size_t at = stem.find('$' + tag); at != std::string::npos)
    return std::string(name).erase(at, tag.size() + 1);
  return std::nullopt;
}

std::optional<NameTag> godot_tag(const SceneNode& node) {
  // Godot makes primitives of empties only from Collada files.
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
  std::optional<NameTag> tag =
      settings.engine != Engine::godot ? unreal_tag(node.name, settings.engine) : std::nullopt;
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
  const char* prefix = kind == ShapeKind::sphere                              ? "USP"
                       : kind == ShapeKind::capsule                           ? "UCP"
                       : kind == ShapeKind::box && tag.kind == ShapeKind::box ? "UBX"
                                                                              : "UCX";
  for (int number = 0;; ++number) {
    std::string name = fmt::format("{}{}_{}_{:02}", space, prefix, bare, number);
    if (tag.convention == Convention::godot_suffix || tag.convention == Convention::render_mesh)
      name = fmt::format("{}-convcolonly_{:02}", owner, number);
    if (tag.convention == Convention::plain_suffix) {
      name = tag.pattern;
      name.replace(std::min(name.find('*'), name.size()), 1, fmt::format("{}_{:02}", owner, number));
      name = replaced(replaced(name, "*", ""), "?", "0");
    }
    if (is_free(name)) return name;
  }
}

bool is_dropped_with_children(const SceneNode& node) {
  return without_godot_tag(node.name, "noimp").has_value();
}

bool is_helper_mesh(const SceneNode& node) {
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
  if (level.empty() || level.size() > 2 || !lower_case(stem).ends_with("_lod")) return std::nullopt;
  return LodName{std::string(stem.substr(0, stem.size() - 4)).append(name.substr(numbered.size())),
                 std::stoi(std::string(level))};
}

}  // namespace hullcheck
