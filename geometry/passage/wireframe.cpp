#include "geometry/passage/wireframe.h"

#include <unordered_map>

namespace hullcheck {
namespace {

// Keeps one point for each cell of a grid.
Wireframe clustered(const Wireframe& fine, double cell) {
  Wireframe coarse;
  const Vec3 corner = bounds_of(fine.points).min();
  std::unordered_map<uint64_t, uint32_t> cluster_in_cell;
  std::vector<uint32_t> cluster_of;
  cluster_of.reserve(fine.points.size());
  for (const Vec3& point : fine.points) {
    constexpr int bits = 21;  // For each axis.
    const auto place = ((point - corner) / cell).cast<uint64_t>().eval();
    const auto [entry, is_new] = cluster_in_cell.try_emplace(
        (place.x() << 2 * bits) | (place.y() << bits) | place.z(), coarse.points.size());
    if (is_new) coarse.points.push_back(point);
    Vec3& kept = coarse.points[cluster_of.emplace_back(entry->second)];
    if (point.squaredNorm() > kept.squaredNorm()) kept = point;
  }
  for (const auto& [from, to] : fine.edges) {
    if (cluster_of[from] != cluster_of[to])
      coarse.edges.emplace_back(std::minmax(cluster_of[from], cluster_of[to]));
  }
  std::ranges::sort(coarse.edges);
  coarse.edges.erase(std::unique(coarse.edges.begin(), coarse.edges.end()), coarse.edges.end());
  return coarse;
}

// The edge's ends, the one with the lower X first.
std::pair<const Vec3&, const Vec3&> ends_of(const Wireframe& wireframe,
                                            const std::pair<uint32_t, uint32_t>& edge) {
  const Vec3& first = wireframe.points[edge.first];
  const Vec3& second = wireframe.points[edge.second];
  if (first.x() <= second.x()) return {first, second};
  return {second, first};
}

Vec3 point_at(const Vec3& from, const Vec3& to, double x) {
  return from + (to - from) * ((x - from.x()) / (to.x() - from.x()));
}

}  // namespace

Wireframe wireframe_of(const Mesh& mesh, size_t most_edges) {
  Wireframe whole{.points = mesh.points};
  for (const auto& [a, b, c] : mesh.triangles)
    whole.edges.insert(whole.edges.end(), {{a, b}, {b, c}, {c, a}});
  const double size = bounds_of(mesh.points).diagonal().norm();
  if (whole.edges.empty() || size == 0) return whole;
  Wireframe wireframe = clustered(whole, size * 1e-5);  // Cells this small only weld duplicates.
  for (double cell = size / 400; wireframe.edges.size() > most_edges; cell *= 1.4)
    wireframe = clustered(wireframe, cell);
  return wireframe;
}

Wireframe turned(Wireframe wireframe, const Mat3& turn) {
  for (Vec3& point : wireframe.points) point = turn * point;
  return wireframe;
}

Section section_of(const Wireframe& wireframe, const Interval& slab) {
  Section section;
  for (const auto& edge : wireframe.edges) {
    const auto [from, to] = ends_of(wireframe, edge);
    if (to.x() < slab.low || from.x() > slab.high) continue;
    section.extend(from.x() < slab.low ? point_at(from, to, slab.low) : from);
    section.extend(to.x() > slab.high ? point_at(from, to, slab.high) : to);
  }
  return section;
}

std::vector<Section> sections_of(const Wireframe& wireframe, double start, double thickness, size_t count) {
  std::vector<Section> sections(count);
  const auto slab_of = [&](const Vec3& point) {
    return std::min(static_cast<size_t>(std::max(point.x() - start, 0.0) / thickness), count - 1);
  };
  for (const Vec3& point : wireframe.points) sections[slab_of(point)].extend(point);
  for (const auto& edge : wireframe.edges) {
    const auto [from, to] = ends_of(wireframe, edge);
    const size_t first = slab_of(from);
    const size_t last = slab_of(to);
    if (first == last) continue;
    const Vec3 stride = (to - from) * (thickness / (to.x() - from.x()));
    Vec3 crossing = point_at(from, to, start + thickness * (first + 1));
    for (size_t slab = first; slab < last; ++slab, crossing += stride) {
      sections[slab].extend(crossing);
      sections[slab + 1].extend(crossing);
    }
  }
  return sections;
}

}  // namespace hullcheck
