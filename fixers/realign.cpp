// Fixers that bring collision back to its mesh, where there is exactly one way to.
#include "fixers/fixer.h"
#include "geometry/registration.h"

namespace hullcheck {

Proposal realign(const FixContext& context, const Finding& finding) {
  constexpr double least_covered = 0.8;  // Of the art.
  const Body& body = context.world[finding.body];
  const Cover cover = cover_of(body);
  if (body.art->empty() || finding.colliders.size() != cover.parts().size())
    return {.summary = "it is not clear where the collider belongs"};
  const std::optional<Registration> found =
      register_collision(*body.art, cover, context.rules[limit::size_match]);
  if (!found || found->covered < least_covered)
    return {.summary = "no move, rotation or scale makes the collision fit its mesh"};

  const bool is_turned = found->turn > radians(1);
  Proposal proposal{.summary = found->is_mirror ? "Mirror it back"
                               : is_turned      ? "Turn it back"
                                                : "Move it onto its mesh"};
  if (found->scale != 1)
    proposal.summary = fmt::format("Scale by {:.4g}{}", found->scale,
                                   found->is_mirror ? ", and mirror it back"
                                   : is_turned      ? ", and turn it back"
                                                    : "");
  if (found->has_rival) proposal.doubt = "the collision fits its mesh in more than one position";
  for (const size_t i : finding.colliders)
    proposal.changes.push_back(
        {Action::replace, finding.body, i, transformed(body.colliders[i].shape, found->move)});
  return proposal;
}

Proposal rename_hint(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  if (body.ignored_hints.front().right_name.empty())
    return {.summary = "an empty has no shape to make collision from"};
  if (!body.orphan)
    return {{{Action::rebind, finding.body, std::nullopt, {}, finding.body}},
            "Rename it " + body.ignored_hints.front().right_name,
            "the imported node changes its name too, and scenes may refer to the old name"};
  std::vector<size_t> owners;
  for (size_t other = 0; other < context.world.size(); ++other) {
    const Occupant& occupant = context.world.occupants()[other];
    const bool is_beside_it = occupant.placement == context.world.occupants()[finding.body].placement &&
                              !occupant.definition->art->empty();
    if (is_beside_it && occupant.definition->name == context.world.occupants()[finding.body].definition->name)
      owners.push_back(other);
  }
  if (owners.size() != 1) return {.summary = "it is not clear which mesh the collider is for"};
  Proposal proposal{.summary = "Rename it to match " + context.world[owners.front()].name};
  for (const size_t i : finding.colliders)
    proposal.changes.push_back({Action::rebind, finding.body, i, {}, owners.front()});
  return proposal;
}

Proposal rename_orphan(const FixContext& context, const Finding& finding) {
  const size_t candidates = std::get<Misnaming>(finding.diagnosis).candidates;
  if (candidates != 1)
    return {.summary = candidates > 1 ? "the collider could belong to more than one mesh"
                                      : "there is no mesh where the collider is"};
  const size_t owner = finding.other_body.value_or(0);
  Proposal proposal{.summary = "Rename it to match " + context.world[owner].name};
  for (const size_t i : finding.colliders)
    proposal.changes.push_back({Action::rebind, finding.body, i, {}, owner});
  return proposal;
}

}  // namespace hullcheck
