#include "geometry/bit_grid.h"

#include <cmath>

namespace hullcheck {
namespace {

// Spreads the seeds both ways through the open bits, doubling the distance each step.
Row spread_along_row(const Row& seeds, const Row& open) {
  Row rising = seeds;
  Row falling = seeds;
  Row open_below = open;
  Row open_above = open;
  for (size_t distance = 1; distance < most_cells_a_side; distance *= 2) {
    rising |= open_below & (rising << distance);
    falling |= open_above & (falling >> distance);
    open_below &= open_below << distance;
    open_above &= open_above >> distance;
  }
  return rising | falling;
}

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
  std::vector<BitGrid> widened{grid};  // By 0, 1, 2... cells along the rows.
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
  BitGrid reached(walls.size);
  std::vector<std::pair<int, int>> changed;
  const auto enter = [&](int y, int z, const Row& from) {
    if (y < 0 || z < 0 || y >= walls.size.y() || z >= walls.size.z()) return;
    const Row open = ~walls.row(y, z) & whole_row;
    Row& row = reached.row(y, z);
    const Row seeds = from & open & ~row;
    if (seeds.none()) return;
    row |= (seeds | row) == open ? seeds : spread_along_row(seeds, open);
    changed.emplace_back(y, z);
  };
  enter(0, 0, Row{1});
  while (!changed.empty()) {
    const auto [y, z] = changed.back();
    changed.pop_back();
    const Row from = reached.row(y, z);
    enter(y - 1, z, from);
    enter(y + 1, z, from);
    enter(y, z - 1, from);
    enter(y, z + 1, from);
  }
  return reached;
}

}  // namespace hullcheck
