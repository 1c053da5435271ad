#include "geometry/burial.h"
#include "rules/twins.h"

namespace hullcheck {
namespace {

constexpr Limit least_span{"full-bounds-box.span", 0.8, "share",
                           "How much of the mesh it must span, along each of the prop's axes"};
constexpr Limit least_free{"full-bounds-box.free", 0.25, "share", "How much of it must be free space"};
constexpr Limit least_surface{"full-bounds-box.surface", 0.02, "m²",
                              "Buried flat surface from which something could rest on it"};
constexpr Limit least_opening{"full-bounds-box.opening", 0.01, "m²",
                              "Closed opening, less the ball's radius all round, from which it matters"};

// Harm also has to be a fair part of the prop: a ledge on a cliff is not why its box is there.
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

// Two kinds of art leave nothing to bury, and between them are most props, which are thus spared the search
// for free space: a crate that fills its collider, and a boulder that faces away from its middle all over.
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

double side_area(const Box& frame, const Vec3& facing) {
  Eigen::Index axis = 0;
  (frame.axes.transpose() * facing).cwiseAbs().maxCoeff(&axis);
  return frame.size[(axis + 1) % 3] * frame.size[(axis + 2) % 3];
}

// Any of the prop's sides may end up on top, so a finding does not depend on how it lies in the file.
// The message prefers the side that is on top now.
bool describe_harm(const Art& art, const Collider& collider, const RuleSettings& settings, Finding& finding) {
  const Solid& solid = *collider.solid();
  // A hull shaped to its prop bridges the gaps between fins and wings on purpose, so it must close much more.
  // Where the file asks outright for such a hull, only a buried top is a surprise.
  const bool is_shaped = solid.volume < 0.7 * art.frame().volume();
  const bool is_asked_for = is_shaped && collider.address.convention == Convention::gltf_physics;
  const auto matters = [&](double area, const Limit& least, const Vec3& facing) {
    return area >= std::max(settings[least], least_part_of_side * side_area(art.frame(), facing));
  };
  std::vector<BuriedSurface> surfaces = buried_surfaces(art, solid);
  std::erase_if(surfaces, [&](const BuriedSurface& s) { return !matters(s.area, least_surface, s.facing); });
  const auto is_top = [](const BuriedSurface& s) { return s.facing.dot(up) > std::cos(radians(45)); };
  const auto worst = std::ranges::max_element(
      surfaces, {}, [&](const BuriedSurface& s) { return std::pair(is_top(s), s.area); });

  // A gateway's posts have tops too, but what matters there is the way through.
  const bool is_minor = worst == surfaces.end() || !is_top(*worst) ||
                        worst->area < 0.25 * side_area(art.frame(), worst->facing);
  if (is_minor && is_asked_for) return false;
  if (is_minor) {
    if (const Opening opening = closed_opening(art, solid);
        matters(opening.area / (is_shaped ? 4 : 1), least_opening, opening.direction)) {
      finding.problem += fmt::format(" It closes an opening of {}.", format_area(opening.area));
      finding.advice = "Nothing can pass through or under the prop.";
      finding.measured["opening_area"] = opening.area;
      finding.evidence.label = "opening closed";
      const Interval through = line_through(solid.planes, opening.centre, opening.direction);
      if (!through.empty())
        finding.evidence.line = {opening.centre + through.low * opening.direction,
                                 opening.centre + through.high * opening.direction};
      return true;
    }
  }
  if (worst == surfaces.end()) return false;
  finding.problem += fmt::format(" It buries {} of flat surface, {} deep.", format_area(worst->area),
                                 format_length(worst->depth));
  finding.advice = is_top(*worst) ? "Things set there float above it or are thrown out."
                                  : "Things stop short of that surface, in mid-air.";
  finding.measured["buried_area"] = worst->area;
  finding.measured["buried_depth"] = worst->depth;
  const Vec3 middle = bounds_of(worst->points).center();
  const Vec3 spot =
      std::ranges::min(worst->points, {}, [&](const Vec3& point) { return (point - middle).norm(); });
  const double depth = line_through(solid.planes, spot, worst->facing).high;
  finding.evidence = {
      "buried " + format_length(depth) + " deep", {spot, spot + worst->facing * depth}, worst->points};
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
  findings.push_back(
      {.severity = Severity::note,
       .colliders = {0},
       .problem = fmt::format("{} fills the bounds of {}, whose mesh could not be read.",
                              body.colliders[0].name, body.name),
       .advice = "That suits a crate. If things should rest in it or pass under it, split the box."});
}

void check_full_bounds(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.art->empty()) note_lone_box(body, findings);
  const auto is_candidate = [&](const Collider& collider) {
    const ShapeKind kind = collider.shape.kind;
    if ((kind != ShapeKind::box && kind != ShapeKind::hull) || collider.trigger ||
        collider.solid() == nullptr)
      return false;
    // Spanning the art in any frame takes at least this; the frame itself costs more to find.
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
    const double free = free_share(body.art->free_space(), *collider.solid());
    if (free < settings[least_free]) continue;
    Finding finding{
        .colliders = twins,
        .problem = fmt::format("{} wraps the whole of {}, and {} of it is empty space.", collider.name,
                               body.name, format_share(free)),
        .measured = {{"free_share", free}},
    };
    if (!describe_harm(*body.art, collider, settings, finding)) continue;
    finding.advice += " Split it into pieces that follow the mesh.";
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
          "A box or hull that spans the mesh along each of the prop's own axes, holds much free space, and "
          "buries a flat surface or closes an opening. Free space is where the centre of a ball of 5 cm "
          "radius can get to from outside.",
      .silent_on = "Solid crates, sealed wardrobes, boulders, ramps over stairs, and triangle meshes.",
      .remedy = "Split it along the render mesh.",
      .limits = {least_span, least_free, least_surface, least_opening},
      .hidden_by = {"misaligned-collider", "nested-collider", "non-convex"},
      .badness = "free_share",
      .check_body = check_full_bounds,
  };
}

}  // namespace hullcheck
