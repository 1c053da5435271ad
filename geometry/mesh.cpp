#include "geometry/mesh.h"

#include <memory_resource>
#include <numeric>
#include <unordered_map>

namespace hullcheck {

double surface_area(const Mesh& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += area_vector(mesh.corners(triangle)).norm();
  return area;
}

double enclosed_volume(const Mesh& mesh) {
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Corners corners = mesh.corners(triangle);
    volume += area_vector(corners).dot(corners[0] - mesh.points.front()) / 3;
  }
  return volume;
}

bool all_finite(std::span<const Vec3> points) {
  // Beyond this, products of coordinates overflow the floats that engines cook with.
  static constexpr double largest_coordinate = 1e12;  // m
  return std::all_of(points.begin(), points.end(),
                     [](const Vec3& point) { return (point.array().abs() < largest_coordinate).all(); });
}

Mesh transformed(Mesh mesh, const Transform& transform) {
  for (Vec3& point : mesh.points) point = transform * point;
  if (transform.linear().determinant() < 0) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  return mesh;
}

void append(Mesh& mesh, const Mesh& more) {
  const auto first = static_cast<uint32_t>(mesh.points.size());
  mesh.points.insert(mesh.points.end(), more.points.begin(), more.points.end());
  for (const auto& [a, b, c] : more.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

TriangleList every_triangle(const Mesh& mesh) {
  TriangleList all(mesh.triangles.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Mesh submesh(const Mesh& mesh, std::span<const uint32_t> triangles) {
  Mesh part;
  part.triangles.reserve(triangles.size());
  // Faster than freeing each map entry, which would dominate the time.
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_map<uint32_t, uint32_t> new_index(triangles.size(), &arena);
  for (const uint32_t chosen : triangles) {
    Triangle triangle = mesh.triangles[chosen];
    for (uint32_t& index : triangle) {
      const auto [entry, is_new] = new_index.try_emplace(index, part.points.size());
      if (is_new) part.points.push_back(mesh.points[index]);
      index = entry->second;
    }
    part.triangles.push_back(triangle);
  }
  return part;
}

std::vector<uint32_t> weld_map(std::span<const Vec3> points, double tolerance) {
  // Sorts along a skew direction that no modelled plane faces, so that only close points are close in the
  // list.
  const Vec3 skew = Vec3(1, std::numbers::sqrt2, std::numbers::pi).normalized();
  std::vector<uint32_t> map(points.size());
  std::iota(map.begin(), map.end(), 0);
  std::vector<std::pair<double, uint32_t>> order;
  order.reserve(points.size());
  for (const uint32_t i : map) {
    if (points[i].allFinite()) order.emplace_back(skew.dot(points[i]), i);
  }
  std::sort(order.begin(), order.end());

  std::vector<std::pair<double, uint32_t>> kept;
  for (const auto& [place, index] : order) {
    for (auto near = kept.rbegin(); near != kept.rend() && place - near->first <= tolerance; ++near) {
      if ((points[near->second] - points[index]).squaredNorm() <= tolerance * tolerance) {
        map[index] = near->second;
        break;
      }
    }
    if (map[index] == index) kept.emplace_back(place, index);
  }
  return map;
}

std::vector<SurfaceSample> sample_by_area(const Mesh& mesh, size_t count) {
  std::vector<double> areas;
  areas.reserve(mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) areas.push_back(area_vector(mesh.corners(triangle)).norm());
  const double area_each = std::accumulate(areas.begin(), areas.end(), 0.0) / static_cast<double>(count);
  std::vector<SurfaceSample> samples;
  if (!(area_each > 0)) return samples;
  samples.reserve(count + 1);
  double owed = area_each / 2;
  for (size_t triangle = 0; triangle < areas.size(); ++triangle) {
    owed += areas[triangle];
    if (owed < area_each) continue;
    const Corners c = mesh.corners(mesh.triangles[triangle]);
    const Vec3 normal = area_vector(c).normalized();
    const int share = static_cast<int>(owed / area_each);
    owed -= share * area_each;
    for (int i = 0; i < share; ++i) {
      // Equal-area bands, stepped across by the golden ratio: even, with no randomness.
      const double depth = std::sqrt((i + 0.5) / share);
      const double across = std::fmod(0.5 + i * std::numbers::phi, 1.0);
      samples.push_back({c[0] + depth * (c[1] - c[0] + across * (c[2] - c[1])), normal});
    }
  }
  return samples;
}

}  // namespace hullcheck
