#include "geometry/art_measures.h"
#include "rules/backing.h"

namespace hullcheck {
namespace {

constexpr Limit plate_span{"thin-plate.span", 0.10, "m",
                           "A plate is reported only if it is both longer and wider than this"};

// A thin plate matters on a body that moves or is stood on. The whole body is judged, because a single slat
// cannot pass through a wall by itself.
Severity severity_of(const Body& body, Nature nature, const Box& plate, double art_depth, double least) {
  const bool art_is_thicker = art_depth >= least;
  const double face = plate.size.y() * plate.size.z();
  const Box whole = collision_box(body).value_or(plate);
  constexpr double trim_proportion = 5;  // Length over width.
  const bool is_a_strip = whole.size.z() > trim_proportion * whole.size.y();
  constexpr double hand_held = 0.5;  // m
  if (!may_move(body)) {
    constexpr double narrowest_floor = 1;  // m; anything narrower is a shelf, or the top of a cabinet
    constexpr double longest_prop = 3;     // m
    const bool is_lying = std::abs(plate.axes.col(0).dot(up)) > std::cos(radians(10));
    // In a scene, a plate across far deeper art is the lid or the bottom of something hollow.
    const bool is_floor = is_lying && (!body.is_set_up_in_editor || art_depth < hand_held) &&
                          plate.size.y() >= narrowest_floor && face >= whole.size.y() * whole.size.z() / 2;
    // If all of a prop's collision is much thinner than its art, that is a mistake, whatever the prop is for.
    const bool is_squashed_prop =
        whole.size.x() < least && art_depth > 2 * least && whole.size.z() <= longest_prop && !is_a_strip;
    const bool is_flat_on_purpose = plate.size.x() < 1.5 * flat_thickness;
    // A scene says for certain that its mats, boards and fittings stay put.
    const bool is_dressing =
        body.is_set_up_in_editor && !body.is_kinematic && (is_lying || whole.size.z() < hand_held);
    return (is_floor || (is_squashed_prop && !is_dressing)) && art_is_thicker && !is_flat_on_purpose
               ? Severity::warning
               : Severity::note;
  }
  if (whole.size.x() >= least) {
    constexpr double main_part = 0.3;  // Of the body's largest side.
    // In a scene, a plate over art that is as deep as the whole body is the deliberate wall of a drawer or a
    // bin.
    const bool is_a_wall = body.is_set_up_in_editor && art_depth > 0.9 * whole.size.x();
    return art_is_thicker && !is_a_wall && face >= main_part * whole.size.y() * whole.size.z()
               ? Severity::warning
               : Severity::note;
  }
  // A dish or a blade is as thin as its art. It needs CCD more than it needs thicker collision.
  if (body.is_set_up_in_editor && !art_is_thicker &&
      (body.has_ccd || whole.size.z() < hand_held || body.art->empty()))
    return body.has_ccd ? Severity::note : Severity::warning;
  if (body.role == Role::dynamic || art_is_thicker) return Severity::error;
  // An engine's own asset moves only if a scene says so, and is judged again there.
  if (nature == Nature::stated) return Severity::note;
  // The body is not known to move, and its art is thin too. Cards and strips of trim are usually fixed to
  // something. Collision that is already thicker than its art is deliberate.
  constexpr double thickest_card = 0.002;  // m
  constexpr double padding = 1.1;          // Of the art's depth.
  const double own_depth =
      body.art->empty() ? body.art->bounds().sizes().minCoeff() : body.art->frame().size.z();
  const bool is_meant =
      !body.art->bounds().isEmpty() &&
      (own_depth < thickest_card || whole.size.x() > padding * (art_depth > 0 ? art_depth : own_depth));
  return is_meant || is_a_strip ? Severity::note : Severity::warning;
}

void check_plates(const Body& body, const RuleSettings& settings, Findings& findings) {
  const double least = settings[limit::plate_thickness] - modelling_slack;
  for (const auto& [twins, plate, box] : thin_colliders(body, least, settings)) {
    if (box.size.tail<2>().minCoeff() <= settings[plate_span] + modelling_slack ||
        is_backed(body, twins, box, least))
      continue;

    // Without a mesh, the art's bounds give its depth only if this one collider covers all of the art.
    const Interval art = body.art->empty() && body.colliders.size() > twins.size()
                             ? Interval()
                             : art_depth_at(*body.art, *plate.solid(), box);
    const bool art_is_thicker = art.length() >= least;
    const Vec3 rim(0, box.axes(1, 1) < 0 ? -1 : 1, box.axes(1, 2) < 0 ? -1 : 1);  // Its highest corner.
    Finding finding{
        .severity = severity_of(body, plate.nature, box, art.length(), least),
        .colliders = twins,
        .problem =
            fmt::format("{} is {} thick{}.", plate.name, format_length(box.size.x()),
                        art.empty() ? "" : fmt::format("; its mesh is {} deep", format_length(art.length()))),
        .advice =
            art_is_thicker && may_move(body)
                ? "It can pass through walls when pushed or turned. Thicken it to the mesh's depth."
                : "If it moves, or something fast hits it, the two can pass through each other. Thicken it.",
        .measured = {{"thickness", box.size.x()},
                     {"width", box.size.y()},
                     {"length", box.size.z()},
                     {"limit", settings[limit::plate_thickness]}},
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
          "A wide collider whose thickness, measured in its thinnest direction, is under the limit. If the "
          "body may move and all its collision is that thin, the finding is an error when the body is "
          "dynamic or its art is thicker, and otherwise a warning. It is also a warning when one of these is "
          "thinner than its art: the main plate of a thicker body, a floor, or all the collision of a static "
          "prop. Trim, cards, slats of a thick body, and plates that are already thicker than their art are "
          "notes, unless the body is dynamic. In a Godot or Unity scene, static mats and small fittings are "
          "notes. There, a dynamic body with art as thin is a note if it has CCD, and otherwise a warning if "
          "it is under 50 cm long.",
      .silent_on =
          "Coins and other small things; plates that are thick enough together with the colliders that touch "
          "most of their face; triangle meshes; triggers.",
      .remedy = "Thicken it to the render mesh's depth, away from the faces that things rest on.",
      .limits = {limit::plate_thickness, plate_span},
      .hidden_by = {"misaligned-collider", "nested-collider", "scaled-body"},
      .badness = "-thickness",
      .depends_on_use = true,
      .spares_shards = true,
      .check_body = check_plates,
  };
}

}  // namespace hullcheck
