#include "geometry/split/symmetry.h"

#include <set>

#include "geometry/clipping.h"

namespace hullcheck::split {

Transform Mirror::transform() const {
  return Eigen::Translation3d(2 * place * Vec3::Unit(axis)) *
         Eigen::Scaling(Vec3(Vec3::Ones() - 2 * Vec3::Unit(axis)));
}

Mirrors find_mirrors(const Mesh& mesh, const FreeSpace& space) {
  // Symmetry must hold to within one cell. With a looser test, a handle on one side would get a piece on the
  // other side too.
  const BitGrid near_surface = grown(cells_crossed(mesh, space.free.size), 1);
  std::vector<Vec3> points = mesh.points;
  for (const SurfaceSample& sample : sample_by_area(mesh, 500)) points.push_back(sample.point);

  int vertical = 0;
  space.to_world.linear().row(1).cwiseAbs().maxCoeff(&vertical);
  Mirrors mirrors;
  for (int axis = 0; axis < 3; ++axis) {
    const Mirror mirror{axis, bounds_of(mesh.points).center()[axis]};
    const auto has_an_image = [&, image = mirror.transform()](const Vec3& point) {
      const Cell cell = nearest_cell(image * point);
      return near_surface.holds(cell) && near_surface.test(cell);
    };
    if (axis != vertical && std::ranges::all_of(points, has_an_image)) mirrors.push_back(mirror);
  }
  return mirrors;
}

Mesh folded(Mesh mesh, const Mirrors& mirrors) {
  constexpr double same_place = 0.05;  // Cells.
  for (const Mirror& mirror : mirrors) {
    const Mesh image = transformed(mesh, mirror.transform());
    std::vector<Vec3> both = mesh.points;
    both.insert(both.end(), image.points.begin(), image.points.end());
    const std::vector<uint32_t> weld = weld_map(both, same_place);
    const std::set<uint32_t> own(weld.begin(), weld.begin() + std::ssize(mesh.points));
    TriangleList unmatched = every_triangle(image);
    std::erase_if(unmatched, [&](uint32_t triangle) {
      return std::ranges::all_of(image.triangles[triangle], [&](uint32_t point) {
        return own.contains(weld[mesh.points.size() + point]);
      });
    });
    append(mesh, submesh(image, unmatched));
    mesh = part_inside(mesh, {{Vec3::Unit(mirror.axis), mirror.place}});
  }
  return mesh;
}

}  // namespace hullcheck::split
