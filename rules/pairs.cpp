#include "rules/pairs.h"

#include "model/together.h"

namespace hullcheck {
namespace {

using BodyPair = std::pair<size_t, size_t>;

bool are_alike(const Bounds& a, const Bounds& b) {
  return padded(a, modelling_slack).contains(b) && padded(b, modelling_slack).contains(a);
}

// Most pairs in a level only rest on each other. They are dropped here, before their bodies are built.
bool may_overlap(const World& world, size_t a, size_t b) {
  const Occupant& first = world.occupants()[a];
  const Occupant& second = world.occupants()[b];
  if (second.collision.isEmpty() ||
      first.collision.intersection(second.collision).sizes().minCoeff() < modelling_slack)
    return false;
  if (world.are_scenery(a, b) && !(world.asset().listing && are_alike(first.collision, second.collision)))
    return false;
  return (first.prefab == 0 || first.prefab != second.prefab) &&
         (!first.instance || first.instance != second.instance);
}

// A script places a character, and may keep a body apart from others. Shards are meant to burst apart.
bool may_be_meant_to_overlap(const Body& a, const Body& b) {
  return a.is_character || b.is_character || a.is_changed_at_start || b.is_changed_at_start ||
         (a.is_shard && b.is_shard);
}

// Each body in turn is compared with the bodies that have had their turn. Turns go along X, so that few
// placed bodies are in memory at once.
struct PairChecker {
  const World& world;
  const RuleSettings& settings;
  std::vector<std::shared_ptr<const Body>> held = std::vector<std::shared_ptr<const Body>>(world.size());
  std::vector<bool> has_had_its_turn = std::vector<bool>(world.size());
  std::vector<size_t> faults = std::vector<size_t>(world.size());  // How many bodies each has a finding with.
  std::multimap<double, size_t> held_until{};                      // By the X at which each held body ends.
  std::multimap<BodyPair, Finding> found{};

  void check(size_t a, size_t b) {
    for (const size_t body : {a, b}) {
      if (held[body]) continue;
      held[body] = world.borrow(body);
      held_until.emplace(world.occupants()[body].collision.max().x(), body);
    }
    const size_t before = found.size();
    for (const Rule& rule : all_rules()) {
      if (rule.check_pair == nullptr || settings.disabled.contains(rule.name)) continue;
      if (rule.judges_scenery != world.are_scenery(a, b)) continue;
      std::optional<Finding> finding = rule.check_pair({a, held[a].get()}, {b, held[b].get()}, settings);
      if (finding && may_be_meant_to_overlap(*held[a], *held[b])) finding->severity = Severity::note;
      if (finding) found.emplace(BodyPair(a, b), signed_by(rule, std::move(*finding), settings));
    }
    for (const size_t body : {a, b}) faults[body] += found.size() > before ? 1 : 0;
  }

  bool is_stacked(size_t body) const {
    return !world.occupants()[body].placement && is_in_a_stack(world, body, settings[limit::kit_depth]);
  }

  // The bodies of a stack take no turns. Any other body that meets one of them does the comparing.
  void take_turn(size_t body) {
    const Bounds& bounds = world.occupants()[body].collision;
    while (!held_until.empty() && held_until.begin()->first < bounds.min().x())
      held[held_until.extract(held_until.begin()).mapped()].reset();
    std::vector<size_t> others;
    bool is_in_stack = false;
    world.tree().search(bounds, [&](size_t other) {
      if (other == body || !may_overlap(world, body, other)) return true;
      is_in_stack = is_stacked(body);
      if (has_had_its_turn[other] || is_stacked(other)) others.push_back(other);
      return !is_in_stack;
    });
    if (is_in_stack) return;
    std::sort(others.begin(), others.end());
    for (const size_t other : others) {
      if (std::min(faults[body], faults[other]) < most_pair_faults)
        check(std::min(body, other), std::max(body, other));
    }
    has_had_its_turn[body] = true;
  }
};

}  // namespace

void add_findings_on_pairs(const World& world, const RuleSettings& settings, Findings& findings) {
  std::vector<size_t> turns;
  for (size_t body = 0; world.size() > 1 && body < world.size(); ++body) {
    if (!world.occupants()[body].collision.isEmpty()) turns.push_back(body);
  }
  std::ranges::stable_sort(turns, {},
                           [&](size_t body) { return world.occupants()[body].collision.min().x(); });
  PairChecker checker{world, settings};
  for (const size_t body : turns) checker.take_turn(body);
  for (auto& [pair, finding] : checker.found) findings.push_back(std::move(finding));
}

}  // namespace hullcheck
