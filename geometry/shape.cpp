#include "geometry/shape.h"

namespace hullcheck {

std::string_view name_of(ShapeKind kind) {
  constexpr std::array<std::string_view, 6> names{"box", "sphere", "capsule", "cylinder", "hull", "mesh"};
  return names.at(static_cast<size_t>(kind));
}

Shape round_shape(ShapeKind kind, const Round& round) {
  constexpr uint32_t segments = 16;  // The facets stay within 2% of the radius.
  constexpr int rings_per_cap = 4;
  const Vec3 line = round.top - round.bottom;
  const Mat3 axes = axes_from(line.norm() > 0 ? line : up, Vec3::UnitX());

  // The outline from pole to pole, as the centre and radius of each ring.
  const double bulge = kind == ShapeKind::cylinder ? 0 : 1;
  const int step = kind == ShapeKind::cylinder ? rings_per_cap : 1;
  std::vector<std::pair<Vec3, double>> rings;
  const auto add_ring = [&](const Vec3& end, double radius, int ring) {
    const double latitude = radians(90) * ring / rings_per_cap;
    rings.emplace_back(end + axes.col(0) * (bulge * radius * std::sin(latitude)),
                       radius * std::cos(latitude));
  };
  for (int ring = -rings_per_cap; ring <= 0; ring += step) add_ring(round.bottom, round.bottom_radius, ring);
  for (int ring = line.norm() > 0 ? 0 : step; ring <= rings_per_cap; ring += step) {
    add_ring(round.top, round.top_radius, ring);
  }

  Shape shape{.kind = kind, .round = round};
  Mesh& mesh = shape.mesh;
  const auto last = static_cast<uint32_t>(rings.size() - 1);
  mesh.points = {rings.front().first, rings.back().first};
  for (uint32_t ring = 1; ring < last; ++ring) {
    for (uint32_t i = 0; i < segments; ++i) {
      const double angle = radians(360) * i / segments;
      mesh.points.emplace_back(rings[ring].first +
                               axes * Vec3(0, std::cos(angle), std::sin(angle)) * rings[ring].second);
    }
  }
  const auto index = [&](uint32_t ring, uint32_t i) {
    return ring == 0 ? 0 : ring == last ? 1 : 2 + (ring - 1) * segments + i % segments;
  };
  for (uint32_t ring = 0; ring < last; ++ring) {
    for (uint32_t i = 0; i < segments; ++i) {
      if (ring > 0) mesh.triangles.push_back({index(ring, i), index(ring, i + 1), index(ring + 1, i + 1)});
      if (ring + 1 < last)
        mesh.triangles.push_back({index(ring, i), index(ring + 1, i + 1), index(ring + 1, i)});
    }
  }
  return shape;
}

std::optional<Round> transformed(const Round& round, const Transform& transform) {
  const std::optional<double> scale = even_scale(transform.linear(), 1e-4);
  if (!scale) return std::nullopt;
  return Round{transform * round.bottom, transform * round.top, *scale * round.bottom_radius,
               *scale * round.top_radius};
}

Shape transformed(Shape shape, const Transform& transform) {
  const Mat3 linear = transform.linear();
  const Vec3 scales = linear.colwise().norm();
  shape.zero_scale |= std::abs(linear.determinant()) <= 1e-9 * std::pow(scales.maxCoeff(), 3);
  shape.mesh = transformed(std::move(shape.mesh), transform);
  shape.pivot = transform * shape.pivot;
  if (shape.round) {
    // A cylinder stays a cylinder when it is stretched along its axis.
    const Vec3 line = shape.round->top - shape.round->bottom;
    const Vec3 own =
        (linear * (line.isZero() ? Mat3::Identity() : axes_from(line, Vec3::UnitX()))).colwise().norm();
    const bool is_a_cylinder = shape.kind == ShapeKind::cylinder;
    shape.squash =
        is_a_cylinder ? own.tail<2>().maxCoeff() / own.tail<2>().minCoeff() : own.maxCoeff() / own.minCoeff();
  }
  if (shape.round) shape.round = transformed(*shape.round, transform);
  return shape;
}

}  // namespace hullcheck
