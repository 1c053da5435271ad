#include "importers/scenes/simple_meshes.h"

#include <map>

namespace hullcheck::scenes {

Mesh lathed(const std::vector<std::pair<double, double>>& outline, int sides) {
  Mesh mesh;
  const auto count = static_cast<uint32_t>(sides);
  for (const auto& [radius, height] : outline) {
    const auto ring = static_cast<uint32_t>(mesh.points.size());
    for (uint32_t i = 0; i < count; ++i) {
      const double angle = radians(360) * i / count;
      mesh.points.emplace_back(radius * std::sin(angle), height, radius * std::cos(angle));
      if (ring == 0) continue;
      const uint32_t next = (i + 1) % count;
      mesh.triangles.push_back({ring - count + i, ring - count + next, ring + next});
      mesh.triangles.push_back({ring - count + i, ring + next, ring + i});
    }
  }
  return welded(mesh);
}

Mesh cylinder_mesh(double bottom_radius, double top_radius, double height, int sides) {
  return lathed({{0, -height / 2}, {bottom_radius, -height / 2}, {top_radius, height / 2}, {0, height / 2}},
                sides);
}

Mesh capsule_mesh(double radius, double length, int sides) {
  constexpr int rings_per_cap = 6;
  std::vector<std::pair<double, double>> outline;
  for (const int cap : {-1, 1}) {
    for (int step = 0; step <= rings_per_cap; ++step) {
      const int from_pole = cap < 0 ? step : rings_per_cap - step;
      const double angle = radians(90) * from_pole / rings_per_cap;
      outline.emplace_back(radius * std::sin(angle), cap * (length / 2 + radius * std::cos(angle)));
    }
  }
  return lathed(outline, sides);
}

Mesh rectangle_mesh(const Vec3& across, const Vec3& along) {
  return {{(-across - along) / 2, (across - along) / 2, (across + along) / 2, (along - across) / 2},
          {{0, 1, 2}, {0, 2, 3}}};
}

Mesh welded(const Mesh& mesh) {
  Mesh result;
  std::map<std::array<double, 3>, uint32_t> index_of;
  for (const Triangle& old : mesh.triangles) {
    if (!all_finite(mesh.corners(old))) continue;
    Triangle triangle{};
    for (size_t corner = 0; corner < 3; ++corner) {
      const Vec3& point = mesh.points[old.at(corner)];
      const auto [entry, is_new] =
          index_of.try_emplace({point.x(), point.y(), point.z()}, result.points.size());
      if (is_new) result.points.push_back(point);
      triangle.at(corner) = entry->second;
    }
    if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0])
      result.triangles.push_back(triangle);
  }
  return result;
}

}  // namespace hullcheck::scenes
