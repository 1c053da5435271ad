#include "fixers/fixer.h"

namespace hullcheck {
namespace {

Proposal removal(const Finding& finding, size_t kept, std::string summary) {
  Proposal proposal{.summary = std::move(summary)};
  for (const size_t collider : std::span(finding.colliders).subspan(kept)) {
    proposal.edits.push_back({Edit::Action::remove, finding.body, collider});
  }
  return proposal;
}

}  // namespace

// The rule lists the better primitive first.
Proposal remove_duplicates(const FixContext& /*context*/, const Finding& finding) {
  return removal(finding, 1, "Remove the duplicate");
}

Proposal remove_nested(const FixContext& /*context*/, const Finding& finding) {
  return removal(finding, 0, "Remove the nested collider");
}

}  // namespace hullcheck
