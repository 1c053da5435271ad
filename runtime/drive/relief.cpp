#include "runtime/drive/relief.h"

#include "geometry/passage/wireframe.h"
#include "geometry/polyhedron.h"

namespace hullcheck::runtime {

std::vector<double> relief_of(std::span<const Mesh* const> meshes, const Strip& strip, size_t columns) {
  const Bounds& region = strip.region;
  Wireframe inside;
  for (const Mesh* mesh : meshes) {
    for (const Triangle& triangle : mesh->triangles) {
      Corners corners = mesh->corners(triangle);
      for (Vec3& corner : corners) corner = strip.to_local * corner;
      if (!bounds_of(corners).intersects(region)) continue;
      const Polygon part = clipped_to(Polygon(corners.begin(), corners.end()), region);
      const size_t first = inside.points.size();
      inside.points.insert(inside.points.end(), part.begin(), part.end());
      for (size_t i = 0; i < part.size(); ++i)
        inside.edges.emplace_back(first + i, first + (i + 1) % part.size());
    }
  }
  std::vector<double> relief;
  relief.reserve(columns);
  for (const Section& column : sections_of(inside, region.min().x(), region.sizes().x() / columns, columns))
    relief.push_back(column.across.high);
  return relief;
}

}  // namespace hullcheck::runtime
