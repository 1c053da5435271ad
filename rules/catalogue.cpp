#include "rules/catalogue.h"

namespace hullcheck {

// One line a rule. The function is defined in the rule's own file.
#define HULLCHECK_RULES(RULE)    \
  RULE(empty_cook_rule)          \
  RULE(orphan_collider_rule)     \
  RULE(misaligned_collider_rule) \
  RULE(duplicate_collider_rule)  \
  RULE(nested_collider_rule)     \
  RULE(bad_primitive_rule)       \
  RULE(dynamic_trimesh_rule)     \
  RULE(non_convex_rule)          \
  RULE(full_bounds_box_rule)     \
  RULE(thin_plate_rule)          \
  RULE(thin_rod_rule)            \
  RULE(too_many_vertices_rule)   \
  RULE(too_many_colliders_rule)  \
  RULE(swallowed_body_rule)      \
  RULE(start_penetration_rule)   \
  RULE(merged_islands_rule)      \
  RULE(uncovered_mesh_rule)      \
  RULE(missing_collision_rule)   \
  RULE(unreadable_file_rule)

#define HULLCHECK_DECLARE_RULE(name) Rule name();
#define HULLCHECK_MAKE_RULE(name) name(),
HULLCHECK_RULES(HULLCHECK_DECLARE_RULE)

const std::vector<Rule>& all_rules() {
  static const std::vector<Rule> rules{HULLCHECK_RULES(HULLCHECK_MAKE_RULE)};
  return rules;
}

const Rule* find_rule(std::string_view name) {
  const auto found = std::ranges::find(all_rules(), name, &Rule::name);
  return found == all_rules().end() ? nullptr : &*found;
}

double limit_value(const RuleSettings& settings, std::string_view key) {
  for (const Rule& rule : all_rules()) {
    if (const auto limit = std::ranges::find(rule.limits, key, &Limit::key); limit != rule.limits.end())
      return settings[*limit];
  }
  throw std::logic_error(fmt::format("no rule has the limit {}", key));
}

namespace {

Findings findings_of(const Rule& rule, const Asset& asset, const RuleSettings& settings) {
  Findings findings;
  if (rule.check_asset != nullptr) rule.check_asset(asset, settings, findings);
  for (size_t body = 0; rule.check_body != nullptr && body < asset.bodies.size(); ++body) {
    const size_t first = findings.size();
    rule.check_body(asset.bodies[body], settings, findings);
    for (Finding& finding : std::span(findings).subspan(first)) finding.body = body;
  }
  std::erase_if(findings,
                [&](const Finding& finding) { return asset.bodies[finding.body].needs_no_collider; });
  const auto chosen = settings.severities.find(rule.name);
  for (Finding& finding : findings) {
    finding.rule = rule.name;
    finding.severity =
        chosen != settings.severities.end() ? chosen->second : finding.severity.value_or(rule.severity);
  }
  return findings;
}

// A layout reports what happens between its placements. The rest is the business of each asset's own audit.
bool belongs_to_placed_asset(const Finding& finding, const Asset& asset) {
  const std::optional<Origin>& own = asset.bodies[finding.body].origin;
  const std::optional<Origin>& other = asset.bodies[finding.other_body.value_or(finding.body)].origin;
  return own && other && (own->placement == other->placement || asset.bodies[finding.body].orphan);
}

bool explains(const Finding& cause, const Finding& effect) {
  if (cause.other_body && effect.other_body) {
    return std::minmax(cause.body, *cause.other_body) == std::minmax(effect.body, *effect.other_body);
  }
  if (cause.body != effect.body || cause.colliders.empty() || effect.colliders.empty()) return true;
  return std::ranges::find_first_of(cause.colliders, effect.colliders) != cause.colliders.end();
}

}  // namespace

Findings run_rules(const Asset& asset, const RuleSettings& settings) {
  Findings findings = run_rules_with_hidden(asset, settings);
  std::erase_if(findings, [](const Finding& finding) { return finding.hidden; });
  return findings;
}

Findings run_rules_with_hidden(const Asset& asset, const RuleSettings& settings) {
  std::vector<Findings> by_body(asset.bodies.size());
  for (const Rule& rule : all_rules()) {
    if (settings.disabled.contains(rule.name)) continue;
    for (Finding& finding : findings_of(rule, asset, settings)) {
      const auto is_cause = [&](const Finding& earlier) {
        return std::ranges::count(rule.hidden_by, earlier.rule) > 0 &&
               !(earlier.hidden && asset.bodies[earlier.body].origin) && explains(earlier, finding);
      };
      finding.hidden = std::ranges::any_of(by_body[finding.body], is_cause) ||
                       (finding.other_body && std::ranges::any_of(by_body[*finding.other_body], is_cause));
      finding.hidden |= belongs_to_placed_asset(finding, asset);
      by_body[finding.body].push_back(std::move(finding));
    }
  }
  Findings all;
  for (Findings& findings : by_body) std::ranges::move(findings, std::back_inserter(all));
  return all;
}

}  // namespace hullcheck
