#include "rules/backing.h"

namespace hullcheck {
namespace {

constexpr Limit rod_thickness{"thin-rod.thickness", 0.015, "m",
                              "Width, two ways, under which a collider is a rod"};
constexpr Limit rod_length{"thin-rod.length", 0.10, "m", "Length from which it matters"};

void check_rods(const Body& body, const RuleSettings& settings, Findings& findings) {
  const double limit = settings[rod_thickness] - modelling_slack;
  for (const auto& [twins, rod, box] : thin_colliders(body, limit, settings)) {
    if (box.size.y() >= limit || box.size.z() <= settings[rod_length] + modelling_slack) continue;
    const Box turned = box_around(rod.solid()->surface.points, axes_from(box.axes.col(1), box.axes.col(0)));
    if (is_backed(body, twins, box, limit) || is_backed(body, twins, turned, limit)) continue;
    findings.push_back({
        .colliders = twins,
        .problem =
            fmt::format("{} is {} long and only {} by {} across.", rod.name, format_length(box.size.z()),
                        format_length(box.size.x()), format_length(box.size.y())),
        .advice = "It can go through the floor when the prop lands at a tilt. Thicken it.",
        .measured = {{"thickness", box.size.x()},
                     {"width", box.size.y()},
                     {"length", box.size.z()},
                     {"limit", settings[rod_thickness]}},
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
          "A thin leg, turning fast as the prop lands, ends a step on the far side of the floor and sticks "
          "there.",
      .reports = "A long collider that is under the limit two ways.",
      .silent_on = "Rods that reach the limit with the colliders along them; triangle meshes; triggers.",
      .remedy = "Thicken it.",
      .limits = {rod_thickness, rod_length},
      .hidden_by = {"misaligned-collider", "nested-collider"},
      .badness = "-thickness",
      .check_body = check_rods,
  };
}

}  // namespace hullcheck
