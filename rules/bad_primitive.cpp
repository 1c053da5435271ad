#include "geometry/primitive_fit.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit box_flatness{"bad-primitive.flatness", 0.0002, "m",
                             "How far out of plane the triangles of one side of a box may be"};
constexpr double unreal_parallel = 0.001;  // Of a cosine; about 2.6 degrees.

// Follows Unreal's fitter, which sorts the triangles into three pairs of planes. Returns the fault, or an
// empty string for a sound box.
std::string fault_in_box(const Mesh& mesh, double thickness, double flatness, bool is_legacy) {
  std::vector<std::pair<Vec3, std::vector<double>>> pairs;
  // The two sides of a very thin box must not be mistaken for one plane.
  flatness = std::min(flatness, thickness / 4);
  for (const Triangle& triangle : mesh.triangles) {
    const Corners corners = mesh.corners(triangle);
    if (area_vector(corners).norm() < 1e-6 * thickness * thickness) continue;
    const Vec3 normal = area_vector(corners).normalized();
    auto pair = std::ranges::find_if(
        pairs, [&](const auto& known) { return std::abs(known.first.dot(normal)) > 1 - unreal_parallel; });
    if (pair == pairs.end()) pair = pairs.insert(pair, {normal, {}});
    if (pairs.size() > 3) return "has sides that are not in three parallel pairs";
    const double place = pair->first.dot(corners[0] + corners[1] + corners[2]) / 3;
    std::vector<double>& planes = pair->second;
    const auto known =
        std::ranges::find_if(planes, [&](double other) { return std::abs(other - place) <= flatness; });
    if (is_legacy && planes.size() == 2 && known == planes.begin())
      return "has a side whose triangles are not consecutive in the mesh";
    if (known == planes.end()) planes.push_back(place);
    if (planes.size() > 2) return "has stepped or uneven sides";
  }
  if (pairs.size() < 3 || std::ranges::any_of(pairs, [](const auto& pair) { return pair.second.size() < 2; }))
    return "lacks a side";
  double lean = 0;
  for (size_t i = 0; i < 3; ++i)
    lean = std::max(lean, std::abs(pairs[i].first.dot(pairs[(i + 1) % 3].first)));
  return lean > std::sqrt(2 * unreal_parallel)
             ? fmt::format("is sheared by {:.0f}°", degrees(std::asin(lean)))
             : "";
}

std::string fault_in(const Collider& collider, const RuleSettings& settings, Engine engine) {
  const Mesh& mesh = collider.shape.mesh;
  if (collider.shape.kind == ShapeKind::box)
    return fault_in_box(mesh, thickness_of(collider.shape, collider.cooked), settings[box_flatness],
                        engine == Engine::unreal_legacy);
  if (collider.cooked.round) return {};
  if (collider.shape.kind == ShapeKind::sphere)
    return fmt::format("is {} out of round", format_share(sphere_error(mesh.points)));
  return fmt::format("is not capsule-shaped; the capsule fitted to it would be {} wide",
                     format_length(2 * fit_capsule(mesh.points).top_radius));
}

void check_primitives(const Asset& asset, const RuleSettings& settings, Findings& findings) {
  if (!asset.for_unreal) return;
  for (size_t index = 0; index < asset.bodies.size(); ++index) {
    const Body& body = asset.bodies[index];
    const auto is_fitted = [](const Collider& collider) {
      return collider.nature == Nature::fitted && collider.cooked.ok();
    };
    for (const auto& [mesh, shells] : by_modelled_mesh(body, is_fitted)) {
      const Collider& first = body.colliders[shells.front()];
      const auto is_apart = [&](size_t i) {
        return intersection_over_union(*first.solid(), *body.colliders[i].solid()) < 0.95;
      };
      const bool several = std::any_of(shells.begin() + 1, shells.end(), is_apart);
      const std::string fault = several ? fmt::format("is one of {} shapes in one node", shells.size())
                                        : fault_in(first, settings, asset.engine);
      if (fault.empty()) continue;
      findings.push_back({
          .body = index,
          .colliders = shells,
          .problem =
              fmt::format("{} is named as a {}, but {}.", first.name, name_of(first.shape.kind), fault),
          .advice = "Unreal is predicted to drop it or give it the wrong shape, with no warning. Remodel it "
                    "as that shape, or change its prefix to UCX_.",
          .measured = {{"shapes", shells.size()}},
          .evidence = {fmt::format("not a {}", name_of(first.shape.kind)), {first.solid()->centre}},
      });
    }
  }
}

}  // namespace

Rule bad_primitive_rule() {
  return {
      .name = "bad-primitive",
      .severity = Severity::error,
      .summary = "A box, sphere or capsule that the engine would drop or fit wrongly",
      .harm =
          "Unreal fits a primitive to the collider's mesh. If the fit fails, Unreal drops the collider, or "
          "makes a primitive with the wrong size and tilt.",
      .reports =
          "A `UBX_` that is sheared, stepped or open, a `USP_` over 5% out of round, a `UCP_` that is not a "
          "capsule, and several shapes under one such name. The finding is a prediction from the importer's "
          "rules.",
      .silent_on = "Rotated, scaled, subdivided or unwelded boxes; files that are not for Unreal.",
      .remedy = "Refit the primitive. If the mesh is far from that shape, make it a convex hull instead.",
      .limits = {box_flatness},
      .check_asset = check_primitives,
  };
}

}  // namespace hullcheck
