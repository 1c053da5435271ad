#include "geometry/art_measures.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit least_bare{"uncovered-mesh.area", 0.5, "m²",
                           "An uncovered area this large is reported even on a very large mesh"};
constexpr double in_reach = 2;  // m; above a floor

class BareArt {
 public:
  BareArt(const BodyFit& fit, const RuleSettings& settings)
      : fit_(fit), art_(fit.mismatch.art), least_area_(settings[least_bare]) {
    // Collision follows a large body more loosely, and a small one more closely.
    const double length = art_.bounds().diagonal().norm();
    reach_ = std::min(settings[limit::cover_reach] *
                          std::clamp(fit.mismatch.cover.bounds().diagonal().norm() / 10, 1.0, 4.0),
                      std::max(0.07 * length, 0.05));
  }

  std::optional<Finding> finding() {
    if (std::optional<Finding> most = on_most_of_it()) return most;
    std::optional<Finding> floor = on_level_art();
    std::optional<Finding> wall = on_upright_art();
    return wall && (!floor || floor->severity == Severity::note) ? wall : floor;
  }

 private:
  // Returns the spots that are far from every collider of the file and that `matters` accepts. Returns none
  // if their area is too small compared with `least`.
  template <class Matters>
  Spots bare_among(const Spots& spots, double least, Matters matters) {
    Spots bare;
    std::ranges::copy_if(spots, std::back_inserter(bare),
                         [&](const Spot& spot) { return spot.gap > reach_; });
    if (bare.empty() || total_area(bare) < least) return {};
    for (size_t other = 0; !has_looked_ && other < fit_.world.size(); ++other) {
      if (!fit_.world.occupants()[other].collision.intersects(padded(art_.bounds(), reach_))) continue;
      others_.push_back(cover_of(*neighbours_.emplace_back(fit_.world.borrow(other))));
    }
    has_looked_ = true;
    std::erase_if(bare, [&](const Spot& spot) {
      return std::ranges::any_of(
                 others_, [&](const Cover& other) { return other.gap_to(spot.point, reach_) <= reach_; }) ||
             !matters(spot) || art_.surface().encloses(spot.point + 0.01 * spot.normal);
    });
    // Half of `least` is enough, because the tests above reject a margin along each edge.
    return total_area(bare) < least / 2 ? Spots() : bare;
  }

  Spots facing(bool (*is_chosen)(const Vec3&)) const {
    Spots spots;
    std::ranges::copy_if(fit_.mismatch.bare(), std::back_inserter(spots),
                         [&](const Spot& spot) { return is_chosen(spot.normal); });
    return spots;
  }

  double height_of(const Spot& spot) const { return spot.point.y() - art_.bounds().min().y(); }

  // Leaves, cloth and cards have no back, or one right behind their front.
  bool is_solid(const Spot& spot) const {
    constexpr double thinnest = 0.015;  // m
    const std::vector<SurfaceHit> behind =
        art_.surface().hits(spot.point - 1e-4 * spot.normal, -spot.normal, infinity);
    return !behind.empty() && behind.front().distance > thinnest &&
           behind.front().normal.dot(spot.normal) < -0.9;
  }

  Finding finding_on(const Spots& bare, Severity severity, const std::string& problem,
                     const char* advice) const {
    const Spot worst = std::ranges::max(bare, {}, &Spot::gap);
    return {.severity = severity,
            .problem = problem,
            .advice = advice,
            .measured = {{"area", total_area(bare)}, {"gap", worst.gap}},
            .evidence = {"no collision here", {worst.point}, points_of(bare)}};
  }

  // Where collision is matched to meshes by position, an uncovered mesh may be decoration.
  Severity at_most_a_warning(bool is_plain) const {
    return is_plain && !fit_.body.shares_collision ? Severity::warning : Severity::note;
  }

  // A floor is wide and open enough to walk on, unlike a lintel or the ground under a ramp. Round a hole,
  // much of it is covered, on two opposite sides.
  bool is_a_hole_in_a_floor(const Spots& bare, const Spots& level) const {
    constexpr double standing_room = 0.4;  // m; a radius
    constexpr double headroom = 1.5;       // m
    constexpr double unevenness = 0.05;    // m
    const Spot worst = std::ranges::max(bare, {}, &Spot::gap);
    Spots covered;
    std::ranges::copy_if(level, std::back_inserter(covered), [&](const Spot& spot) {
      return spot.gap < unevenness && std::abs(spot.point.y() - worst.point.y()) < flush;
    });
    const auto is_covered_towards = [&](const Vec3& side) {
      constexpr int steps = 20;
      const Vec3 step = (2 * worst.gap + 1.5) / steps * side;
      for (int i = 1; i <= steps; ++i) {
        if (fit_.mismatch.cover.gap_to(worst.point + i * step, unevenness) < unevenness) return true;
      }
      return false;
    };
    const auto is_walked_on = [&](const Spot& spot) {
      return is_level_round(art_, spot.point, up, standing_room, unevenness) &&
             fit_.mismatch.cover.crossings(spot.point, up, headroom).empty();
    };
    const Vec3 size = art_.bounds().sizes();
    const bool is_top_of_a_wall = height_of(worst) > 2 * std::min(size.x(), size.z());
    return !is_top_of_a_wall && total_area(covered) > total_area(bare) / 2 &&
           std::ranges::any_of(bare, is_walked_on) &&
           std::ranges::any_of(level_axes(art_), [&](const Vec3& side) {
             return is_covered_towards(side) && is_covered_towards(-side);
           });
  }

  std::optional<Finding> on_level_art() {
    constexpr double shelf_share = 0.15;     // Of all its level art.
    constexpr double smallest_shelf = 0.08;  // m²
    constexpr double ground_cover = 0.15;    // m; the ground supports anything lower than this
    const Spots level = facing(is_level);
    const Spots bare = bare_among(
        level,
        std::clamp(shelf_share * total_area(level), std::min(smallest_shelf, least_area_), least_area_),
        [&](const Spot& spot) {
          return is_level_round(art_, spot.point, up, may_move(fit_.body) ? 0.08 : 0.15, 0.05);
        });
    if (bare.empty()) return std::nullopt;
    const Spot worst = std::ranges::max(bare, {}, &Spot::gap);
    const std::vector<Cover::Crossing> under =
        fit_.mismatch.cover.crossings(worst.point, -up, whole_height());
    const std::string area = format_area(total_area(bare));
    if (under.empty() && total_area(bare) >= least_area_ && is_a_hole_in_a_floor(bare, level))
      return finding_on(
          bare, at_most_a_warning(true),
          fmt::format("The floor of {} has a hole in its collision, of at least {}.", fit_.body.name, area),
          "Whatever crosses it falls through. Close the hole.");
    if (total_area(bare) * 10 < total_area(level)) return std::nullopt;
    // A roof or a tree's crown often has no collision, but a table or a shelf must hold things.
    const bool is_furniture = may_move(fit_.body) && height_of(worst) > ground_cover &&
                              height_of(worst) < in_reach && is_solid(worst);
    if (!is_furniture && total_area(bare) < least_area_) return std::nullopt;
    const double drop =
        under.empty() ? infinity : std::ranges::min(under, {}, [](const Cover::Crossing& each) {
                                     return each.along.low;
                                   }).along.low;
    const bool is_sunk = drop < infinity && art_.surface().encloses(worst.point - (drop - 0.01) * up);
    // In a scene, a box is sized by eye, and often ends below a domed lid.
    const bool is_a_lid = fit_.body.is_set_up_in_editor && drop < 0.2 * art_.bounds().sizes().y();
    return finding_on(
        bare, at_most_a_warning(is_furniture && !is_a_lid),
        is_sunk
            ? fmt::format("The collision of {} ends {} below its top.", fit_.body.name, format_length(drop))
            : fmt::format("{} has {} of level surface with no collision, {} above its base.", fit_.body.name,
                          area, format_length(height_of(worst))),
        is_sunk ? "Whatever lands there sinks in. Raise the collision."
                : "Whatever lands there falls through. Add collision if that surface can be reached.");
  }

  double whole_height() const { return art_.bounds().merged(fit_.mismatch.cover.bounds()).sizes().y() + 1; }

  // Solid art that stands on the ground or on a floor should stop a character.
  std::optional<Finding> on_upright_art() {
    constexpr double lowest_obstacle = 0.6;  // m
    const Spots bare = bare_among(facing(is_upright), 2 * least_area_, [&](const Spot& spot) {
      return height_of(spot) < in_reach && is_solid(spot);
    });
    const Interval heights = extent_along(points_of(bare), up);
    if (bare.empty() || heights.length() < lowest_obstacle ||
        heights.low > art_.bounds().min().y() + lowest_obstacle)
      return std::nullopt;
    // Art just outside the collision is a bulge. Art far outside it is scenery that nobody is meant to reach.
    constexpr Interval felt{0.3, 2.5};  // m
    const double gap = std::ranges::max(bare, {}, &Spot::gap).gap;
    return finding_on(
        bare, at_most_a_warning(gap > felt.low && gap < felt.high && fit_.world.asset().awaits_import),
        fmt::format("{} has {} of upright surface that is up to {} from any collision.", fit_.body.name,
                    format_area(total_area(bare)), format_length(gap)),
        "Characters walk into the mesh there. Add collision, or widen the existing colliders.");
  }

  std::optional<Finding> on_most_of_it() {
    constexpr double most = 0.5;  // Of its surface.
    const Spots& all = fit_.mismatch.bare();
    if (!may_move(fit_.body)) return std::nullopt;
    const Spots bare =
        bare_among(all, most * total_area(all), [&](const Spot& spot) { return is_solid(spot); });
    // Uncovered art must reach down near the ground. This spares a plant with collision on its pot or trunk
    // only.
    const auto is_a_foot = [&](const Spot& spot) {
      return height_of(spot) < 0.25 * art_.bounds().sizes().y() && is_upright(spot.normal);
    };
    if (std::ranges::none_of(bare, is_a_foot)) return std::nullopt;
    return finding_on(bare, at_most_a_warning(true),
                      fmt::format("{} of {} has no collision.",
                                  format_share(total_area(bare) / total_area(all)), fit_.body.name),
                      "Things pass through that part. Add collision to cover it.");
  }

  const BodyFit& fit_;
  const Art& art_;
  double least_area_;
  double reach_ = 0;
  bool has_looked_ = false;
  std::vector<std::shared_ptr<const Body>> neighbours_;
  std::vector<Cover> others_;  // The collision of `neighbours_`.
};

void check_cover(const BodyFit& fit, const RuleSettings& settings, Findings& findings) {
  if (fit.body.art->empty() || fit.body.is_character || !fit.mismatch.may_have_bare_art()) return;
  if (std::optional<Finding> finding = BareArt(fit, settings).finding())
    findings.push_back(std::move(*finding));
}

}  // namespace

Rule uncovered_mesh_rule() {
  return {
      .name = "uncovered-mesh",
      .severity = Severity::note,
      .summary = "Art that can be walked or fallen through",
      .harm = "Players and props pass through what looks like a floor, a shelf or a wall.",
      .reports =
          "Art that is far from every collider in the file, on a body that has some collision. The finding "
          "is a warning for a hole in a floor, for a top or shelf of furniture, and for most of a prop. In a "
          "mesh file, it is also a warning for solid art that sticks out 0.3 to 2.5 m from the collision. If "
          "the mesh shares its collision with other meshes, the finding is always a note.",
      .silent_on = "Tree crowns, leaves, cloth and trim; hatches that the art has too; hairline gaps.",
      .remedy = "Add collision for the uncovered part, and keep the other colliders.",
      .limits = {least_bare, limit::cover_reach},
      .hidden_by = {"empty-cook", "misaligned-collider", "unwalkable-stairs"},
      .badness = "area",
      .check_fit = check_cover,
  };
}

}  // namespace hullcheck
