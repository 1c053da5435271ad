#include <fmt/ranges.h>

#include "geometry/registration.h"
#include "geometry/split/fit.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit stray_gap{
    "misaligned-collider.gap", 0.1, "m",
    "Collision counts as away from its mesh if the gap exceeds both this and a tenth of the mesh's size"};
constexpr Limit least_shift{"misaligned-collider.shift", 0.07, "share",
                            "The smallest misalignment that is reported, as a share of the mesh's length; "
                            "the distance is clamped to between 1 and 20 cm"};

// A slab that is as thick as a floor, but far shorter, is not to another scale. It covers part of the floor.
bool is_as_thick(const Vec3& collision, const Vec3& art) {
  return art.minCoeff() > flat_thickness &&
         std::abs(collision.minCoeff() - art.minCoeff()) < 0.01 * art.minCoeff();
}

// How many times too large the collision is, if it has the art's proportions at quite another size.
std::optional<double> scale_factor(const Vec3& collision, const Vec3& art, double tolerance) {
  constexpr double padding = 0.1;  // m; a tiny prop is given collision up to this size on purpose
  if (collision.maxCoeff() <= padding && art.maxCoeff() < collision.maxCoeff()) return std::nullopt;
  const double measured = collision.norm() / art.norm();
  if (is_as_thick(collision, art)) return std::nullopt;
  if (!sizes_agree(collision / measured, art, 2 * tolerance)) return std::nullopt;
  if (const std::optional<double> unit = unit_factor_near(measured)) return unit;
  constexpr double never_meant = 7;  // Nobody makes collision this many times too small or large on purpose.
  return std::max(measured, 1 / measured) >= never_meant ? std::optional(measured) : std::nullopt;
}

// Whether most of the art lies in or on the collision. If so, the collision is in the right place even where
// the bounds differ, as for a slab under a flat floor.
bool carries_the_art(const Body& body) {
  constexpr double touching = 0.03;  // m
  constexpr double most = 0.7;
  const Solids solids = blocking_solids(body);
  const std::vector<SurfaceSample> samples = sample_by_area(body.art->mesh(), 100);
  if (samples.empty()) return padded(collision_bounds(body), touching).contains(body.art->bounds());
  const auto is_carried = [&](const SurfaceSample& sample) {
    return any_contains(solids, sample.point, touching);
  };
  return std::ranges::count_if(samples, is_carried) > most * samples.size();
}

// Compares bounds only, so it works even where the art cannot be read.
std::optional<Finding> plainly_misplaced(const Body& body, const RuleSettings& settings) {
  const Bounds& art = body.art->bounds();
  const Bounds collision = collision_bounds(body);
  const double tolerance = settings[limit::size_match];
  const double far = std::max(settings[stray_gap], 0.1 * art.diagonal().norm());
  const double offset = (collision.center() - art.center()).norm();
  Finding finding{.measured = {{"offset", offset}}, .evidence = {.line = {art.center(), collision.center()}}};
  std::vector<size_t> strays;
  for (const size_t i : every_collider(body)) {
    if (!body.colliders[i].cooked.ok() || !body.colliders[i].blocks()) continue;
    finding.colliders.push_back(i);
    if (art.exteriorDistance(body.colliders[i].cooked.bounds) > far) strays.push_back(i);
  }
  const auto is_turned_about = [&](int axis) {
    Vec3 turned = collision.sizes();
    std::swap(turned[(axis + 1) % 3], turned[(axis + 2) % 3]);
    return sizes_agree(turned, art.sizes(), tolerance);
  };
  const bool same_size = sizes_agree(collision.sizes(), art.sizes(), tolerance);
  const bool poor_fit = bounds_likeness(art, collision) < 0.6;
  // Both ends must have moved. A tall guard wall over a low barrier is not shifted.
  const Vec3 shift =
      (collision.min() - art.min()).cwiseAbs().cwiseMin((collision.max() - art.max()).cwiseAbs());

  const std::optional<double> factor = scale_factor(collision.sizes(), art.sizes(), tolerance);
  if (!factor && strays.empty() && (poor_fit || !same_size) && carries_the_art(body)) return std::nullopt;
  if (factor) {
    finding.evidence.label = *factor > 1 ? fmt::format("{:.4g} times too large", *factor)
                                         : fmt::format("{:.4g} times too small", 1 / *factor);
    finding.measured["factor"] = *factor;
  } else if (!same_size && poor_fit && (is_turned_about(0) || is_turned_about(1) || is_turned_about(2))) {
    finding.evidence.label = "rotated by 90°";
    finding.measured["turn"] = radians(90);
  } else if (!strays.empty() ||
             (same_size && (shift.array() > (art.sizes() / 2).array().max(settings[stray_gap])).any())) {
    // In a scene, one body often holds the shapes of several things, some of them invisible. Collision of
    // another size than the art may be for such a thing.
    if (body.is_set_up_in_editor && !strays.empty() &&
        (strays.size() < finding.colliders.size() ||
         !sizes_agree(collision.sizes(), art.sizes(), 3 * tolerance)))
      finding.severity = Severity::note;
    if (!strays.empty() && !same_size) finding.colliders = strays;
    finding.evidence.line[1] =
        strays.empty() ? collision.center() : body.colliders[strays[0]].cooked.bounds.center();
    finding.measured["offset"] = (finding.evidence.line[1] - art.center()).norm();
    finding.evidence.label = format_length(finding.measured["offset"]) + " away";
  } else {
    return std::nullopt;
  }
  return finding;
}

// Sample points on the collision. Each `gap` is how far the point lies outside `frame` after `move`.
Spots beyond_the_art(const Mismatch& mismatch, const Box& frame, const Transform& move) {
  constexpr size_t spot_count = 60;
  Spots spots = outer_spots(mismatch.cover, spot_count);
  for (Spot& spot : spots)
    spot.gap = ((frame.axes.transpose() * (move * spot.point - frame.centre)).cwiseAbs() - frame.size / 2)
                   .cwiseMax(0)
                   .norm();
  return spots;
}

// A smaller or larger collider of a different shape may be a deliberate core or padding. A scaled copy of the
// art's exact shape is a mistake.
bool has_the_shape_of_the_art(const Mismatch& mismatch, const Registration& found) {
  constexpr double alike = 0.015;  // Of the art's length.
  Spots spots = outer_spots(mismatch.cover, 60);
  for (Spot& spot : spots) spot.gap = gap_to_art(mismatch.art, found.move * spot.point);
  return mean_gap(spots) < alike * mismatch.art.frame().size.x();
}

// The move that makes ill-fitting collision fit, and the gap that it closes.
std::optional<std::pair<Registration, double>> cure_for(const Mismatch& mismatch,
                                                        const RuleSettings& settings) {
  constexpr double worst_part = 0.03;  // Of the surface.
  constexpr double padding = 0.05;     // m; this much may be deliberate, to make a prop easier to hit
  constexpr double most_left = 0.2;    // Of the mismatch.
  const Bounds& bounds = mismatch.art.bounds();
  const double bare = mismatch.may_have_bare_art() ? gap_over(mismatch.bare(), worst_part) : 0;
  if (bare < 0.01 && padded(bounds, padding).contains(mismatch.cover.bounds())) return std::nullopt;
  const double length = mismatch.art.frame().size.x();
  const double least = std::clamp(settings[least_shift] * length, 0.01, 0.2);
  const Spots beyond = beyond_the_art(mismatch, mismatch.art.frame(), Transform::Identity());
  const double gap = std::max(bare, gap_over(beyond, worst_part));
  if (gap < least || (bare < least && gap < padding)) return std::nullopt;
  const std::optional<Registration> found =
      register_collision(mismatch.art, mismatch.cover, settings[limit::size_match]);
  if (!found || found->bare > 0.012 * length) return std::nullopt;
  const double left = found->bare + mean_gap(beyond_the_art(mismatch, found->frame, found->move));
  const bool is_only_shifted = found->scale == 1 && found->turn < radians(1) && !found->is_mirror;
  const Spots before =
      is_only_shifted ? beyond_the_art(mismatch, found->frame, Transform::Identity()) : beyond;
  if (left > most_left * (mean_gap(mismatch.bare()) + mean_gap(before)) ||
      (is_only_shifted && found->shift < least))
    return std::nullopt;
  // Shifted collision sticks out on one side. If it does not, it is only short, as below the posts of a rack.
  if (is_only_shifted && gap_over(before, 0) < found->shift / 4) return std::nullopt;
  if (found->scale != 1 && std::abs(std::log(found->scale)) < std::log(1.2)) return std::nullopt;
  if (found->scale != 1 && is_as_thick(mismatch.cover.bounds().sizes(), bounds.sizes())) return std::nullopt;
  // A simple shape may happen to fit a ladle or a hook better when rotated, yet be placed as intended.
  if (!is_only_shifted && !has_the_shape_of_the_art(mismatch, *found)) return std::nullopt;
  return std::pair(*found, gap);
}

void describe(const Registration& found, Finding& finding) {
  std::vector<std::string> slips;
  if (found.scale != 1) {
    const double times = std::max(found.scale, 1 / found.scale);
    slips.push_back(times >= 2 ? fmt::format("{:.{}g} times too {}", times, found.is_unit_factor ? 5 : 3,
                                             found.scale < 1 ? "large" : "small")
                               : fmt::format("{} of the right size", format_share(1 / found.scale)));
    finding.measured["factor"] = 1 / found.scale;
  }
  if (found.is_mirror) slips.emplace_back("mirrored");
  if (found.turn > radians(1)) {
    const bool is_upside_down = found.move.linear()(1, 1) < -0.99 * found.scale;
    const double angle = std::round(degrees(found.turn));
    slips.push_back(is_upside_down ? "upside down"
                    : angle == 180 ? "back to front"
                    : angle == 90  ? "rotated by 90°"
                                   : fmt::format("rotated by {}°", angle));
    finding.measured["turn"] = found.turn;
  }
  if (slips.empty()) slips.push_back(format_length(found.shift) + " away");
  finding.evidence.label = fmt::format("{}", fmt::join(slips, ", and "));
}

// A switch, a drawer or a counter is used by aiming at its collider, which is put where the player aims. Its
// script may also move the mesh alone.
bool is_a_scripted_target(const Body& body, const Finding& finding) {
  return body.has_script && body.role != Role::dynamic && !finding.measured.contains("factor") &&
         !finding.measured.contains("turn") &&
         finding.measured.at("offset") < body.art->bounds().sizes().maxCoeff();
}

void check_alignment(const BodyFit& fit, const RuleSettings& settings, Findings& findings) {
  const Body& body = fit.body;
  if (body.shares_collision) return;
  std::optional<Finding> finding = plainly_misplaced(body, settings);
  if (const auto cure = body.art->empty() ? std::nullopt : cure_for(fit.mismatch, settings)) {
    const auto& [found, gap] = *cure;
    const Vec3 middle = fit.mismatch.cover.bounds().center();
    finding = {.severity = finding ? Severity::error : Severity::warning,
               .measured = {{"offset", finding ? finding->measured["offset"] : gap}},
               .evidence = {.line = {found.move * middle, middle}}};
    for (const Cover::Part& part : fit.mismatch.cover.parts()) finding->colliders.push_back(part.id);
    // A trinket or a button is given a larger shape, so that it is easier to pick.
    constexpr double trinket = 0.75;  // m
    if (finding->severity == Severity::warning && found.scale < 1 && body.art->frame().size.x() < trinket &&
        gap_over(fit.mismatch.bare(), 0) < 0.01)
      finding->severity = Severity::note;
    // A floor's body often holds the invisible walls round the floor too.
    if (body.is_set_up_in_editor && body.role != Role::dynamic && finding->colliders.size() > 1 &&
        found.scale != 1 && !found.is_unit_factor)
      finding->severity = Severity::note;
    for (const Spot& spot : fit.mismatch.bare()) {
      if (found.scale == 1 && spot.gap > gap / 3) finding->evidence.spots.push_back(spot.point);
    }
    describe(found, *finding);
  }
  if (!finding) return;
  if (is_a_scripted_target(body, *finding)) finding->severity = Severity::note;
  finding->problem =
      fmt::format("{} {} not line up with {}: {}.", list_names(body, finding->colliders),
                  finding->colliders.size() == 1 ? "does" : "do", body.name, finding->evidence.label);
  finding->advice = fmt::format("Things {}stop in mid-air. {}",
                                padded(fit.mismatch.cover.bounds(), 0.01).contains(body.art->bounds()) &&
                                        finding->measured.contains("factor") && !body.art->empty() &&
                                        finding->severity != Severity::error
                                    ? ""
                                    : "pass through the mesh and ",
                                body.is_set_up_in_editor
                                    ? "Move or resize the collision to fit the mesh."
                                    : "Export the mesh and its collision with the same transform and units.");
  findings.push_back(std::move(*finding));
}

}  // namespace

Rule misaligned_collider_rule() {
  return {
      .name = "misaligned-collider",
      .severity = Severity::error,
      .summary = "Collision that is not where its mesh is",
      .harm = "The prop cannot be hit, and something invisible stands elsewhere.",
      .reports =
          "Collision that would fit its mesh if it were moved, rotated, mirrored or scaled. The finding is "
          "an error if the collision is away from the mesh, offset by over half its size, off by a unit "
          "factor (such as centimetres for metres), over seven times too large or too small, or rotated by "
          "90°. Otherwise it is a warning. In a Godot or Unity scene, it is a note if only some of a body's "
          "colliders are away from the mesh, if they are away and of another size, or if a body that has a "
          "script and is not dynamic is offset by less than its length.",
      .silent_on =
          "Collision for part of a mesh, such as a tree's trunk; a slab under flat art; collision that "
          "serves several meshes; "
          "triggers.",
      .remedy =
          "Move, scale or rotate the collision onto its mesh. The fix is automatic if exactly one transform "
          "fits.",
      .limits = {stray_gap, limit::size_match, least_shift},
      .badness = "offset",
      .ends_fit_checks = true,
      .check_fit = check_alignment,
  };
}

}  // namespace hullcheck
