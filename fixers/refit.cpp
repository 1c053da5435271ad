#include "fixers/refit.h"

#include "fixers/pieces.h"
#include "fixers/split/fit.h"
#include "fixers/split/splitter.h"
#include "fixers/trim.h"
#include "geometry/width.h"
#include "importers/placement.h"

namespace hullcheck {
namespace {

Solids solids_except(const Body& body, const std::vector<size_t>& leaving) {
  Solids solids;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& collider = body.colliders[i];
    if (collider.solid() != nullptr && !collider.trigger && std::ranges::count(leaving, i) == 0)
      solids.push_back(collider.solid());
  }
  return solids;
}

// Brings a piece, which may be flat, up to the fixers' thickness.
std::optional<Solid> thick_enough(std::vector<Vec3> points, const Surroundings& surroundings,
                                  const FixContext& context) {
  constexpr double rounding = 1e-4;      // m
  constexpr double widest_rod = 0.1;     // m
  constexpr double unseen_rise = 0.018;  // m; under the 2 cm from which a gap shows
  constexpr double least_margin = 1.12;  // Over the rule's limit; still far above an export's rounding.
  const double level = std::cos(radians(10));
  for (int pass = 0; pass < 3; ++pass) {
    const std::optional<Solid> solid = make_solid(points);
    const Box box = solid ? thinnest_box(*solid) : box_around(points, flat_axes(points));
    const double target = box.size.y() < widest_rod ? rod_target(context) : plate_target(context);
    if (box.size.x() >= target - rounding) break;
    std::vector<Vec3> thick = drawn_out(points, box.axes.col(0), {}, target, surroundings);
    const double rise = extent_along(thick, up).high - extent_along(points, up).high;
    if (const bool is_floor = box.size.y() >= widest_rod && std::abs(box.axes(1, 0)) > level;
        is_floor && rise > unseen_rise) {
      // A floor that lies on the base can only grow upwards, and what is set on it would hover.
      const double least = least_margin * limit_value(context.rules, "thin-plate.thickness");
      points =
          drawn_out(points, box.axes.col(0), {}, std::max(least, target - rise + unseen_rise), surroundings);
      break;
    }
    points = std::move(thick);
  }
  return capped_hull(points, context.settings);
}

// Smallest first, so that of two that hold each other the larger stays.
void drop_swallowed(std::vector<Solid>& pieces, const Solids& kept, const FixContext& context) {
  std::ranges::stable_sort(pieces, std::greater{}, &Solid::volume);
  constexpr double slack = 0.004;  // m; well beyond the rule's, and well within what counts as covered
  for (size_t i = pieces.size(); i-- > 0;) {
    Solids around = kept;
    for (const Solid& other : pieces) {
      if (&other != &pieces[i]) around.push_back(&other);
    }
    if (is_inside(pieces[i], around, std::max(slack, limit_value(context.rules, "nested-collider.slack"))))
      pieces.erase(pieces.begin() + i);
  }
}

std::string describe_pieces(const std::vector<Solid>& pieces) {
  const auto boxes = static_cast<size_t>(
      std::ranges::count_if(pieces, [](const Solid& piece) { return as_box(piece).has_value(); }));
  if (boxes == 0 || boxes == pieces.size()) return count_of(pieces.size(), boxes == 0 ? "hull" : "box");
  return fmt::format("{} and {}", count_of(boxes, "box"), count_of(pieces.size() - boxes, "hull"));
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
  if (model.empty()) return {.summary = "there is no surface to fit collision to"};
  const Body& own = context.asset.bodies[body];
  const Solids kept = solids_except(own, old);
  const Surroundings surroundings = surroundings_of(context, body);
  std::vector<Solid> pieces;
  for (std::vector<Vec3>& points : split_into_pieces(model, triangles, context.settings)) {
    if (std::optional<Solid> piece = thick_enough(std::move(points), surroundings, context))
      pieces.push_back(std::move(*piece));
  }
  drop_swallowed(pieces, kept, context);
  if (pieces.empty() && kept.empty())
    return {.summary = "the render mesh has no surface to fit collision to"};

  // Art placed together may overlap a little, and the pieces now follow it closely.
  const double kit_depth = limit_value(context.rules, "swallowed-body.kit_depth");
  TrimSide side{model, std::move(pieces)};
  Edits trims;
  for (const size_t other :
       neighbours_of(context.asset, body, padded(model.bounds(), plate_target(context)), kit_depth)) {
    TrimSide neighbour = trim_side(context.asset.bodies[other]);
    // The smaller prop gives way. A neighbour that wraps this one is left for its own fix.
    const bool is_smaller = neighbour.art.bounds().diagonal().norm() < model.bounds().diagonal().norm();
    TrimSide trial = side;
    const double reach = kit_depth + context.settings.clearance;
    if ((is_smaller ? trim_apart(trial, neighbour, reach, context)
                    : trim_apart(neighbour, trial, reach, context)) > 0)
      continue;
    side.solids = trial.solids;
    add_trim_edits(context.asset, other, neighbour, trims);
  }

  Solids all = kept;
  for (const Solid& piece : side.solids) all.push_back(&piece);
  Proposal proposal{
      .edits = replace_with(context, body, old, side.solids),
      .summary = describe_pieces(side.solids) + (trims.empty() ? "" : ", and trim the faces in contact"),
      .fit = measure_fit(own.art->empty() ? model : *own.art, all)};
  std::ranges::move(trims, std::back_inserter(proposal.edits));
  return proposal;
}

}  // namespace hullcheck
