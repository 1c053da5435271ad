#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit least_ledge{"snag.ledge", 0.03, "m", "The lowest ledge that things catch on"};

// The art's offset along `normal`, under a point on a collider's side. Empty unless the art there is flat and
// exposed.
std::optional<double> art_under(const Art& art, const Vec3& point, const Vec3& normal) {
  constexpr double reach = 0.5;  // m; each way
  const std::vector<SurfaceHit> hits = art.surface().hits(point + reach * normal, -normal, 2 * reach);
  if (hits.empty() || hits.front().normal.dot(normal) < std::cos(radians(3))) return std::nullopt;
  return normal.dot(hits.front().point);
}

std::vector<Vec3> corners_on(const Solid& solid, const Plane& side) {
  std::vector<Vec3> corners;
  std::ranges::copy_if(solid.surface.points, std::back_inserter(corners),
                       [&](const Vec3& point) { return side.height(point) > -2e-3; });
  return corners;
}

// Finds a ledge where one collider's side sticks out beyond the same side of its neighbour, over flat art.
std::optional<Finding> ledge_between(const BodyFit& fit, const Cover::Part& proud, const Plane& side,
                                     const Cover::Part& other, const Plane& lower) {
  constexpr double shortest_run = 0.5;  // m; of each side, for something to slide along it
  constexpr double beside = 0.15;       // m
  const std::vector<Vec3> high = corners_on(*proud.solid, side);
  const std::vector<Vec3> low = corners_on(*other.solid, lower);
  const Box face = box_around(high, axes_from(side.normal, fit.mismatch.art.frame().axes.col(0) +
                                                               fit.mismatch.art.frame().axes.col(1) / 1000));
  for (int edge = 0; edge < 4; ++edge) {
    const Vec3 along = face.axes.col(1 + edge / 2) * (edge % 2 == 0 ? 1 : -1);
    const Vec3 across = along.cross(side.normal);
    const Interval own = extent_along(high, along);
    const Interval beyond = extent_along(low, along);
    const Interval first = extent_along(high, across);
    const Interval second = extent_along(low, across);
    // Nothing slides up a wall.
    if (std::abs(along.y()) > 0.7 || own.length() < shortest_run || beyond.high - own.high < shortest_run ||
        beyond.low > own.high + 0.05 || shared_length(first, second) < beside)
      continue;
    const Vec3 seam =
        own.high * along +
        Interval{std::max(first.low, second.low), std::min(first.high, second.high)}.middle() * across +
        side.normal.dot(face.centre) * side.normal;
    const double ledge = lower.height(seam);
    const std::optional<double> before = art_under(fit.mismatch.art, seam - beside * along, side.normal);
    const std::optional<double> after = art_under(fit.mismatch.art, seam + beside * along, side.normal);
    if (!before || !after || std::abs(*before - *after) > ledge / 5 ||
        fit.mismatch.cover.gap_to(seam + beside * along) < ledge / 2)
      continue;
    // The one that is further from the art is at fault.
    const bool is_proud =
        std::abs(side.normal.dot(seam) - *before) > std::abs(side.normal.dot(seam) - ledge - *after);
    const std::string& name = fit.body.colliders[is_proud ? proud.id : other.id].name;
    return Finding{
        .colliders = {is_proud ? proud.id : other.id},
        .problem = fmt::format(
            "{} {} {} {}, where the mesh is flat.", name, is_proud ? "stands" : "lies", format_length(ledge),
            (is_proud ? "out from " : "behind ") + fit.body.colliders[is_proud ? other.id : proud.id].name),
        .advice =
            "Anything that slides along the surface hits an invisible edge. Make the two colliders flush.",
        .measured = {{"ledge", ledge}},
        .evidence = {format_length(ledge) + " ledge", {seam - ledge * side.normal, seam}},
        .diagnosis = Ledge{{side.normal, side.normal.dot(seam) - (is_proud ? ledge : 0)}}};
  }
  return std::nullopt;
}

void check_seams(const BodyFit& fit, const RuleSettings& settings, Findings& findings) {
  constexpr double highest_ledge = 0.2;  // m; any higher is a collider of the wrong size
  constexpr size_t most_sides = 12;      // A hull with more sides follows something round.
  constexpr size_t most_parts = 16;      // More parts than this were generated, and are rough all over.
  constexpr double long_run = 4;         // m; such as a rail, a wall or a road
  const std::vector<Cover::Part>& parts = fit.mismatch.cover.parts();
  const double length = fit.body.art->bounds().diagonal().norm();
  if (fit.body.art->empty() || parts.size() < 2 || may_move(fit.body)) return;
  std::vector<Bounds> bounds;
  bounds.reserve(parts.size());
  for (const Cover::Part& part : parts)
    bounds.push_back(part.is_hollow || part.solid->planes.size() > most_sides ? Bounds()
                                                                              : padded(part.bounds, 0.03));
  std::set<size_t> flagged;
  const auto check = [&](const Cover::Part& proud, const Cover::Part& other) {
    for (const Plane& side : proud.solid->planes) {
      for (const Plane& lower : other.solid->planes) {
        const double ledge = extent_along(proud.solid->surface.points, lower.normal).high - lower.offset;
        if (side.normal.y() < -0.1 || side.normal.dot(lower.normal) < std::cos(radians(1)) ||
            ledge < settings[least_ledge] || ledge > highest_ledge)
          continue;
        std::optional<Finding> finding = ledge_between(fit, proud, side, other, lower);
        if (!finding || !flagged.insert(finding->colliders.front()).second) continue;
        if (length < long_run || parts.size() > most_parts ||
            std::min(proud.bounds.diagonal().norm(), other.bounds.diagonal().norm()) < long_run / 2 ||
            fit.body.is_set_up_in_editor || ledge < 2 * settings[least_ledge])
          finding->severity = Severity::note;
        findings.push_back(std::move(*finding));
      }
    }
  };
  for (const auto& [a, b] : meeting_pairs(bounds)) {
    check(parts[a], parts[b]);
    check(parts[b], parts[a]);
  }
}

}  // namespace

Rule snag_rule() {
  return {
      .name = "snag",
      .severity = Severity::warning,
      .summary = "A ledge in collision along flat art",
      .harm =
          "A car that scrapes along a rail stops dead, and a character catches on a smooth wall or floor.",
      .reports =
          "Two colliders of a static body that meet with their sides out of line, where the art is flat "
          "across the seam. The finding is a warning if the ledge is at least twice the limit, both "
          "colliders are 2 m or longer, and the mesh has at most 16 colliders. Otherwise, and in any Godot "
          "or Unity scene, it is a note.",
      .silent_on = "Ledges that the art has too; undersides; hulls of round things; triangle meshes.",
      .remedy = "Move the side that is further from the art into line with the other.",
      .limits = {least_ledge},
      .hidden_by = {"misaligned-collider"},
      .badness = "ledge",
      .check_fit = check_seams,
  };
}

}  // namespace hullcheck
