// Shapes and random generators for tests. RapidCheck's seed is fixed in cmake/tests.cmake.
#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "geometry/box.h"

namespace hullcheck::test {

using Slabs = std::vector<Bounds>;

inline Bounds slab(double x0, double x1, double y0, double y1, double z0, double z1) {
  return {Vec3(x0, y0, z0), Vec3(x1, y1, z1)};
}

// Centred on the origin, and standing on `floor`.
inline Bounds block(double width, double height, double depth, double floor = 0) {
  return slab(-width / 2, width / 2, floor, floor + height, -depth / 2, depth / 2);
}

inline Mesh mesh_of(const Slabs& slabs) {
  Mesh mesh;
  for (const Bounds& each : slabs) append(mesh, box_mesh(box_of(each)));
  return mesh;
}

inline Bounds around(const Slabs& slabs) { return bounds_of(mesh_of(slabs).points); }
inline Solid solid_of(const Mesh& mesh) { return make_solid(mesh.points).value(); }
inline Solid solid_of(const Bounds& bounds) { return solid_of(mesh_of({bounds})); }

inline Slabs table(double top = 0.06, double leg = 0.07) {
  Slabs slabs{block(1.6, top, 0.9, 0.76 - top)};
  for (const double x : {-0.8, 0.8 - leg}) {
    for (const double z : {-0.45, 0.45 - leg}) slabs.push_back(slab(x, x + leg, 0, 0.76 - top, z, z + leg));
  }
  return slabs;
}
inline Slabs bed() { return {slab(-0.8, 0.8, 0, 0.3, -0.97, 1.05), slab(-0.8, 0.8, 0, 1.1, -1.05, -0.97)}; }
inline Bounds mattress() { return slab(-0.75, 0.75, 0.305, 0.525, -0.95, 1); }
inline Slabs doorway() {
  return {slab(-0.8, -0.6, 0, 2.2, -0.15, 0.15), slab(0.6, 0.8, 0, 2.2, -0.15, 0.15),
          block(1.6, 0.2, 0.3, 2.2)};
}

// The profile's points are (radius, height).
inline Mesh turned_on_a_lathe(const std::vector<Eigen::Vector2d>& profile) {
  constexpr uint32_t sides = 24;
  Mesh mesh;
  for (const Eigen::Vector2d& point : profile) {
    for (uint32_t i = 0; i < sides; ++i)
      mesh.points.emplace_back(rotation_about(up, radians(360.0 * i / sides)) *
                               Vec3(point.x(), point.y(), 0));
  }
  for (uint32_t i = 0; i + sides < mesh.points.size(); ++i) {
    const uint32_t next = i / sides * sides + (i + 1) % sides;
    mesh.triangles.insert(mesh.triangles.end(), {{i, next, next + sides}, {i, next + sides, i + sides}});
  }
  return mesh;
}

// These draw from RapidCheck, so they work only inside a property.
inline double any_between(double low, double high) {
  constexpr int steps = 1'000'000;
  return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, steps)) / steps;
}
inline Vec3 any_point(double low, double high) {
  return {any_between(low, high), any_between(low, high), any_between(low, high)};
}
inline Mat3 any_rotation() {
  return rotation_about((any_point(-1, 1) + Vec3(0, 1e-7, 0)).normalized(), any_between(0, 6.28));
}
inline Transform any_motion() { return Eigen::Translation3d(any_point(-20, 20)) * any_rotation(); }
inline Transform any_motion_or_mirror() {
  return any_motion() * Eigen::Scaling(any_between(0, 1) < 0.5 ? 1.0 : -1.0, 1.0, 1.0);
}

inline Solid any_solid() {
  std::vector<Vec3> points(static_cast<size_t>(any_between(6, 40)));
  const Vec3 size = any_point(0.05, 1);
  for (Vec3& point : points) point = any_point(-1, 1).cwiseProduct(size);
  const std::optional<Solid> solid = make_solid(points);
  RC_PRE(solid.has_value());
  return *solid;
}

// Rounds the points to floats, as a file would store them.
inline Mesh rounded_to_floats(Mesh mesh) {
  for (Vec3& point : mesh.points) point = point.cast<float>().cast<double>();
  return mesh;
}

// Gives every triangle three separate points.
inline Mesh unwelded(const Mesh& mesh) {
  Mesh loose;
  for (const Triangle& triangle : mesh.triangles) {
    const Corners c = mesh.corners(triangle);
    append(loose, {{c.begin(), c.end()}, {{0, 1, 2}}});
  }
  return loose;
}

// Splits each triangle into four.
inline Mesh subdivided(const Mesh& mesh) {
  Mesh fine;
  for (const Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.corners(triangle);
    append(fine,
           {{a, b, c, (a + b) / 2, (b + c) / 2, (c + a) / 2}, {{0, 3, 5}, {1, 4, 3}, {2, 5, 4}, {3, 4, 5}}});
  }
  return fine;
}

}  // namespace hullcheck::test
