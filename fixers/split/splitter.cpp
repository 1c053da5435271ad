#include "fixers/split/splitter.h"

#include "fixers/split/grouping.h"
#include "fixers/split/patches.h"
#include "fixers/split/recut.h"
#include "fixers/split/wrap.h"
#include "geometry/simplify.h"

namespace hullcheck {

std::vector<std::vector<Vec3>> split_into_pieces(const Art& art, const TriangleList& triangles,
                                                 const FixSettings& settings) {
  using namespace split;
  if (triangles.empty()) return {};
  constexpr size_t most_triangles = 4000;
  constexpr double least_detail = 0.2;  // Cells; the search cannot see anything finer.
  const FreeSpace& space = art.free_space();
  const Mesh mesh =
      transformed(simplified(submesh(art.mesh(), triangles), most_triangles, least_detail * space.cell_size),
                  space.to_grid);
  const Waste waste(art);
  const Pricing pricing(art, waste);
  const size_t most_patches = 32 + 3 * settings.max_pieces;  // More have not been seen to help.
  std::vector<Patch> groups =
      group_patches(cut_into_patches(mesh, waste, most_patches), waste, pricing, settings.max_pieces);
  recut_borders(groups, waste, pricing);

  std::vector<std::vector<Vec3>> pieces;
  pieces.reserve(groups.size());
  for (const Patch& group : groups) pieces.push_back(wrap(group, waste, space, settings.max_vertices));
  return pieces;
}

}  // namespace hullcheck
