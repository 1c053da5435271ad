#include "rules/passage.h"
#include "rules/wrapping_harm.h"

namespace hullcheck {
namespace {

constexpr Limit least_left{"blocked-opening.left", 0.6, "share",
                           "The share of an opening's width that collision must leave clear"};

void check_openings(const BodyFit& fit, const RuleSettings& settings, Findings& findings) {
  const Character& character = settings.character;
  // Shared collision is skipped, because one of the other meshes that it serves may be the door.
  if (fit.body.art->empty() || fit.body.shares_collision || fit.mismatch.is_exact() ||
      fit.mismatch.cover.bounds().sizes().y() < character.height / 2)
    return;
  for (const Doorway& way : find_doorways(fit.mismatch.art, character)) {
    const Passage left = passage_through(way, fit.mismatch.cover, character);
    constexpr double rounding = 0.06;  // m; the error of the measurement
    const bool is_narrow = left.width < std::min(2 * character.radius, way.width - 2 * rounding) ||
                           left.width < settings[least_left] * way.width;
    const bool is_low = left.height < std::min(character.height, way.height - 2 * rounding);
    if (left.blockers.empty() || (!is_narrow && !is_low)) continue;
    const std::string opening = fmt::format("an opening of {} that is {} wide and {} high", fit.body.name,
                                            format_length(way.width), format_length(way.height));
    const std::string names = list_names(fit.body, left.blockers);
    const char* ending = left.blockers.size() == 1 ? "s" : "";
    const bool is_passable = left.width >= 2 * character.radius && !is_low;
    const Vec3 waist = way.sill + character.height / 2 * up;
    findings.push_back({
        .severity = is_passable || is_a_window_frame(fit.mismatch.art, waist, way.along, up)
                        ? Severity::note
                        : Severity::warning,
        .colliders = left.blockers,
        .problem = left.width == 0
                       ? fmt::format("{} seal{} {}.", names, ending, opening)
                       : fmt::format("{} leave{} only {} by {} of {}.", names, ending,
                                     format_length(left.width), format_length(left.height), opening),
        .advice =
            fmt::format("{} Cut the collision back to the mesh.",
                        is_passable ? "Characters catch on its sides." : "A character cannot get through."),
        .measured = {{"width", left.width},
                     {"height", left.height},
                     {"mesh_width", way.width},
                     {"mesh_height", way.height}},
        .evidence = {left.width == 0 ? "sealed" : format_length(left.width) + " left",
                     {waist - way.width / 2 * way.across(), waist + way.width / 2 * way.across()}},
        .diagnosis = way,
    });
  }
}

}  // namespace

Rule blocked_opening_rule() {
  return {
      .name = "blocked-opening",
      .severity = Severity::warning,
      .summary = "A doorway that collision seals or narrows",
      .harm = "Players walk into an open door and are stopped.",
      .reports =
          "An opening in the art that the character fits through, but that the collision blocks. The opening "
          "must have jambs, a lintel, and floor on both sides. The character's size comes from the `sim` "
          "settings. An opening that is much narrower than its art, but still passable, is a note. So is a "
          "frame with a rail along the bottom, which may be a window.",
      .silent_on = "Shut doors, grilles, windows and gaps in fences; collision that serves several meshes.",
      .remedy = "Cut the opening out of the colliders that block it.",
      .limits = {least_left},
      .hidden_by = {"misaligned-collider", "non-convex", "full-bounds-box"},
      .badness = "-width",
      .check_fit = check_openings,
  };
}

}  // namespace hullcheck
