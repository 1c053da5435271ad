#include "geometry/winding.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit least_flipped{"flipped-faces.area", 0.5, "m²",
                              "A flipped area this large is reported even on a very large collider"};
constexpr double near = 0.05;  // m; a face is compared with the art within this distance

// Whether any faces near a point face along a given normal, and whether any face against it.
struct Facings {
  bool along = false;
  bool against = false;
};

Facings facings_at(const SurfaceIndex& surface, const Vec3& point, const Vec3& normal, double reach) {
  Facings facings;
  for (const SurfaceHit& hit : surface.hits(point + reach * normal, -normal, 2 * reach)) {
    facings.along |= hit.normal.dot(normal) > 0.7;
    facings.against |= hit.normal.dot(normal) < -0.7;
  }
  return facings;
}

// The triangles that face away from the art that they lie on.
TriangleList against_the_art(const Art& art, const Mesh& mesh) {
  constexpr size_t most_tried = 2000;
  const double smallest = surface_area(mesh) / most_tried;
  TriangleList flipped;
  for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const Corners corners = mesh.corners(mesh.triangles[i]);
    const Vec3 face = area_vector(corners);
    // A face that points upwards supports things, whatever art lies near it.
    if (face.norm() <= smallest || face.y() > 0.2 * face.norm()) continue;
    const Facings facings =
        facings_at(art.surface(), (corners[0] + corners[1] + corners[2]) / 3, face.normalized(), near);
    if (facings.against && !facings.along) flipped.push_back(i);
  }
  return flipped;
}

std::optional<Finding> check_faces(const BodyFit& fit, const Cover::Part& part,
                                   const RuleSettings& settings) {
  const Collider& collider = fit.body.colliders[part.id];
  const Mesh& mesh = *part.surface;
  TriangleList flipped = inward_faces(mesh, settings.character.height);
  if (flipped.empty() && collider.nature != Nature::art_itself && !fit.body.art->empty())
    flipped = against_the_art(fit.mismatch.art, mesh);
  // Only an exposed face matters, and only if no coincident face points the right way.
  Spots open;
  for (const uint32_t i : flipped) {
    const Corners corners = mesh.corners(mesh.triangles[i]);
    const Vec3 face = area_vector(corners);
    const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3;
    const Vec3 outwards = -face.normalized();
    const bool is_on_the_ground = outwards.y() < -0.7 && middle.y() < part.bounds.min().y() + near;
    if (face.isZero() || is_on_the_ground ||
        facings_at(Cover::index_of(part), middle, outwards, 1e-3).along ||
        !Cover::index_of(part).hits(middle + 1e-3 * outwards, outwards, near).empty() ||
        Cover::index_of(part).encloses(middle + near * outwards) ||
        fit.mismatch.cover.is_inside_another(middle + near * outwards, part))
      continue;
    open.push_back({middle, outwards, face.norm()});
  }
  const double whole = surface_area(mesh);
  const double area = total_area(open);
  if (open.empty() || area < std::min(settings[least_flipped], 0.3 * whole) || area < 0.01 * whole)
    return std::nullopt;
  const Spot largest = std::ranges::max(open, {}, &Spot::area);
  constexpr double smallest_obstacle = 1;  // m; anything shorter is more often clicked than walked into
  return Finding{
      .severity = area < settings[least_flipped] || part.bounds.sizes().maxCoeff() < smallest_obstacle
                      ? Severity::note
                      : Severity::warning,
      .colliders = {part.id},
      .problem = flipped.size() == mesh.triangles.size()
                     ? fmt::format("{} is inside out.", collider.name)
                     : fmt::format("{} has {} of faces that are turned inwards, {}.", collider.name,
                                   format_area(area),
                                   is_level(largest.normal)     ? "on a floor"
                                   : is_upright(largest.normal) ? "on a wall"
                                                                : "on a slope or an underside"),
      .advice =
          "A triangle collides only from its front, so things pass through these faces and may be trapped "
          "inside. Flip the faces.",
      .measured = {{"area", area}, {"triangles", flipped.size()}},
      .evidence = {"faces inwards", {largest.point}, points_of(open)},
      .diagnosis = Flipped{std::move(flipped)}};
}

void check_winding(const BodyFit& fit, const RuleSettings& settings, Findings& findings) {
  for (const Cover::Part& part : fit.mismatch.cover.parts()) {
    if (!part.is_hollow || fit.body.colliders[part.id].is_two_sided) continue;
    if (std::optional<Finding> finding = check_faces(fit, part, settings))
      findings.push_back(std::move(*finding));
  }
}

}  // namespace

Rule flipped_faces_rule() {
  return {
      .name = "flipped-faces",
      .severity = Severity::warning,
      .summary = "Triangles of a collider that face the wrong way",
      .harm = "Players fall through a floor, or walk into a wall and are caught inside it.",
      .reports =
          "Exposed faces of a triangle-mesh collider that point into a closed shell, or the opposite way to "
          "the art that they lie on. The finding is a note if the collider is under 1 m long, or if the "
          "flipped area is below the limit but is a large share of the collider.",
      .silent_on =
          "Rooms that face inwards; mirroring by scale; hulls; faces that are doubled back to back; shapes "
          "that collide from both sides.",
      .remedy = "Flip those faces.",
      .limits = {least_flipped},
      .hidden_by = {"misaligned-collider", "dynamic-trimesh"},
      .badness = "area",
      .check_fit = check_winding,
  };
}

}  // namespace hullcheck
