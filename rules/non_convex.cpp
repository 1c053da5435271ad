#include "geometry/islands.h"
#include "rules/twins.h"

namespace hullcheck {
namespace {

constexpr Limit least_dent{"non-convex.depth", 0.02, "m", "A dent must be deeper than this to be reported"};
constexpr Limit least_dent_share{"non-convex.share", 0.02, "share",
                                 "A dent must also be deeper than this share of the hull's size"};

// A dent has both: source surface deep inside the hull, and hull surface far from the source.
// A stray inner face has only the first, and a missing cap only the second.
std::pair<double, Vec3> deepest_dent(const Mesh& source, const Solid& hull, double least) {
  constexpr size_t sample_count = 300;
  std::pair<double, Vec3> deepest{0, hull.centre};
  for (const SurfaceSample& sample : sample_by_area(source, sample_count)) {
    if (const double depth = -height_above(hull, sample.point); depth > deepest.first)
      deepest = {depth, sample.point};
  }
  if (deepest.first <= least) return deepest;
  const SurfaceIndex surface(source);
  double widest_gap = 0;
  for (const SurfaceSample& sample : sample_by_area(hull.surface, sample_count))
    widest_gap = std::max(widest_gap, surface.nearest(sample.point).value_or(SurfaceHit{}).distance);
  return {std::min(deepest.first, widest_gap), deepest.second};
}

bool has_inner_points(const Mesh& source, const Solid& hull) {
  constexpr double on_an_edge = 1e-3;  // m
  return std::ranges::any_of(source.points, [&](const Vec3& point) {
    return std::ranges::count_if(hull.planes,
                                 [&](const Plane& side) { return side.height(point) > -on_an_edge; }) < 2;
  });
}

void check_convexity(const Body& body, const RuleSettings& settings, Findings& findings) {
  const auto may_be_dented = [&](const Collider& collider) {
    const Mesh& source = collider.shape.mesh;
    if (collider.shape.kind != ShapeKind::hull || collider.solid() == nullptr || !collider.blocks() ||
        source.triangles.empty())
      return false;
    // Asking an engine for the hull of the art itself is a choice, not a mistake.
    const bool is_asked_for = collider.nature == Nature::art_itself ||
                              (collider.nature == Nature::hull_of_mesh &&
                               source.triangles.size() == body.art->mesh().triangles.size());
    // An engine that exports a hull keeps only its corners, and may join them into arbitrary triangles.
    if (collider.nature == Nature::hull_of_mesh && !has_inner_points(source, *collider.solid())) return false;
    return !is_asked_for && std::abs(std::abs(enclosed_volume(source)) / collider.solid()->volume - 1) > 1e-3;
  };
  if (std::ranges::none_of(body.colliders, may_be_dented)) return;
  for (const std::vector<size_t>& twins : twin_sets(body, settings)) {
    const Collider& collider = body.colliders[twins.front()];
    if (!may_be_dented(collider)) continue;
    const double least = std::max(
        settings[least_dent], settings[least_dent_share] * tightest_box(*collider.solid()).size.maxCoeff());
    const auto [depth, place] = deepest_dent(collider.shape.mesh, *collider.solid(), least);
    if (depth <= least || find_shells(collider.shape.mesh).size() > 1) continue;
    constexpr double felt = 0.05;  // m; nothing that a player handles would fit into a shallower dent
    findings.push_back({
        .severity = depth < felt ? Severity::note : Severity::warning,
        .colliders = twins,
        .problem =
            fmt::format("{} is not convex: it has a dent {} deep.", collider.name, format_length(depth)),
        .advice = "The engine fills the dent, so things stop in mid-air there. Split the collider into "
                  "convex pieces.",
        .measured = {{"depth", depth}},
        .evidence = {format_length(depth) + " dent, filled", {place}},
    });
  }
}

}  // namespace

Rule non_convex_rule() {
  return {
      .name = "non-convex",
      .severity = Severity::warning,
      .summary = "A hull that was modelled with a dent",
      .harm =
          "The engine wraps the points in a convex hull, so the collision is not the shape that the artist "
          "sees.",
      .reports = "A hull whose source mesh has a dent deeper than both limits.",
      .silent_on =
          "Separate islands in one node; slightly uneven facets; a hull that the file asks the engine to "
          "make from the render mesh; a hull that is given only as points.",
      .remedy = "Split the collider into convex pieces.",
      .limits = {least_dent, least_dent_share},
      .hidden_by = {"misaligned-collider", "nested-collider"},
      .badness = "depth",
      .depends_on_use = true,
      .check_body = check_convexity,
  };
}

}  // namespace hullcheck
