#include "rules/rule.h"

namespace hullcheck {

Mismatch mismatch_of(const Body& body) {
  const auto is_the_art = [&](const Collider& collider) {
    return collider.blocks() && collider.shape.kind == ShapeKind::mesh &&
           collider.shape.mesh.triangles.size() == body.art->mesh().triangles.size() &&
           collider.cooked.bounds.isApprox(body.art->bounds(), 1e-6);
  };
  return {*body.art, cover_of(body), std::ranges::any_of(body.colliders, is_the_art)};
}

Finding signed_by(const Rule& rule, Finding finding, const RuleSettings& settings) {
  const auto chosen = settings.severities.find(rule.name);
  finding.rule = rule.name;
  // A configured severity applies to the rule's faults, but not to findings that the rule lowered to a note
  // because they may be intended.
  const bool is_meant = finding.severity == Severity::note && rule.severity != Severity::note;
  finding.severity = chosen != settings.severities.end() && !is_meant
                         ? chosen->second
                         : finding.severity.value_or(rule.severity);
  return finding;
}

std::map<int64_t, std::vector<size_t>> by_modelled_mesh(const Body& body,
                                                        bool (*is_chosen)(const Collider&)) {
  std::map<int64_t, std::vector<size_t>> groups;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    if (is_chosen(body.colliders[i])) groups[body.colliders[i].mesh_id].push_back(i);
  }
  return groups;
}

std::string list_names(const Body& body, const std::vector<size_t>& colliders) {
  const auto name = [&](size_t i) { return body.colliders[colliders[i]].name; };
  switch (colliders.size()) {
    case 0:
      return {};
    case 1:
      return name(0);
    case 2:
      return fmt::format("{} and {}", name(0), name(1));
    case 3:
      return fmt::format("{}, {} and {}", name(0), name(1), name(2));
    default:
      return fmt::format("{}, {} and {} more", name(0), name(1), colliders.size() - 2);
  }
}

}  // namespace hullcheck
