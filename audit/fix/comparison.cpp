#include "audit/fix/comparison.h"

namespace hullcheck {
namespace {

// Identifies a body before and after a fix. A layout file is never changed, so its placements keep their
// numbers, though not always their names. In a scene that can be fixed, bodies keep their names but not their
// numbers.
using BodyKey = std::pair<std::optional<size_t>, std::string_view>;

BodyKey key_of(const Occupant& occupant, const World& world) {
  return world.asset().listing ? BodyKey(std::nullopt, occupant.name)
                               : BodyKey(occupant.placement, occupant.definition->name);
}

bool has_the_same_art(const World& before, size_t old, const World& after, size_t now) {
  const Body& definition = *before.occupants()[old].definition;
  const Art& art = *after.occupants()[now].definition->art;
  // The project reuses the Art object of unchanged art, so the pointers nearly always match.
  if (definition.art.get() == &art || definition.art->mesh() == art.mesh()) return true;
  // Allow for rounding: a scale that a fix moves to another node is multiplied in a different order.
  const auto is_the_same_point = [](const Vec3& a, const Vec3& b) {
    return (a - b).norm() <= 1e-9 * (1 + a.norm());
  };
  if (definition.art->mesh().triangles == art.mesh().triangles &&
      std::ranges::equal(definition.art->mesh().points, art.mesh().points, is_the_same_point))
    return true;
  // A repeated body is defined at the position of its first copy, so compare bounds in world space.
  constexpr double rounding = 1e-3;  // m
  if (!definition.is_set_up_in_editor ||
      definition.art->mesh().triangles.size() != art.mesh().triangles.size())
    return false;
  const Bounds was = before.borrow(old)->art->bounds();
  const Bounds is = after.borrow(now)->art->bounds();
  return padded(was, rounding).contains(is) && padded(is, rounding).contains(was);
}

// A finding on a use counts once for each of its placements.
size_t count_of_rule(const Findings& findings, const std::string& rule, Severity least = Severity::warning) {
  size_t count = 0;
  for (const Finding& finding : findings)
    count += finding.rule == rule && finding.severity >= least ? finding.uses : 0;
  return count;
}

}  // namespace

BodyMap match_bodies(const World& before, const World& after) {
  std::multimap<BodyKey, size_t> unmatched;
  for (size_t i = 0; i < after.size(); ++i) unmatched.emplace(key_of(after.occupants()[i], after), i);
  BodyMap map(before.size());
  const auto take = [&](size_t old, auto match) {
    if (!before.occupants()[old].definition->art->empty() &&
        !has_the_same_art(before, old, after, match->second))
      return false;
    map[old] = match->second;
    unmatched.erase(match);
    return true;
  };
  for (size_t old = 0; old < before.size(); ++old) {
    const BodyKey key = key_of(before.occupants()[old], before);
    if (const auto match = unmatched.lower_bound(key); match != unmatched.end() && match->first == key)
      take(old, match);
  }
  // A mesh whose name asked for collision loses that part of its name when it gets colliders of its own.
  for (size_t old = 0; old < before.size(); ++old) {
    const Occupant& occupant = before.occupants()[old];
    if (map[old] || occupant.definition->art->empty()) continue;
    auto match = unmatched.begin();
    while (match != unmatched.end() && !take(old, match)) ++match;
    if (!map[old]) refuse_to_write("the art of {} would be different in the fixed file", occupant.name);
  }
  for (const auto& [key, body] : unmatched) {
    if (!after.occupants()[body].definition->art->empty())
      refuse_to_write("{} would be imported as art from the fixed file", key.second);
  }
  return map;
}

bool concerns(const Finding& finding, const std::set<size_t>& bodies) {
  return bodies.contains(finding.body) || (finding.other_body && bodies.contains(*finding.other_body));
}

FindingsByBody::FindingsByBody(const Findings& findings) {
  for (size_t i = 0; i < findings.size(); ++i) {
    indices_.emplace(findings[i].body, i);
    if (const std::optional<size_t> other = findings[i].other_body) indices_.emplace(*other, i);
  }
}

std::set<size_t> FindingsByBody::concerning(const std::set<size_t>& bodies) const {
  std::set<size_t> found;
  for (const size_t body : bodies) {
    for (auto [each, end] = indices_.equal_range(body); each != end; ++each) found.insert(each->second);
  }
  return found;
}

Comparison::Comparison(Applied settings, World old_world, World new_world, Findings old_findings,
                       Findings new_findings)
    : applied(std::move(settings)),
      before(std::move(old_world)),
      after(std::move(new_world)),
      body_map(match_bodies(before, after)),
      found_before(std::move(old_findings)),
      found_after(std::move(new_findings)),
      index_before(found_before),
      index_after(found_after) {
  for (size_t body = 0; body < after.size(); ++body) new_bodies.insert(new_bodies.end(), body);
  for (const std::optional<size_t> later : body_map) {
    if (later) new_bodies.erase(*later);
  }
}

Balance balance_for(const Comparison& comparison, const std::set<size_t>& bodies) {
  // After the fix, the bodies concerned are the counterparts of `bodies`, and any that the edits made by
  // mistake.
  std::set<size_t> bodies_after = comparison.new_bodies;
  for (const size_t body : bodies) {
    if (const std::optional<size_t> later = comparison.body_map[body]) bodies_after.insert(*later);
  }
  Balance balance;
  for (const size_t i : comparison.index_before.concerning(bodies))
    balance.before.push_back(comparison.found_before[i]);
  for (const size_t i : comparison.index_after.concerning(bodies_after))
    balance.after.push_back(comparison.found_after[i]);
  return balance;
}

bool Balance::lessens(const Finding& fault) const {
  const Severity least = std::min(fault.severity.value_or(Severity::warning), Severity::warning);
  return count_of_rule(after, fault.rule, least) < count_of_rule(before, fault.rule, least);
}

bool Balance::clears(const std::string& rule) const {
  return count_of_rule(after, rule, Severity::note) == 0;
}

const Finding* Balance::first_new(Severity least) const {
  std::set<std::string> seen;
  for (const Finding& finding : after) {
    if (finding.severity >= least && seen.insert(finding.rule).second &&
        count_of_rule(after, finding.rule) > count_of_rule(before, finding.rule))
      return &finding;
  }
  return nullptr;
}

}  // namespace hullcheck
