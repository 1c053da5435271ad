#include "geometry/split/splitter.h"

#include "geometry/clipping.h"
#include "geometry/simplify.h"
#include "geometry/split/patches.h"
#include "geometry/split/recut.h"
#include "geometry/split/ring.h"
#include "geometry/split/specks.h"
#include "geometry/split/wrap.h"

namespace hullcheck {
namespace split {
namespace {

struct Splitter {
  const FreeSpace& space;
  const BlockedSpace& waste;
  Specks specks;
  Wrapper wrapper;

  void add_pieces(Patch group, const Choice& choice, const Mirrors& mirrors, const std::vector<Bounds>& all,
                  Pieces& pieces) {
    const Form form = choice.form;
    for (size_t i = 0; i < mirrors.size(); ++i) {
      if ((form >> i & 1) != 0) group = with_its_image(std::move(group), mirrors[i], waste);
    }
    const size_t first = pieces.size();
    if (!specks.takes(group.polygons, choice.pieces, all)) pieces.push_back(wrapper.wrap(group));
    for (size_t i = 0; i < mirrors.size(); ++i) {
      const Transform image = space.to_world * mirrors[i].transform() * space.to_grid;
      for (size_t piece = first, end = pieces.size(); piece < end && (form >> i & 1) == 0; ++piece)
        pieces.push_back(transformed(Mesh{pieces[piece]}, image).points);
    }
  }

  Split by_search(const Mesh& mesh, const SplitBudget& budget) {
    if (mesh.triangles.empty()) return {};
    const Mirrors mirrors = find_mirrors(mesh, space);
    const Pricing pricing(waste, mirrors, budget.only_boxes);
    // More patches have not been seen to help, and the time grows with the square of their number.
    const size_t most_patches = (40 + 2 * budget.most_pieces) / (1 + mirrors.size());
    Grouping grouping = group_patches(cut_into_patches(folded(mesh, mirrors), waste, most_patches), waste,
                                      pricing, budget.most_pieces);
    recut_borders(grouping, waste, pricing, budget.most_pieces);
    std::vector<Bounds> all;
    all.reserve(grouping.groups.size());
    for (const Patch& group : grouping.groups) all.push_back(group.envelope.bounds());
    Split result{.is_held_back = grouping.is_held_back};
    for (size_t i = 0; i < grouping.groups.size(); ++i)
      add_pieces(std::move(grouping.groups[i]), grouping.choices[i], mirrors, all, result.pieces);
    return result;
  }

  std::optional<Split> by_staves(const Mesh& mesh, SplitBudget budget) {
    const std::optional<Ring> ring = find_ring(mesh, space, waste, budget.most_pieces - 1);
    if (!ring) return std::nullopt;
    budget.most_pieces -= ring->staves.size();
    Split result = by_search(specks.removed_from(ring->rest), budget);
    result.is_held_back |= ring->is_held_back;
    for (const Patch& stave : ring->staves) result.pieces.push_back(wrapper.wrap(stave));
    return result;
  }

  double waste_of(const Split& result) const {
    double total = 0;
    for (const std::vector<Vec3>& piece : result.pieces) total += wrapper.waste_of(piece);
    return total;
  }
};

}  // namespace
}  // namespace split

Split split_into_pieces(const Art& art, const Mesh& part, const SplitBudget& budget) {
  using namespace split;
  if (part.triangles.empty()) return {};
  constexpr size_t most_triangles = 4000;
  constexpr double least_detail = 0.2;  // Cells; the search cannot see anything finer.
  const FreeSpace& space = art.free_space();
  const BlockedSpace waste(art);
  Splitter splitter{space, waste, Specks(art), Wrapper(waste, space, budget)};
  const Mesh whole =
      transformed(simplified(part, most_triangles, least_detail * space.cell_size), space.to_grid);
  const Mesh mesh = splitter.specks.removed_from(whole);

  // An artist expects staves, so the search must do clearly better to take their place.
  constexpr double clearly_better = 0.01;  // Of the free space.
  const std::optional<Split> ring = splitter.by_staves(mesh, budget);
  if (ring && splitter.waste_of(*ring) < clearly_better) return *ring;
  const Split searched = splitter.by_search(mesh, budget);
  return ring && splitter.waste_of(*ring) < splitter.waste_of(searched) + clearly_better ? *ring : searched;
}

}  // namespace hullcheck
