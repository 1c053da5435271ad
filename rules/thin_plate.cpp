#include "geometry/art_measures.h"
#include "rules/backing.h"

namespace hullcheck {
namespace {

constexpr Limit plate_thickness{"thin-plate.thickness", 0.025, "m",
                                "Least width under which a collider is a plate"};
constexpr Limit plate_span{"thin-plate.span", 0.10, "m", "Size both other ways from which it matters"};

void check_plates(const Body& body, const RuleSettings& settings, Findings& findings) {
  const double limit = settings[plate_thickness] - modelling_slack;
  const auto is_thin_or_idle = [&](const Collider& c) {
    return c.trigger || !c.cooked.ok() || is_thinner_than(c, limit);
  };
  for (const auto& [twins, plate, box] : thin_colliders(body, limit, settings)) {
    if (box.size.tail<2>().minCoeff() <= settings[plate_span] + modelling_slack ||
        is_backed(body, twins, box, limit))
      continue;

    const bool all_thin = std::ranges::all_of(body.colliders, is_thin_or_idle);
    const Interval art = art_depth_at(*body.art, *plate.solid(), box);
    const bool art_is_thicker = art.length() >= limit;
    const Vec3 rim(0, box.axes(1, 1) < 0 ? -1 : 1, box.axes(1, 2) < 0 ? -1 : 1);  // Its highest corner.
    Finding finding{
        .severity =
            all_thin && (body.role == Role::dynamic || art_is_thicker) ? Severity::error : Severity::warning,
        .colliders = twins,
        .problem =
            fmt::format("{} is {} thick{}.", plate.name, format_length(box.size.x()),
                        art.empty() ? "" : fmt::format("; its mesh is {} deep", format_length(art.length()))),
        .advice =
            art_is_thicker
                ? "It can pass through walls when pushed or turned. Thicken it to the mesh's depth."
                : "If it moves, or something fast hits it, they can pass through each other. Thicken it.",
        .measured = {{"thickness", box.size.x()},
                     {"width", box.size.y()},
                     {"length", box.size.z()},
                     {"limit", settings[plate_thickness]}},
        .evidence = {format_length(box.size.x()) + " thick",
                     {box.at(rim - Vec3::UnitX()), box.at(rim + Vec3::UnitX())}},
    };
    if (!art.empty()) finding.measured["mesh_depth"] = art.length();
    findings.push_back(std::move(finding));
  }
}

}  // namespace

Rule thin_plate_rule() {
  return {
      .name = "thin-plate",
      .severity = Severity::error,
      .summary = "A plate thin enough to pass through walls",
      .harm =
          "In one physics step it can move from one side of a wall to the other, and sweeps slide off its "
          "edges.",
      .reports =
          "A collider whose true least width, in any direction, is under the limit, and which is large both "
          "other ways. It is an error when all the body's collision is that thin and the body is dynamic or "
          "its art is thicker; otherwise a warning.",
      .silent_on =
          "Coins and other small things; plates that reach the limit together with the colliders touching "
          "most of their face; triangle meshes; triggers.",
      .remedy = "Thicken it to the render mesh's depth, away from the faces that things rest on.",
      .limits = {plate_thickness, plate_span},
      .hidden_by = {"misaligned-collider", "nested-collider"},
      .badness = "-thickness",
      .check_body = check_plates,
  };
}

}  // namespace hullcheck
