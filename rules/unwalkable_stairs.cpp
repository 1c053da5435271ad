#include "rules/passage.h"

namespace hullcheck {
namespace {

void check_stairs(const BodyFit& fit, const RuleSettings& settings, Findings& findings) {
  const Character& character = settings.character;
  if (fit.body.art->empty() || fit.body.role == Role::dynamic || fit.mismatch.is_exact()) return;
  for (const Flight& flight : find_flights(fit.mismatch.art, character)) {
    const Climb climb = climb_up(flight, fit.mismatch.cover, character);
    const bool is_steep = climb.slope > 0;
    const bool has_high_steps = flight.height() > character.step * static_cast<double>(flight.edges.size());
    // A collider that towers over the stairs wraps a whole building, which players are not meant to enter.
    const bool is_out_of_bounds = climb.top > flight.height() + character.height / 2;
    if (climb.underfoot.empty() || is_out_of_bounds || has_high_steps ||
        (!is_steep && climb.lip <= character.step + 0.01))
      continue;
    const bool is_the_lip = climb.lip > character.step + 0.01;
    const Vec3 place = is_the_lip ? climb.lip_place : climb.slope_place;
    const bool is_at_the_foot = flight.along.dot(place - flight.foot) < flight.going() / 2;
    findings.push_back({
        .colliders = climb.underfoot,
        .problem =
            is_the_lip
                ? fmt::format(
                      "The collision on the {} steps of {} {} {} high, but a character can step up only {}.",
                      flight.edges.size(), fit.body.name, is_at_the_foot ? "starts with a wall" : "has a lip",
                      format_length(climb.lip), format_length(character.step))
                : fmt::format("The collision on the {} steps of {} rises at {:.0f}°, but a character can "
                              "climb only {:.0f}°.",
                              flight.edges.size(), fit.body.name, climb.slope, character.slope),
        .advice = "Characters cannot walk up these stairs. Lay one ramp over the steps' edges, or give each "
                  "step a box.",
        .measured = {{"lip", climb.lip}, {"slope", radians(climb.slope)}, {"steps", flight.edges.size()}},
        .evidence = {is_the_lip ? format_length(climb.lip) + " lip" : fmt::format("{:.0f}°", climb.slope),
                     {place - (is_the_lip ? climb.lip : 0) * up, place}},
        .diagnosis = flight,
    });
  }
}

}  // namespace

Rule unwalkable_stairs_rule() {
  return {
      .name = "unwalkable-stairs",
      .severity = Severity::warning,
      .summary = "Stairs whose collision cannot be climbed",
      .harm = "Players stick at the foot of the stairs, or slide back down.",
      .reports =
          "A straight flight of three or more steps that the character could climb as drawn, but whose "
          "collision has too high a lip or too steep a ramp. The character's step height and slope limit "
          "come from the `sim` settings.",
      .silent_on = "Ramps and boxes that can be climbed; winding stairs; stairs with no collision at all.",
      .remedy = "Lay one ramp over the edges of the steps.",
      .hidden_by = {"misaligned-collider"},
      .badness = "lip",
      .check_fit = check_stairs,
  };
}

}  // namespace hullcheck
