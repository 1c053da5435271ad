#include "fixers/refit.h"

#include <fmt/ranges.h>

#include "fixers/pieces.h"
#include "fixers/trim.h"
#include "geometry/split/fit.h"
#include "geometry/width.h"
#include "model/together.h"

namespace hullcheck {
namespace {

Solids solids_except(const Body& body, const std::vector<size_t>& leaving) {
  Solids solids;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& collider = body.colliders[i];
    if (collider.solid() != nullptr && collider.blocks() && std::ranges::count(leaving, i) == 0)
      solids.push_back(collider.solid());
  }
  return solids;
}

// Brings a piece, which may be flat, up to the fixers' thickness.
std::optional<Solid> thick_enough(std::vector<Vec3> points, const Surroundings& surroundings,
                                  const FixContext& context, bool floor_may_be_thin) {
  constexpr double rounding = 1e-4;   // m
  constexpr double widest_rod = 0.1;  // m
  constexpr double unseen_rise = 0.9 * visible_hover;
  constexpr double least_margin = 1.12;        // Over the rule's limit; still far above an export's rounding.
  const double level = std::cos(radians(30));  // The rim of a plate is a floor too.
  for (int pass = 0; pass < 3; ++pass) {
    const std::optional<Solid> solid = make_solid(points);
    const Box box = solid ? thinnest_box(*solid) : box_around(points, flat_axes(points));
    const double target = box.size.y() < widest_rod ? rod_target(context) : plate_target(context);
    if (box.size.x() >= target - rounding) break;
    std::vector<Vec3> thick = drawn_out(points, box.axes.col(0), {}, target, surroundings);
    const double rise = extent_along(thick, up).high - extent_along(points, up).high;
    if (std::abs(box.axes(1, 0)) > level && rise > unseen_rise) {
      // A floor that lies on the base can only grow upwards, and what is set on it would hover. So it grows
      // no more than it must.
      const double least = least_margin * context.rules[limit::plate_thickness];
      const double thickness = floor_may_be_thin ? std::min(least, target - rise + unseen_rise) : least;
      return capped_hull(drawn_out(points, box.axes.col(0), {}, thickness, surroundings), context.settings);
    }
    points = std::move(thick);
  }
  // A board under another prop has no room to grow. It grows into that prop's collision, which is trimmed
  // later.
  const std::optional<Solid> solid = make_solid(points);
  const double least = least_margin * context.rules[limit::plate_thickness];
  if (const Box box = solid ? thinnest_box(*solid) : Box();
      box.size.y() >= widest_rod && box.size.x() < context.rules[limit::plate_thickness])
    points = drawn_out(points, box.axes.col(0), {}, least, {.base = surroundings.base});
  return capped_hull(points, context.settings);
}

// Removes pieces that lie inside others. The smallest go first, so that of two near-equal pieces the larger
// stays.
void drop_swallowed(std::vector<Solid>& pieces, const Solids& kept, const FixContext& context) {
  std::ranges::stable_sort(pieces, std::greater{}, &Solid::volume);
  constexpr double slack = 0.004;  // m; above `nested-collider`'s slack, but still counts as covered
  for (size_t i = pieces.size(); i-- > 0;) {
    Solids around = kept;
    for (const Solid& other : pieces) {
      if (&other != &pieces[i]) around.push_back(&other);
    }
    if (is_inside(pieces[i], around, std::max(slack, context.rules[limit::nesting_slack])))
      pieces.erase(pieces.begin() + i);
  }
}

std::string describe_pieces(const std::vector<Solid>& pieces, size_t spheres) {
  const auto boxes = static_cast<size_t>(
      std::ranges::count_if(pieces, [](const Solid& piece) { return as_box(piece).has_value(); }));
  std::vector<std::string> kinds;
  for (const auto& [count, kind] :
       {std::pair(boxes, "box"), {pieces.size() - boxes, "hull"}, {spheres, "sphere"}}) {
    if (count > 0) kinds.push_back(count_of(count, kind));
  }
  if (kinds.size() == 3) return fmt::format("{}, {} and {}", kinds[0], kinds[1], kinds[2]);
  return fmt::format("{}", fmt::join(kinds, " and "));
}

Solids pointers_to(const std::vector<Solid>& solids, Solids others = {}) {
  for (const Solid& solid : solids) others.push_back(&solid);
  return others;
}

// The pieces of one body, before they are trimmed.
struct PieceMaker {
  const FixContext& context;
  const Body& body;
  const Covering& covering;
  Surroundings surroundings;

  // A floor on the base cannot grow down. It may stay thin where walls keep the prop from passing through
  // things, or where the prop, such as a rug, is not known to move.
  std::vector<Solid> thickened(const Pieces& pieces) const {
    const bool floor_may_be_thin =
        pieces.size() > 1 || (covering.is_all_the_collision && body.role != Role::dynamic);
    std::vector<Solid> solids;
    for (const std::vector<Vec3>& points : pieces) {
      if (std::optional<Solid> piece = thick_enough(points, surroundings, context, floor_may_be_thin))
        solids.push_back(std::move(*piece));
    }
    return solids;
  }

  // Returns the splitter's pieces and the steps. Sets `is_held_back` if a total of `most` shapes was too few.
  std::vector<Solid> split(size_t most, const Solids& around, bool& is_held_back) const {
    Split made =
        split_into_pieces(covering.model, covering.rest,
                          {most - covering.shape_count(), context.settings.max_vertices, body.prefers_boxes});
    is_held_back = made.is_held_back;
    std::vector<Solid> solids = thickened(made.pieces);
    std::ranges::move(thickened(covering.steps), std::back_inserter(solids));
    drop_swallowed(solids, around, context);
    return solids;
  }
};

bool is_clearly_better(const Fit& more, const Fit& fewer) {
  constexpr double worth_saying = 0.005;  // Of the free space. Buried surface has a tenth of the weight.
  return fewer.blocked - more.blocked + (fewer.buried - more.buried) / 10 > worth_saying;
}

}  // namespace

TriangleList uncovered_triangles(const Body& body, const std::vector<size_t>& leaving) {
  constexpr double covered_within = 0.02;  // m; hand-placed collision is this loose
  const Solids solids = solids_except(body, leaving);
  const auto is_covered = [&](const Vec3& point) { return any_contains(solids, point, covered_within); };
  const Mesh& mesh = body.art->mesh();
  TriangleList triangles = every_triangle(mesh);
  std::erase_if(triangles, [&](uint32_t i) {
    const Corners c = mesh.corners(mesh.triangles[i]);
    return std::ranges::all_of(c, is_covered) && is_covered((c[0] + c[1] + c[2]) / 3);
  });
  return triangles;
}

Proposal refit(const FixContext& context, size_t body, const std::vector<size_t>& old, const Art& model,
               const TriangleList& triangles) {
  return refit(context, body, old, {model, submesh(model.mesh(), triangles)});
}

Proposal refit(const FixContext& context, size_t body, const std::vector<size_t>& old,
               const Covering& covering) {
  const Art& model = covering.model;
  if (model.empty()) return {.summary = "there is no surface to fit collision to"};
  const Body& own = context.world[body];
  PieceMaker maker{context, own, covering, surroundings_of(context, body)};
  maker.surroundings.neighbours = pointers_to(covering.awaited, maker.surroundings.neighbours);
  const std::vector<Solid> exempt = maker.thickened(covering.exempt);
  std::vector<Solid> balls;
  for (const Shape& ball : covering.balls) balls.push_back(cook(ball).solid.value_or(Solid()));
  const Solids kept = solids_except(own, old);
  const Solids around = pointers_to(exempt, pointers_to(balls, kept));
  bool is_held_back = false;
  std::vector<Solid> pieces = maker.split(context.settings.max_pieces, around, is_held_back);
  if (pieces.empty() && around.empty())
    return {.summary = "the render mesh has no surface to fit collision to"};
  const size_t split_count = pieces.size();
  pieces.insert(pieces.end(), exempt.begin(), exempt.end());

  // Art placed together may overlap a little, and the pieces now follow it closely.
  const double kit_depth = context.rules[limit::kit_depth];
  TrimSide side{model, std::move(pieces)};
  Changes trims;
  for (const size_t other :
       neighbours_of(context.world, body, padded(model.bounds(), plate_target(context)), kit_depth)) {
    TrimSide neighbour = trim_side(context.world[other]);
    // The smaller prop gives way. A neighbour that wraps this body is left for a separate fix.
    const bool is_smaller = neighbour.art.bounds().diagonal().norm() < model.bounds().diagonal().norm();
    TrimSide trial = side;
    const double reach = kit_depth + context.settings.clearance;
    if ((is_smaller ? trim_apart(trial, neighbour, reach, context)
                    : trim_apart(neighbour, trial, reach, context)) > 0)
      continue;
    side.solids = trial.solids;
    add_trim_changes(context.world, other, neighbour, trims);
  }

  Proposal proposal{.changes = replace_with(context, body, old, side.solids),
                    .summary = describe_pieces(side.solids, balls.size()) +
                               (trims.empty() ? "" : ", and trim the faces in contact")};
  for (const Shape& ball : covering.balls)
    proposal.changes.push_back(
        {Action::add, body, old.empty() ? std::nullopt : std::optional(old.front()), ball});

  const Art& measured = own.art->empty() || covering.is_all_the_collision ? model : *own.art;
  const auto fit_of = [&](const std::vector<Solid>& solids) {
    return measure_fit(measured, pointers_to(solids, kept), pointers_to(exempt, pointers_to(balls)));
  };
  side.solids.resize(split_count);
  Fit& fit = proposal.fit.emplace(fit_of(side.solids));
  const size_t higher = std::clamp(2 * context.settings.max_pieces, usual_pieces, most_pieces_allowed);
  if (is_held_back && higher > context.settings.max_pieces && is_clearly_better({}, fit)) {
    const std::vector<Solid> more = maker.split(higher, around, is_held_back);
    const size_t count = more.size() + exempt.size() + balls.size();
    if (const Fit better = fit_of(more);
        count > context.settings.max_pieces && is_clearly_better(better, fit))
      fit.uncapped = {count, better.blocked, better.buried};
  }
  std::ranges::move(trims, std::back_inserter(proposal.changes));
  return proposal;
}

}  // namespace hullcheck
