#include "importers/names.h"

#include <fmt/format.h>

#include "importers/text.h"

namespace hullcheck {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::optional<NameTag> unreal_tag(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, ShapeKind>, 5> prefixes{{{"ucx_", ShapeKind::hull},
                                                                            {"mcdcx_", ShapeKind::hull},
                                                                            {"ubx_", ShapeKind::box},
                                                                            {"usp_", ShapeKind::sphere},
                                                                            {"ucp_", ShapeKind::capsule}}};
  // The prefix may stand before the namespace as well as after it.
  for (const std::string_view form : {without_namespace(name), name}) {
    for (const auto& [prefix, kind] : prefixes) {
      if (lower_case(form.substr(0, prefix.size())) != prefix) continue;
      return NameTag{Convention::unreal_prefix, kind, Role::unknown,
                     std::string(without_namespace(form.substr(prefix.size())))};
    }
  }
  return std::nullopt;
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

std::optional<NameTag> collision_tag(const SceneNode& node) {
  if (!node.could_be_mesh) return std::nullopt;
  if (auto tag = unreal_tag(node.name)) return tag;
  return godot_tag(node);
}

std::string new_collider_name(const SceneNode* sibling, const std::string& owner, ShapeKind kind,
                              const std::function<bool(const std::string&)>& is_free) {
  const NameTag tag = sibling != nullptr ? collision_tag(*sibling).value_or(NameTag{}) : NameTag{};
  const std::string_view bare = without_namespace(owner);
  const std::string_view space = std::string_view(owner).substr(0, owner.size() - bare.size());
  const char* prefix = kind == ShapeKind::sphere                              ? "USP"
                       : kind == ShapeKind::capsule                           ? "UCP"
                       : kind == ShapeKind::box && tag.kind == ShapeKind::box ? "UBX"
                                                                              : "UCX";
  for (int number = 0;; ++number) {
    std::string name = fmt::format("{}{}_{}_{:02}", space, prefix, bare, number);
    if (tag.convention != Convention::unreal_prefix)
      name = fmt::format("{}-convcolonly_{:02}", tag.owner.empty() ? owner : tag.owner, number);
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
