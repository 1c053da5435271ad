// A voxel grid with one bit per cell. Each row along X is a bitset, so that dilation and flood fill handle a
// whole row at a time.
#pragma once

#include <bitset>
#include <vector>

#include "geometry/vectors.h"

namespace hullcheck {

constexpr int most_cells_a_side = 128;
using Cell = Eigen::Vector3i;
using Row = std::bitset<most_cells_a_side>;

// A row with bits `first` to `last` set, inclusive. The range is clamped to the row.
Row row_span(int first, int last);

struct BitGrid {
  Cell size = Cell::Zero();
  std::vector<Row> rows;

  BitGrid() = default;
  explicit BitGrid(const Cell& cells) : size(cells), rows(static_cast<size_t>(cells.y() * cells.z())) {}

  Row& row(int y, int z) { return rows[z * size.y() + y]; }
  const Row& row(int y, int z) const { return rows[z * size.y() + y]; }
  bool holds(const Cell& cell) const {
    return (cell.array() >= 0).all() && (cell.array() < size.array()).all();
  }
  bool test(const Cell& cell) const { return row(cell.y(), cell.z())[cell.x()]; }
  size_t count() const;
  void set(const Cell& cell) { row(cell.y(), cell.z())[cell.x()] = true; }
};

// Dilation: the cells whose centres are within `radius` cells of a set cell's centre.
BitGrid grown(const BitGrid& grid, double radius);

// Flood fill: the cells that can be reached from outside, through shared faces, without entering `walls`. The
// grid's outermost cells must be clear of walls.
BitGrid flooded(const BitGrid& walls);

}  // namespace hullcheck
