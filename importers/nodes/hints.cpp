#include "importers/nodes/hints.h"

#include <fmt/format.h>

#include "base/text.h"

namespace hullcheck {

std::optional<NameTag> intended_prefix(const SceneNode& node, Engine engine) {
  constexpr std::array<std::pair<std::string_view, ShapeKind>, 4> prefixes{{{"UCX", ShapeKind::hull},
                                                                            {"UBX", ShapeKind::box},
                                                                            {"USP", ShapeKind::sphere},
                                                                            {"UCP", ShapeKind::capsule}}};
  const std::string name(without_namespace(node.name));
  if (!node.mesh || name.size() < 5 || std::string_view("_- .").find(name[3]) == std::string_view::npos)
    return std::nullopt;
  const std::string start = name.substr(0, 3);
  for (const auto& [prefix, kind] : prefixes) {
    // Match only reordered letters: allowing one wrong letter would match too many real words.
    if (!std::ranges::is_permutation(start, prefix) || start == "CUP" || start == "CPU") continue;
    NameTag tag{.kind = kind, .owner = name.substr(4)};
    if (engine == Engine::godot) {
      tag.ignored = {node.name, "has one of Unreal's prefixes, which mean nothing to Godot",
                     tag.owner + "-convcolonly"};
    } else {
      tag.ignored = {node.name,
                     fmt::format("starts with {}, but the importer looks for {}_", name.substr(0, 4), prefix),
                     fmt::format("{}_{}", prefix, tag.owner)};
    }
    return tag;
  }
  return std::nullopt;
}

std::optional<IgnoredHint> ignored_suffix(const SceneNode& node, Engine engine) {
  if (engine != Engine::any && engine != Engine::godot) return std::nullopt;
  const std::string folded = lower_case(node.name);
  for (const std::string suffix : {"-convcolonly", "-colonly", "-convcol", "-col", "-rigid"}) {
    const size_t at = folded.rfind(suffix);
    if (at == std::string::npos || at == 0) continue;
    const std::string rest = node.name.substr(at + suffix.size());
    const bool is_last = without_trailing(rest, "0123456789_. \t").empty();
    if (!node.mesh && is_last && node.could_be_mesh && node.physics.colliders.empty())
      return IgnoredHint{node.name, fmt::format("is an empty, and {} works only on a mesh", suffix)};
    if (node.mesh && !is_last && std::string_view("-_. ").find(rest.front()) != std::string_view::npos)
      return IgnoredHint{
          node.name, fmt::format("has {} in the middle of its name, but Godot looks only at the end", suffix),
          fmt::format("{}{}{}", node.name.substr(0, at), rest, suffix)};
  }
  return std::nullopt;
}

}  // namespace hullcheck
