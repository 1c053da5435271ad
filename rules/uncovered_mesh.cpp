#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit least_bare{"uncovered-mesh.area", 0.5, "m²", "Bare level surface from which it matters"};
constexpr Limit cover_reach{"uncovered-mesh.reach", 0.15, "m",
                            "How far from a surface collision may be and still carry it"};

// Leaves and trim are level too, but have no room for two feet.
bool can_be_stood_on(const Art& art, const Vec3& point) {
  constexpr double stance = 0.15;  // m
  constexpr double step = 0.05;    // m
  const std::array<Vec3, 4> sides{Vec3::UnitX(), -Vec3::UnitX(), Vec3::UnitZ(), -Vec3::UnitZ()};
  const auto is_floor = [&](const Vec3& side) {
    return !art.surface().hits(point + stance * side + step * up, -up, 2 * step).empty();
  };
  return std::ranges::all_of(sides, is_floor) && !art.surface().encloses(point + step * up);
}

void check_cover(const Asset& asset, const RuleSettings& settings, Findings& findings) {
  constexpr size_t sample_count = 100;
  std::map<const Collider*, SurfaceIndex> surfaces;
  const auto covers = [&](const Body& body, const Vec3& point) {
    return std::ranges::any_of(body.colliders, [&](const Collider& collider) {
      // A larger collider follows its art more loosely.
      const double reach =
          settings[cover_reach] * std::clamp(collider.cooked.bounds.diagonal().norm() / 5, 1.0, 4.0);
      if (!collider.cooked.ok() || collider.trigger || !padded(collider.cooked.bounds, reach).contains(point))
        return false;
      if (collider.solid() != nullptr) return contains(*collider.solid(), point, reach);
      const SurfaceIndex& surface = surfaces.try_emplace(&collider, collider.shape.mesh).first->second;
      return surface.nearest(point).value_or(SurfaceHit{infinity}).distance < reach ||
             surface.encloses(point);
    });
  };
  const auto is_level = [](const Vec3& area) { return area.y() > std::cos(radians(10)) * area.norm(); };
  for (size_t index = 0; index < asset.bodies.size(); ++index) {
    const Body& body = asset.bodies[index];
    const Mesh& mesh = body.art->mesh();
    if (body.art->empty() || body.has_unread_shapes || collision_bounds(body).isEmpty() ||
        body.art->bounds().sizes().x() * body.art->bounds().sizes().z() < settings[least_bare])
      continue;
    TriangleList level = every_triangle(mesh);
    std::erase_if(level, [&](uint32_t i) { return !is_level(area_vector(mesh.corners(mesh.triangles[i]))); });
    const Mesh tops = submesh(mesh, level);
    const double area_each = surface_area(tops) / sample_count;
    if (area_each * sample_count < settings[least_bare]) continue;
    std::vector<Vec3> bare;
    for (const SurfaceSample& sample : sample_by_area(tops, sample_count)) {
      if (!covers(body, sample.point)) bare.push_back(sample.point);
    }
    const auto is_large = [&] {
      return area_each * bare.size() >= settings[least_bare] && bare.size() * 10 > sample_count;
    };
    if (!is_large()) continue;
    std::erase_if(bare, [&](const Vec3& point) {
      return std::ranges::any_of(asset.bodies, [&](const Body& other) { return covers(other, point); }) ||
             !can_be_stood_on(*body.art, point);
    });
    if (!is_large()) continue;
    findings.push_back({
        .body = index,
        .problem = fmt::format("{} has {} of level surface with no collision.", body.name,
                               format_area(area_each * bare.size())),
        .advice = "Whatever lands there falls through. Add collision if it can be reached.",
        .measured = {{"area", area_each * bare.size()}},
        .evidence = {"no collision here", {bare.front()}, bare},
    });
  }
}

}  // namespace

Rule uncovered_mesh_rule() {
  return {
      .name = "uncovered-mesh",
      .severity = Severity::note,
      .summary = "A large surface to stand on, with no collision",
      .harm = "Players and props fall through what looks like a floor, a shelf or a roof.",
      .reports =
          "On a body that has some collision: level art, wide enough to stand on and over a tenth of all its "
          "level art, that no collider in the file is near.",
      .silent_on = "Foliage and trim.",
      .remedy = "Add a collider under it. There is no automatic fix.",
      .limits = {least_bare, cover_reach},
      .hidden_by = {"empty-cook", "misaligned-collider"},
      .badness = "area",
      .check_asset = check_cover,
  };
}

}  // namespace hullcheck
