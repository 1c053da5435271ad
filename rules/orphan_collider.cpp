#include "base/text.h"
#include "geometry/bounds_tree.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

bool is_unexplained_orphan(const Body& body) { return body.orphan && body.ignored_hints.empty(); }

// The meshes that an orphan may have been meant for.
struct Meshes {
  std::multimap<std::string, size_t> by_name;  // In lower case.
  std::vector<Bounds> bounds;

  explicit Meshes(const Asset& asset) : bounds(asset.bodies.size()) {
    for (size_t index = 0; index < asset.bodies.size(); ++index) {
      if (asset.bodies[index].art->empty()) continue;
      by_name.emplace(lower_case(asset.bodies[index].name), index);
      bounds[index] = asset.bodies[index].art->bounds();
    }
  }

  // Up to `most` meshes at the orphan's place, and as many whose names sort next to its name.
  std::set<size_t> shortlist(const Body& orphan, const BoundsTree& tree, size_t most) const {
    constexpr double reach = 0.02;  // m; as far as `bounds_likeness` reaches
    std::set<size_t> found;
    tree.search(padded(collision_bounds(orphan), reach), [&](size_t mesh) {
      found.insert(mesh);
      return found.size() < most;
    });
    auto before = by_name.lower_bound(lower_case(orphan.name));
    auto after = before;
    for (size_t i = 0; i < std::min(most / 2, by_name.size()); ++i) {
      if (before != by_name.begin()) found.insert((--before)->second);
      if (after != by_name.end()) found.insert((after++)->second);
    }
    return found;
  }
};

void check_orphans(const Asset& asset, const RuleSettings& /*settings*/, Findings& findings) {
  const size_t orphans = std::ranges::count_if(asset.bodies, is_unexplained_orphan);
  if (orphans == 0) return;
  const Meshes meshes(asset);
  const BoundsTree tree(meshes.bounds);
  // With few orphans, each is compared with every mesh.
  constexpr size_t comparisons = 20'000;
  constexpr size_t shortest_list = 16;
  const size_t most = std::max(comparisons / orphans, shortest_list);
  for (size_t index = 0; index < asset.bodies.size(); ++index) {
    const Body& orphan = asset.bodies[index];
    if (!is_unexplained_orphan(orphan)) continue;
    // Meshes at the collider's place come first, then the nearest spelling.
    std::vector<std::tuple<bool, size_t, size_t>> matches;
    size_t at_its_place = 0;
    for (const size_t other : meshes.shortlist(orphan, tree, most)) {
      const bool is_there = bounds_likeness(meshes.bounds[other], collision_bounds(orphan)) > 0;
      at_its_place += is_there ? 1 : 0;
      matches.emplace_back(
          !is_there, edit_distance(lower_case(orphan.name), lower_case(asset.bodies[other].name)), other);
    }
    if (matches.empty()) continue;
    std::sort(matches.begin(), matches.end());
    const auto [is_elsewhere, distance, match] = matches.front();
    constexpr size_t a_typo = 3;
    const bool has_rival = matches.size() > 1 && !std::get<0>(matches[1]) &&
                           (distance > a_typo || std::get<1>(matches[1]) == distance);
    const bool may_miss_a_rival = at_its_place >= most;
    const size_t candidates = is_elsewhere ? 0 : has_rival || may_miss_a_rival ? 2 : 1;
    const std::vector<size_t> colliders = every_collider(orphan);
    findings.push_back({
        .body = index,
        .colliders = colliders,
        .other_body = match,
        .problem = fmt::format(
            "{} is named for a mesh called {}, but there is no such mesh; the closest match is {}.",
            list_names(orphan, colliders), orphan.name, asset.bodies[match].name),
        .advice = "Unreal is predicted to discard it, or to draw it as part of the art. Rename it to match "
                  "its mesh.",
        .measured = {{"name_distance", distance}, {"candidates", candidates}},
        .evidence = {"matches no mesh"},
        .diagnosis = Misnaming{candidates},
    });
  }
}

}  // namespace

Rule orphan_collider_rule() {
  return {
      .name = "orphan-collider",
      .severity = Severity::error,
      .summary = "A collider whose name matches no mesh",
      .harm =
          "The intended mesh gets no collision, or one automatic hull. The collider is discarded, or drawn "
          "as art.",
      .reports =
          "A collider with one of Unreal's prefixes whose name matches no mesh. The finding names the "
          "closest mesh by position and spelling.",
      .silent_on = "Files with only collision, and engines that do not match colliders to meshes by name.",
      .remedy = "Rename the collider to match its mesh. The fix is automatic if exactly one mesh fits.",
      .check_asset = check_orphans,
  };
}

}  // namespace hullcheck
