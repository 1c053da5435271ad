// Generates collision for a body that has none, or replaces all that it has. Stairs, fences and balls get
// their usual shapes first, and the splitter covers the rest.
#include "fixers/pieces.h"
#include "fixers/refit.h"
#include "geometry/islands.h"
#include "geometry/primitive_fit.h"
#include "geometry/split/fences.h"
#include "geometry/split/room.h"
#include "geometry/split/stairs.h"
#include "model/together.h"

namespace hullcheck {
namespace {

Mesh mesh_with_details(const World& world, size_t body) {
  Mesh mesh = world[body].art->mesh();
  for (const Body& other : world.asset().bodies) {
    if (other.detail_of == body && other.colliders.empty()) append(mesh, other.art->mesh());
  }
  return mesh;
}

// The hulls of smaller meshes beside the body, such as its drawers, that have no collision yet.
std::vector<Solid> awaited_neighbours(const FixContext& context, const Body& body) {
  std::vector<Solid> hulls;
  const Bounds reach = padded(body.art->bounds(), plate_target(context));
  for (const Body& other : context.world.asset().bodies) {
    const Bounds& bounds = other.art->bounds();
    if (!other.colliders.empty() || other.detail_of || other.art->empty() || !reach.intersects(bounds) ||
        bounds.diagonal().norm() >= body.art->bounds().diagonal().norm() ||
        !placed_together(body, other, context.rules[limit::kit_depth]))
      continue;
    if (std::optional<Solid> hull = make_solid(other.art->mesh().points)) hulls.push_back(std::move(*hull));
  }
  return hulls;
}

// Covers any stairs. Returns the angle of the steepest ramp, if any ramp is laid.
std::optional<double> take_stairs(const FixContext& context, Covering& covering) {
  std::optional<double> steepest;
  for (const Flight& flight : find_flights_at_any_scale(covering.model, context.rules.character)) {
    const Ramp ramp =
        clear_of_its_surroundings(ramp_over(flight, context.rules.character), flight, covering.model);
    const std::vector<Vec3> corners = ramp_corners(covering.rest, ramp);
    if (corners.empty()) continue;
    if (context.settings.stairs == Stairs::ramp) {
      covering.exempt.push_back(corners);
      steepest = std::max(steepest.value_or(0), ramp.slope());
    } else {
      for (const Region& step : step_regions(flight, ramp))
        covering.steps.push_back(part_inside(covering.rest, step).points);
    }
    covering.rest = part_outside(covering.rest, ramp.region);
  }
  std::erase_if(covering.steps, [](const std::vector<Vec3>& step) { return step.empty(); });
  return steepest;
}

std::optional<Round> as_ball(const Mesh& mesh) {
  constexpr double least_fill = 0.8;  // Of the sphere. A ball of 80 faces fills 87%, and one of 20 only 61%.
  if (mesh.points.empty() || sphere_error(mesh.points) > 2 * most_sphere_error) return std::nullopt;
  const Bounds bounds = bounds_of(mesh.points);
  const double radius = bounds.sizes().maxCoeff() / 2;
  // A cube's corners also lie on a sphere, but on one larger than its bounds. A round cage passes this test,
  // and fails the test of surface area below.
  if ((mesh.points.front() - bounds.center()).norm() > (1 + 2 * most_sphere_error) * radius)
    return std::nullopt;
  const double whole_area = 4 * std::numbers::pi * radius * radius;
  const std::optional<Solid> hull = make_solid(mesh.points);
  if (!hull || hull->volume < least_fill * whole_area * radius / 3 ||
      surface_area(mesh) < least_fill * whole_area)
    return std::nullopt;
  return Round{bounds.center(), bounds.center(), radius, radius};
}

void take_balls(Covering& covering, size_t most) {
  // A smaller ball is a knob, and is better covered by the piece next to it.
  const double least_width = std::min(4 * ball_radius, covering.model.bounds().sizes().maxCoeff() / 3);
  std::vector<TriangleList> parts = connected_parts(covering.rest);
  if (as_ball(covering.rest)) parts = {every_triangle(covering.rest)};  // Its panels may be separate.
  std::vector<Shape> balls;
  TriangleList others;
  for (const TriangleList& part : parts) {
    const std::optional<Round> ball = as_ball(submesh(covering.rest, part));
    if (ball && 2 * ball->top_radius >= least_width)
      balls.push_back(round_shape(ShapeKind::sphere, *ball));
    else
      others.insert(others.end(), part.begin(), part.end());
  }
  if (balls.empty() || covering.shape_count() + balls.size() + (others.empty() ? 0 : 1) > most) return;
  covering.balls = std::move(balls);
  covering.rest = submesh(covering.rest, others);
}

// Covers any fences with slabs, and returns the number of slabs.
size_t take_fences(Covering& covering, size_t most) {
  Fences fences = find_fences(covering.rest, level_axes(covering.model));
  if (covering.shape_count() + fences.slabs.size() + (fences.rest.triangles.empty() ? 0 : 1) > most) return 0;
  covering.exempt.insert(covering.exempt.end(), fences.slabs.begin(), fences.slabs.end());
  covering.rest = std::move(fences.rest);
  return fences.slabs.size();
}

bool is_what_it_has(const Body& body, const std::vector<size_t>& old, const Changes& changes) {
  constexpr double same_solid = 0.99;  // IoU; below 1 because files round their numbers.
  size_t pieces = 0;
  for (const Change& change : changes) {
    if (change.action == Action::remove) continue;
    const Cooked piece = cook(change.shape);
    const auto is_this_piece = [&](size_t i) {
      const Solid* solid = body.colliders[i].solid();
      return piece.solid && solid != nullptr && body.colliders[i].shape.kind != ShapeKind::mesh &&
             intersection_over_union(*solid, *piece.solid) > same_solid;
    };
    if (std::ranges::none_of(old, is_this_piece)) return false;
    ++pieces;
  }
  return pieces == old.size();
}

}  // namespace

Proposal generate_collision(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  if (body.art->empty()) return {.summary = "its render mesh cannot be read"};
  Art art(mesh_with_details(context.world, finding.body));
  const std::vector<Solid> awaited = awaited_neighbours(context, body);
  FreeSpace space = art.free_space();
  if (!is_closed(art.mesh())) fill_uncapped_art(space, art.mesh());
  for (const Solid& neighbour : awaited) reserve_room_for(space, neighbour);
  art.set_free_space(std::move(space));

  const size_t most = context.settings.max_pieces;
  Covering covering{.model = art, .rest = art.mesh(), .awaited = awaited, .is_all_the_collision = true};
  const std::optional<double> slope = take_stairs(context, covering);
  if (const size_t needed = covering.shape_count() + (covering.rest.triangles.empty() ? 0 : 1); needed > most)
    return {.summary = fmt::format("its stairs need --max-pieces {} or more", needed)};
  const size_t slabs = take_fences(covering, most);
  if (!body.lacks_spheres) take_balls(covering, most);

  Proposal proposal = refit(context, finding.body, finding.colliders, covering);
  if (proposal.changes.empty()) return proposal;
  if (is_what_it_has(body, finding.colliders, proposal.changes)) return {};
  proposal.summary =
      (finding.colliders.empty() ? "Generate " : "Replace its collision with ") + proposal.summary;
  if (slope) proposal.summary += fmt::format("; the stairs become a ramp at {:.0f}°", *slope);
  if (slabs > 0)
    proposal.summary += slabs == 1 ? "; the fence becomes a slab" : "; each fence becomes a slab";
  return proposal;
}

}  // namespace hullcheck
