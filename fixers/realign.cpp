// Fixers that bring collision back to its mesh, where there is exactly one way to.
#include "fixers/fixer.h"
#include "importers/owners.h"

namespace hullcheck {
namespace {

// The identity, and the quarter turns about each axis that a change of "up" or "forward" causes.
std::vector<Mat3> likely_turns(bool is_turned) {
  if (!is_turned) return {Mat3::Identity()};
  std::vector<Mat3> turns;
  turns.reserve(6);
  for (int turn = 0; turn < 6; ++turn)
    turns.emplace_back(
        rotation_about(Vec3::Unit(turn / 2), radians(turn % 2 == 0 ? 90 : -90)).array().round());
  return turns;
}

struct Candidate {
  Transform transform;
  std::vector<Solid> solids;
  double covered = 0;
};

Candidate try_transform(const Body& body, const Transform& transform) {
  Candidate candidate{transform};
  for (const Solid* solid : blocking_solids(body)) {
    if (auto moved = make_solid(transformed(solid->surface, transform).points))
      candidate.solids.push_back(std::move(*moved));
  }
  const double near = std::max(0.01, 0.02 * body.art->bounds().diagonal().norm());
  const std::vector<SurfaceSample> samples = sample_by_area(body.art->mesh(), 300);
  for (const SurfaceSample& sample : samples) {
    const bool is_covered = std::ranges::any_of(
        candidate.solids, [&](const Solid& solid) { return contains(solid, sample.point, near); });
    candidate.covered += is_covered ? 1.0 / samples.size() : 0;
  }
  return candidate;
}

bool same_result(const Candidate& a, const Candidate& b) {
  Solids others;
  for (const Solid& solid : b.solids) others.push_back(&solid);
  return std::ranges::all_of(a.solids, [&](const Solid& solid) { return is_inside(solid, others, 0.01); });
}

}  // namespace

Proposal realign(const FixContext& context, const Finding& finding) {
  const Body& body = context.asset.bodies[finding.body];
  if (body.art->empty() || finding.colliders.size() != blocking_solids(body).size())
    return {.summary = "there is no telling where it belongs"};
  const double scale = finding.measured.contains("factor") ? 1 / finding.measured.at("factor") : 1;
  const Bounds collision = collision_bounds(body);
  std::vector<Candidate> candidates;
  for (const Mat3& turn : likely_turns(finding.measured.contains("turn"))) {
    // About the file's origin if that is how it went wrong; otherwise middle to middle.
    Transform transform(turn * scale);
    const Vec3 miss = body.art->bounds().center() - transform * collision.center();
    if (miss.norm() > 0.05 * body.art->bounds().diagonal().norm()) transform.pretranslate(miss);
    candidates.push_back(try_transform(body, transform));
  }
  const Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::covered);
  constexpr double least_covered = 0.8;
  const bool has_rival = std::ranges::any_of(candidates, [&](const Candidate& other) {
    return other.covered > best.covered - 0.05 && !same_result(other, best);
  });
  const bool fits = best.covered >= least_covered &&
                    bounds_likeness(collision.transformed(best.transform), body.art->bounds()) > 0.5;
  if (!fits || has_rival)
    return {.summary = has_rival ? "it fits its mesh in more than one way" : "no move makes it fit its mesh"};

  Proposal proposal{.summary = scale != 1                          ? fmt::format("Scale by {:g}", scale)
                               : finding.measured.contains("turn") ? "Turn it back"
                                                                   : "Move it onto its mesh"};
  for (const size_t i : finding.colliders)
    proposal.edits.push_back(
        {Edit::Action::replace, finding.body, i, transformed(body.colliders[i].shape, best.transform)});
  return proposal;
}

Proposal rename_orphan(const FixContext& context, const Finding& finding) {
  if (finding.measured.at("candidates") != 1)
    return {.summary = finding.measured.at("candidates") > 1 ? "more than one mesh fits it"
                                                             : "no mesh is at its place"};
  const size_t owner = finding.other_body.value_or(0);
  Proposal proposal{.summary = "Rename it for " + context.asset.bodies[owner].name};
  for (const size_t i : finding.colliders)
    proposal.edits.push_back({Edit::Action::rebind, finding.body, i, {}, owner});
  return proposal;
}

}  // namespace hullcheck
