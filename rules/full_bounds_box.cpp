#include "rules/overhang.h"
#include "rules/twins.h"
#include "rules/wrapping_harm.h"

namespace hullcheck {
namespace {

constexpr Limit least_span{
    "full-bounds-box.span", 0.8, "share",
    "The share of the mesh that the collider must span, along each of the prop's axes"};
constexpr Limit least_free{"full-bounds-box.free", 0.25, "share",
                           "The share of the collider that must be free space"};
constexpr Limit least_surface{"full-bounds-box.surface", 0.02, "m²",
                              "The smallest buried flat surface that something could rest on"};
constexpr Limit least_opening{"full-bounds-box.opening", 0.01, "m²",
                              "The smallest closed opening that is reported"};

// A buried surface or closed opening must also be this share of the prop's side. A ledge on a cliff is not.
constexpr double least_part_of_side = 0.05;

bool spans(const Solid& solid, const Box& frame, double share) {
  for (int axis = 0; axis < 3; ++axis) {
    const double middle = frame.axes.col(axis).dot(frame.centre);
    const Interval art{middle - frame.size[axis] / 2, middle + frame.size[axis] / 2};
    if (shared_length(art, extent_along(solid.surface.points, frame.axes.col(axis))) < share * art.length())
      return false;
  }
  return true;
}

// Spares most props the search for free space. Two kinds of art have nothing to bury: a crate that fills its
// collider, and a boulder whose whole surface faces away from its centre.
bool is_plainly_solid(const Art& art, const Solid& solid, double free) {
  constexpr double least_boulder_fill = 0.4;  // A ball fills 52% of its box.
  const double fill = enclosed_volume(art.mesh()) / solid.volume;
  if (fill < least_boulder_fill || !padded(solid.bounds, ball_radius).contains(art.bounds())) return false;
  const std::vector<SurfaceSample> samples = sample_by_area(art.mesh(), 100);
  const auto faces_outwards = [&](const SurfaceSample& sample) {
    return sample.normal.dot((sample.point - solid.centre).normalized()) > std::cos(radians(35));
  };
  const auto has_room = [&](const SurfaceSample& sample) {
    return contains(solid, sample.point + ball_radius * sample.normal);
  };
  return std::ranges::count_if(samples, faces_outwards) >= 0.9 * samples.size() ||
         (fill >= 1 - free / 2 && std::ranges::none_of(samples, has_room));
}

void describe(const BuriedSurface& surface, const Solid& solid, Finding& finding) {
  finding.problem += fmt::format(" It buries {} of flat surface, {} deep.", format_area(surface.area),
                                 format_length(surface.depth));
  finding.advice = surface.facing.dot(up) > std::cos(radians(45))
                       ? "Things set there float above it or are thrown out."
                       : "Things stop short of that surface, in mid-air.";
  finding.measured["buried_area"] = surface.area;
  finding.measured["buried_depth"] = surface.depth;
  const Vec3 middle = bounds_of(surface.points).center();
  const auto depth_at = [&](const Vec3& point) {
    return line_through(solid.planes, point, surface.facing).high;
  };
  // The line is drawn where the depth is nearest to the mean, and among such spots, near the middle.
  const Vec3 spot = std::ranges::min(surface.points, {}, [&](const Vec3& point) {
    return std::pair(std::lround(100 * std::abs(depth_at(point) - surface.depth)), (point - middle).norm());
  });
  const bool is_even = format_length(depth_at(spot)) == format_length(surface.depth);
  finding.evidence = {
      fmt::format("buried {} deep{}", format_length(surface.depth), is_even ? "" : " on average"),
      {spot, spot + surface.facing * depth_at(spot)},
      surface.points};
}

void describe(const Opening& opening, const Solid& solid, Finding& finding) {
  finding.problem += fmt::format(" It closes an opening of {}.", format_area(opening.area));
  finding.advice = "Nothing can pass through or under the prop.";
  finding.measured["opening_area"] = opening.area;
  finding.evidence.label = "opening closed";
  const Interval through = line_through(solid.planes, opening.centre, opening.direction);
  if (!through.empty())
    finding.evidence.line = {opening.centre + through.low * opening.direction,
                             opening.centre + through.high * opening.direction};
}

// Describes a closed opening or a buried surface that may be intended: a fence, a window or a figure is
// usually meant to be solid. Returns false if there is none.
bool describe_lesser_loss(const Art& art, const Solid& solid, const RuleSettings& settings,
                          Finding& finding) {
  const auto matters = [&](double area, const Limit& least, const Vec3& facing) {
    return area >= std::max(settings[least], least_part_of_side * side_area(art.frame(), facing));
  };
  // A hull shaped to its prop bridges the gaps between fins and wings on purpose, so it must close much more.
  const bool is_shaped = solid.volume < 0.7 * art.frame().volume();
  if (const Opening opening = closed_opening(art, solid);
      matters(opening.area / (is_shaped ? 4 : 1), least_opening, opening.direction)) {
    describe(opening, solid, finding);
    return true;
  }
  BuriedSurface largest;
  for (int side = 0; side < 6; ++side) {
    BuriedSurface surface =
        buried_surface(art, solid, art.frame().axes.col(side / 2) * (side % 2 == 0 ? 1 : -1));
    if (surface.area > largest.area && matters(surface.area, least_surface, surface.facing))
      largest = std::move(surface);
  }
  if (largest.area > 0) describe(largest, solid, finding);
  return largest.area > 0;
}

bool describe_harm(const Body& body, const Collider& collider, const RuleSettings& settings,
                   Finding& finding) {
  const Art& art = *body.art;
  const Solid& solid = *collider.solid();
  const std::optional<BuriedSurface> seat = buried_seat(art, solid, settings[least_surface]);
  // In an engine's own asset, the lesser cases are left to `swallowed-body`, which sees whether anything is
  // put there. A box that is several times the size of its mesh is a barrier.
  constexpr double barrier = 3;  // Times the volume of the mesh's box.
  const bool is_lesser_seat = seat && collider.is_set_in_an_engine &&
                              (is_tucked_away(art, *seat) || solid.volume > barrier * art.frame().volume());
  // A doorway's sill can pass for a small seat, but the sealed passage matters more.
  constexpr double least_seat = 0.15;  // m²
  const std::optional<Way> way =
      seat && seat->area >= least_seat && !is_lesser_seat ? std::nullopt : sealed_way(art, solid);
  // `blocked-opening` handles a doorway that a triangle mesh seals, and its fix cuts the doorway out.
  if (way && collider.shape.kind == ShapeKind::mesh && !find_doorways(art, settings.character).empty())
    return false;
  if (way && way->opening.area >= settings[least_opening]) {
    describe(way->opening, solid, finding);
    finding.measured["opening_height"] = way->size.height;
    // A table that stays put is walked round.
    if (collider.is_set_in_an_engine && body.role != Role::dynamic &&
        way->size.height < settings.character.height)
      finding.severity = Severity::note;
  } else if (seat) {
    describe(*seat, solid, finding);
    if (is_lesser_seat) finding.severity = Severity::note;
  } else if (const std::optional<BuriedSurface> underside = buried_underside(art, solid)) {
    describe(*underside, solid, finding);
    finding.advice = "Nothing can go under the prop.";
    if (collider.is_set_in_an_engine) finding.severity = Severity::note;
  } else {
    // If the file asks for a convex hull of the mesh, filled gaps are expected.
    if (collider.nature == Nature::hull_of_mesh || !describe_lesser_loss(art, solid, settings, finding))
      return false;
    finding.severity = Severity::note;
    finding.advice += " That is often intended.";
    return true;
  }
  finding.advice += " Split the collider into pieces that follow the mesh.";
  return true;
}

// With bounds alone, a crate looks the same as a bed.
void note_lone_box(const Body& body, Findings& findings) {
  constexpr double least_side = 0.3;  // m; anything slimmer has no room for much free space
  const Bounds& art = body.art->bounds();
  if (art.isEmpty() || art.sizes().minCoeff() < least_side || body.colliders.size() != 1 ||
      body.colliders[0].shape.kind != ShapeKind::box)
    return;
  if (!body.colliders[0].cooked.ok() || !padded(body.colliders[0].cooked.bounds, 0.02).contains(art)) return;
  findings.push_back({.severity = Severity::note,
                      .colliders = {0},
                      .problem = fmt::format("{} fills the bounds of {}, whose mesh could not be read.",
                                             body.colliders[0].name, body.name),
                      .advice = "One box suits a solid prop, such as a crate. If things should rest in the "
                                "prop or pass under it, split the box."});
}

// If the art is solid, all the empty space lies outside it, and `oversized-collider` describes that better.
bool is_only_too_large(const Body& body, size_t collider, const RuleSettings& settings) {
  const Solid& solid = *body.colliders[collider].solid();
  const std::optional<Solid> own = make_solid(box_mesh(body.art->frame()).points);
  const std::optional<Solid> within = own ? make_solid(corners_of(intersection(solid, *own))) : std::nullopt;
  if (within && open_share(*body.art, *within) >= settings[least_free]) return false;
  Cover cover;
  cover.add(collider, solid);
  return overhang_of(body, cover, cover.parts().front(), settings).side.has_value();
}

void check_full_bounds(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.art->empty()) note_lone_box(body, findings);
  const auto is_candidate = [&](const Collider& collider) {
    const ShapeKind kind = collider.shape.kind;
    const bool is_a_shell = kind == ShapeKind::mesh && collider.nature != Nature::art_itself;
    if ((kind != ShapeKind::box && kind != ShapeKind::hull && !is_a_shell) || !collider.blocks() ||
        collider.solid() == nullptr)
      return false;
    // A cheap early exit: a smaller collider cannot span the art in any frame, and the frame is slow to find.
    if (collider.cooked.bounds.diagonal().norm() <
        settings[least_span] / 3 * body.art->bounds().diagonal().norm())
      return false;
    return !is_plainly_solid(*body.art, *collider.solid(), settings[least_free]) &&
           spans(*collider.solid(), body.art->frame(), settings[least_span]);
  };
  if (body.art->empty() || body.shares_collision || std::ranges::none_of(body.colliders, is_candidate))
    return;

  for (const std::vector<size_t>& twins : twin_sets(body, settings)) {
    const Collider& collider = body.colliders[twins.front()];
    if (!is_candidate(collider)) continue;
    if (free_share(body.art->free_space(), *collider.solid()) < settings[least_free])
      continue;  // The quicker test.
    const double free = open_share(*body.art, *collider.solid());
    if (free < settings[least_free] || is_only_too_large(body, twins.front(), settings)) continue;
    Finding finding{
        .colliders = twins,
        .problem = fmt::format("{} wraps the whole of {}, and {} of it is empty space.", collider.name,
                               body.name, format_share(free)),
        .measured = {{"free_share", free}},
    };
    if (!describe_harm(body, collider, settings, finding)) continue;
    // A dynamic body this long is a vehicle, or a small item in a game built at a giant scale. It is not
    // furniture.
    constexpr double longest_furniture = 3.5;  // m
    if (body.is_set_up_in_editor && body.role == Role::dynamic &&
        body.art->frame().size.x() > longest_furniture)
      finding.severity = Severity::note;
    findings.push_back(std::move(finding));
  }
}

}  // namespace

Rule full_bounds_box_rule() {
  return {
      .name = "full-bounds-box",
      .severity = Severity::warning,
      .summary = "One box around a prop that is mostly empty space",
      .harm =
          "Things float above a bed or a shelf, cannot go under a table or through a doorway, and are thrown "
          "out when they start there.",
      .reports =
          "A box, a hull or a convex triangle mesh that spans the whole mesh along each of the prop's axes, "
          "and holds much free space. Free space is wherever the centre of a ball of 5 cm radius can reach "
          "from outside. The finding is a warning if the collider buries a seat, shelf or floor within "
          "reach, or seals a doorway or the space under a table. Other buried surfaces and closed openings, "
          "as on fences, windows, figures and plants, are notes. In an engine's own asset, so are the inside "
          "of a container, a lone shelf under a top, the space under a low or round table or one that is not "
          "dynamic, and a box three times the size of its mesh.",
      .silent_on =
          "Solid crates, sealed wardrobes, boulders, ramps over stairs; the inside of "
          "an uncapped wall, and the back of a facade.",
      .remedy = "Split the collider into pieces that follow the render mesh.",
      .limits = {least_span, least_free, least_surface, least_opening},
      .hidden_by = {"misaligned-collider", "nested-collider", "non-convex", "unwalkable-stairs"},
      .badness = "free_share",
      .depends_on_use = true,
      .spares_shards = true,
      .check_body = check_full_bounds,
  };
}

}  // namespace hullcheck
