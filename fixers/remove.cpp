#include "fixers/fixer.h"

namespace hullcheck {
namespace {

Proposal removal(const Finding& finding, size_t kept, std::string summary) {
  Proposal proposal{.summary = std::move(summary)};
  for (const size_t collider : std::span(finding.colliders).subspan(kept)) {
    proposal.changes.push_back({Action::remove, finding.body, collider});
  }
  return proposal;
}

}  // namespace

// The rule lists the collider to keep first.
Proposal remove_duplicates(const FixContext& context, const Finding& finding) {
  if (!finding.other_body) return removal(finding, 1, "Remove the duplicate");
  if (!context.world[finding.body].art->empty())
    return {.summary = "the whole object is duplicated, and hullcheck never deletes art"};
  Proposal proposal = removal(finding, 0, "Remove the duplicate");
  proposal.doubt = "the colliders belong to different objects, and a script may rely on either one being hit";
  return proposal;
}

Proposal remove_nested(const FixContext& /*context*/, const Finding& finding) {
  return removal(finding, 0, "Remove the nested collider");
}

}  // namespace hullcheck
