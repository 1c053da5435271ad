#include "rules/backing.h"

namespace hullcheck {
namespace {

constexpr Limit rod_length{"thin-rod.length", 0.10, "m", "A rod is reported only if it is longer than this"};

// A rod goes through a floor only if the body lands on it: it is a leg, or a main part of a dynamic body.
bool is_landed_on(const Body& body, const Solid& rod) {
  constexpr double on_the_ground = 0.02;  // m
  const Bounds all = collision_bounds(body);
  if (body.role == Role::dynamic && rod.bounds.diagonal().norm() > all.sizes().maxCoeff() / 2) return true;
  const bool carries_more = blocking_solids(body).size() > 1;
  return may_move(body) && carries_more && rod.bounds.min().y() < all.min().y() + on_the_ground;
}

void check_rods(const Body& body, const RuleSettings& settings, Findings& findings) {
  const double least = settings[limit::rod_thickness] - modelling_slack;
  for (const auto& [twins, rod, box] : thin_colliders(body, least, settings)) {
    if (box.size.y() >= least || box.size.z() <= settings[rod_length] + modelling_slack) continue;
    const Box turned = box_around(rod.solid()->surface.points, axes_from(box.axes.col(1), box.axes.col(0)));
    if (is_backed(body, twins, box, least) || is_backed(body, twins, turned, least)) continue;
    findings.push_back({
        .severity = is_landed_on(body, *rod.solid()) && !body.has_ccd ? Severity::warning : Severity::note,
        .colliders = twins,
        .problem =
            fmt::format("{} is {} long and only {} by {} across.", rod.name, format_length(box.size.z()),
                        format_length(box.size.x()), format_length(box.size.y())),
        .advice = "It can go through the floor when the prop lands at a tilt. Thicken it.",
        .measured = {{"thickness", box.size.x()},
                     {"width", box.size.y()},
                     {"length", box.size.z()},
                     {"limit", settings[limit::rod_thickness]}},
        .evidence = {format_length(box.size.x()) + " thick", {box.at({-1, 0, 0}), box.at({1, 0, 0})}},
    });
  }
}

}  // namespace

Rule thin_rod_rule() {
  return {
      .name = "thin-rod",
      .severity = Severity::warning,
      .summary = "A rod thin enough to go through floors",
      .harm =
          "A thin leg, turning fast as the prop lands, ends a physics step on the far side of the floor and "
          "sticks there.",
      .reports =
          "A long collider that is thinner than the limit in two directions. The finding is a warning if the "
          "rod is a leg of a body that may move, or is over half the length of a dynamic body. Otherwise, or "
          "if a scene gives the body CCD, it is a note.",
      .silent_on =
          "Rods that are thick enough together with the colliders that lie along them; triangle meshes; "
          "triggers.",
      .remedy = "Thicken it.",
      .limits = {limit::rod_thickness, rod_length},
      .hidden_by = {"misaligned-collider", "nested-collider"},
      .badness = "-thickness",
      .depends_on_use = true,
      .spares_shards = true,
      .check_body = check_rods,
  };
}

}  // namespace hullcheck
