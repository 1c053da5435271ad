#include "fixers/split/splitter.h"

#include "fixers/split/grouping.h"
#include "geometry/islands.h"
#include "geometry/simplify.h"

namespace hullcheck {
namespace {

using split::Patch;
using split::Waste;

// In shares of the prop's free space.
constexpr double piece_worth = 0.003;  // What a further piece must open, to be worth an artist's attention.
constexpr double box_worth = 0.001;    // What a hull must open, to be worth more than a box.
constexpr double convex_enough = 0.0005;

std::vector<Patch> first_patches(const Mesh& mesh, const Waste& waste) {
  constexpr size_t most_parts = 24;  // Smaller ones, such as a shelf of books, start as one patch.
  std::vector<std::pair<double, TriangleList>> parts;
  for (TriangleList& part : connected_parts(mesh))
    parts.emplace_back(surface_area(submesh(mesh, part)), std::move(part));
  std::ranges::stable_sort(parts, std::greater{}, &std::pair<double, TriangleList>::first);
  std::vector<std::vector<Polygon>> polygons(std::min(parts.size(), most_parts));
  for (size_t i = 0; i < parts.size(); ++i) {
    for (const uint32_t triangle : parts[i].second) {
      const Corners corners = mesh.corners(mesh.triangles[triangle]);
      polygons[std::min(i, most_parts - 1)].emplace_back(corners.begin(), corners.end());
    }
  }
  std::vector<Patch> patches;
  patches.reserve(polygons.size());
  for (std::vector<Polygon>& part : polygons) patches.push_back(split::make_patch(std::move(part), waste));
  return patches;
}

std::vector<Vec3> wrapped_patch(const Patch& patch, const Waste& waste, const FreeSpace& space,
                                size_t most_corners) {
  std::vector<Vec3> points = corners_of(patch.polygons);
  const Box upright = box_around(points, Mat3::Identity());
  for (Vec3& point : points) point = space.to_world * point;
  const std::optional<Solid> hull = make_solid(points);
  if (!hull) return points;

  const auto waste_of = [&](const Mesh& shape) {
    const std::optional<Solid> in_grid = make_solid(transformed(shape, space.to_grid).points);
    return in_grid ? waste.of(*in_grid) : 0;
  };
  Box box{space.to_world * upright.centre, space.to_world.linear() / space.cell_size,
          upright.size * space.cell_size};
  constexpr double clearly_smaller = 0.85;  // A box along the prop's axes is easier to edit.
  if (const Box turned = tightest_box(*hull); turned.volume() < clearly_smaller * box.volume()) box = turned;

  const Solid simple = simplified_outward(*hull, box, most_corners);
  const Solid& tight = hull->surface.points.size() <= std::min(most_corners, simple.surface.points.size() + 4)
                           ? *hull
                           : simple;
  constexpr double least_fill = 0.6;
  const bool box_fits = tight.volume > least_fill * box.volume() &&
                        waste_of(box_mesh(box)) - waste_of(tight.surface) < box_worth;
  return box_fits ? box_mesh(box).points : tight.surface.points;
}

}  // namespace

std::vector<std::vector<Vec3>> split_into_pieces(const Art& art, const TriangleList& triangles,
                                                 const FixSettings& settings) {
  if (triangles.empty()) return {};
  constexpr size_t most_triangles = 4000;
  constexpr double least_detail = 0.2;  // Cells; the search cannot see anything finer.
  const FreeSpace& space = art.free_space();
  const Mesh mesh =
      transformed(simplified(submesh(art.mesh(), triangles), most_triangles, least_detail * space.cell_size),
                  space.to_grid);
  const Waste waste(art);
  const size_t most_patches = 32 + 3 * settings.max_pieces;
  const std::vector<Patch> patches =
      split::cut_finely(first_patches(mesh, waste), waste, convex_enough, most_patches);

  std::vector<std::vector<Vec3>> pieces;
  for (const Patch& group : split::group_patches(patches, waste, settings.max_pieces, piece_worth)) {
    pieces.push_back(wrapped_patch(group, waste, space, settings.max_vertices));
  }
  return pieces;
}

}  // namespace hullcheck
