#include "rules/pairs.h"

namespace hullcheck {
namespace {

using BodyPair = std::pair<size_t, size_t>;

bool are_alike(const Bounds& a, const Bounds& b) {
  return padded(a, modelling_slack).contains(b) && padded(b, modelling_slack).contains(a);
}

// Most pairs in a level only rest on each other. They are dropped here, before their bodies are built.
std::vector<BodyPair> overlapping_pairs(const World& world) {
  const std::vector<Occupant>& occupants = world.occupants();
  std::vector<Bounds> bounds;
  bounds.reserve(occupants.size());
  for (const Occupant& occupant : occupants) bounds.push_back(occupant.collision);
  std::vector<BodyPair> pairs = meeting_pairs(bounds);
  std::erase_if(pairs, [&](const BodyPair& pair) {
    const auto [a, b] = pair;
    if (world.are_scenery(a, b) && !(world.asset().listing && are_alike(bounds[a], bounds[b]))) return true;
    if (occupants[a].prefab != 0 && occupants[a].prefab == occupants[b].prefab) return true;
    if (occupants[a].instance && occupants[a].instance == occupants[b].instance) return true;
    return bounds[a].intersection(bounds[b]).sizes().minCoeff() < modelling_slack;
  });
  // Sort along X, so that few bodies are in memory at once.
  std::ranges::stable_sort(pairs, {}, [&](const BodyPair& pair) {
    return std::max(bounds[pair.first].min().x(), bounds[pair.second].min().x());
  });
  return pairs;
}

}  // namespace

void add_findings_on_pairs(const World& world, const RuleSettings& settings, Findings& findings) {
  const std::vector<BodyPair> pairs = overlapping_pairs(world);
  std::vector<size_t> pairs_left(world.size());
  for (const auto& [a, b] : pairs) {
    ++pairs_left[a];
    ++pairs_left[b];
  }
  std::vector<std::shared_ptr<const Body>> held(world.size());
  std::multimap<BodyPair, Finding> found;
  for (const auto& [a, b] : pairs) {
    for (const size_t body : {a, b}) {
      if (!held[body]) held[body] = world.borrow(body);
    }
    for (const Rule& rule : all_rules()) {
      if (rule.check_pair == nullptr || settings.disabled.contains(rule.name)) continue;
      if (rule.judges_scenery != world.are_scenery(a, b)) continue;
      std::optional<Finding> finding = rule.check_pair({a, held[a].get()}, {b, held[b].get()}, settings);
      if (finding && (held[a]->is_character || held[b]->is_character)) finding->severity = Severity::note;
      if (finding) found.emplace(BodyPair(a, b), signed_by(rule, std::move(*finding), settings));
    }
    for (const size_t body : {a, b}) {
      if (--pairs_left[body] == 0) held[body].reset();
    }
  }
  for (auto& [pair, finding] : found) findings.push_back(std::move(finding));
}

}  // namespace hullcheck
