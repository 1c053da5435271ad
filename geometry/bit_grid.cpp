#include "geometry/bit_grid.h"

#include <cmath>

namespace hullcheck {
namespace {

// Spreads the seeds both ways through the open bits, doubling the distance each step.
// The distances are constants, which makes each shift a few instructions.
template <size_t Distance = 1>
Row spread_along_row(const Row& rising, const Row& falling, const Row& open_below, const Row& open_above) {
  if constexpr (Distance >= most_cells_a_side) {
    return rising | falling;
  } else {
    return spread_along_row<2 * Distance>(
        rising | (open_below & (rising << Distance)), falling | (open_above & (falling >> Distance)),
        open_below & (open_below << Distance), open_above & (open_above >> Distance));
  }
}

Row spread_along_row(const Row& seeds, const Row& open) { return spread_along_row(seeds, seeds, open, open); }

}  // namespace

Row row_span(int first, int last) {
  first = std::max(first, 0);
  last = std::min(last, most_cells_a_side - 1);
  if (first > last) return {};
  return ~Row{} >> (most_cells_a_side - 1 - (last - first)) << first;
}

size_t BitGrid::count() const {
  size_t total = 0;
  for (const Row& each : rows) total += each.count();
  return total;
}

BitGrid grown(const BitGrid& grid, double radius) {
  const int reach = static_cast<int>(radius);
  std::vector<BitGrid> widened{grid};  // Element i is the grid dilated by i cells along the rows.
  const Row whole_row = row_span(0, grid.size.x() - 1);
  for (int i = 0; i < reach; ++i) {
    widened.push_back(widened.back());
    for (Row& row : widened.back().rows) row = (row | row << 1 | row >> 1) & whole_row;
  }
  BitGrid result(grid.size);
  for (int dz = -reach; dz <= reach; ++dz) {
    for (int dy = -reach; dy <= reach; ++dy) {
      const double left = radius * radius - dy * dy - dz * dz;
      if (left < 0) continue;
      const BitGrid& source = widened[static_cast<size_t>(std::sqrt(left))];
      for (int z = std::max(0, -dz); z < grid.size.z() - std::max(0, dz); ++z) {
        for (int y = std::max(0, -dy); y < grid.size.y() - std::max(0, dy); ++y) {
          result.row(y, z) |= source.row(y + dy, z + dz);
        }
      }
    }
  }
  return result;
}

BitGrid flooded(const BitGrid& walls) {
  const Row whole_row = row_span(0, walls.size.x() - 1);
  const Row ends = Row{1} | Row{1} << (walls.size.x() - 1);
  BitGrid reached(walls.size);
  std::vector<std::pair<int, int>> unfinished;  // Rows that may yet be entered from a neighbour.
  for (int z = 0; z < walls.size.z(); ++z) {
    for (int y = 0; y < walls.size.y(); ++y) {
      const Row open = ~walls.row(y, z) & whole_row;
      reached.row(y, z) = open == whole_row ? open : spread_along_row(ends & open, open);
      if (reached.row(y, z) != open) unfinished.emplace_back(y, z);
    }
  }
  while (!unfinished.empty()) {
    const auto [y, z] = unfinished.back();
    unfinished.pop_back();
    const Row open = ~walls.row(y, z) & whole_row;
    Row& row = reached.row(y, z);
    if (row == open) continue;
    const Row seeds =
        (reached.row(y - 1, z) | reached.row(y + 1, z) | reached.row(y, z - 1) | reached.row(y, z + 1)) &
        open & ~row;
    if (seeds.none()) continue;
    row |= spread_along_row(seeds, open);
    unfinished.insert(unfinished.end(), {{y - 1, z}, {y + 1, z}, {y, z - 1}, {y, z + 1}});
  }
  return reached;
}

}  // namespace hullcheck
