#pragma once

// Which cells of a BlockGrid one question must look at: those in a box, or along a path.
// Each walk calls visit(block) for the blocks of those cells, and for the oversized boxes.

#include <cmath>

#include "spatial/lanes/cell_axis.hpp"
#include "spatial/lanes/grid_cells.hpp"

namespace graze::detail {
namespace {

template <class Visit>
inline void for_blocks_of_cell(const BlockGridView& grid, std::size_t cell, Visit& visit) {
  for (std::uint32_t block = grid.first[cell]; block != no_child; block = grid.next[block]) {
    visit(grid.blocks[block]);
  }
}

inline void prefetch_cell(const BlockGridView& grid, std::size_t cell) {
  const std::uint32_t first = grid.first[cell];
  const std::uint32_t block = first == no_child ? 0 : first;
  prefetch_boxes(grid.blocks[block]);
  prefetch(grid.blocks[block].children);
  prefetch(grid.next + block);
}

/// A small box has no cells but those of its corners, and this way their cache misses overlap.
inline void prefetch_cells(const BlockGridView& grid, const Box& box) {
  const std::size_t first_column = cell_at(grid.x, box.min_x);
  const std::size_t last_column = cell_at(grid.x, box.max_x);
  const std::size_t first_row = cell_at(grid.y, box.min_y);
  const std::size_t last_row = cell_at(grid.y, box.max_y);
  prefetch_cell(grid, first_row * grid.columns + first_column);
  prefetch_cell(grid, first_row * grid.columns + last_column);
  prefetch_cell(grid, last_row * grid.columns + first_column);
  prefetch_cell(grid, last_row * grid.columns + last_column);
}

/// The visitor also gets the `entry_flags` that the box has in the cell.
template <class Visit>
inline void walk_cells_in_box(const BlockGridView& grid, const Box& box, Visit visit) {
  const std::size_t first_column = cell_at(grid.x, box.min_x);
  const std::size_t last_column = cell_at(grid.x, box.max_x);
  const std::size_t first_row = cell_at(grid.y, box.min_y);
  const std::size_t last_row = cell_at(grid.y, box.max_y);
  prefetch_cells(grid, box);

  std::uint32_t flags = 0;
  auto visit_block = [&](const BoxNode& block) { visit(block, flags); };
  for_blocks_of_cell(grid, grid.cell_count, visit_block);
  for (std::size_t row = first_row; row <= last_row; ++row) {
    flags = row == first_row ? 0 : from_earlier_row;
    for (std::size_t column = first_column; column <= last_column; ++column) {
      for_blocks_of_cell(grid, row * grid.columns + column, visit_block);
      flags |= from_earlier_column;
    }
  }
}

/// How an interval moves through the cells of one axis. Cells are counted in the direction of the
/// motion, so that the walk needs no cases for its sign.
class AxisWalk {
 public:
  /// The interval is widened for rounding already. `stride` is from a cell's number to the next's.
  /// The walk starts in the cell where the interval's back is at a time.
  AxisWalk(const CellAxis& axis, float low, float high, float motion, std::uint32_t stride,
           float time)
      : last_(axis.last_cell),
        speed_(std::fabs(motion) * axis.cells_per_unit + 0x1p-60F),
        inverse_(1 / speed_) {
    // This covers the rounding of the cells that the items were put in, and of the sums here.
    const float padding = (last_ + 1) * 0x1p-20F;
    const float from = (low - axis.origin) * axis.cells_per_unit - padding;
    const float to = (high - axis.origin) * axis.cells_per_unit + padding;
    // The sign of the motion is a coin toss, so it picks from a table and is not branched on.
    const auto backward = static_cast<std::size_t>(motion < 0);
    const float backs[] = {from, (last_ + 1) - to};
    const float fronts[] = {to, (last_ + 1) - from};
    const std::uint32_t steps[] = {stride, 0 - stride};
    const std::uint32_t bases[] = {0, static_cast<std::uint32_t>(last_) * stride};
    back_ = backs[backward];
    front_ = fronts[backward];
    step = steps[backward];
    const std::uint32_t cell = cell_within(back_ + speed_ * time, last_);
    first_offset = bases[backward] + cell * step;
    enter(static_cast<float>(cell));
  }

  void advance() { enter(cell_ + 1); }

  /// How many cells before the latest one the interval still covers at a time.
  [[nodiscard]] std::uint32_t cells_behind(float time) const {
    const float back = back_ + speed_ * time;
    return back >= cell_ ? 0 : static_cast<std::uint32_t>(cell_) - cell_within(back, last_);
  }

  /// When the front enters its next cell. That may be in the past.
  float next_time;
  /// What a step adds to a cell's number, and this axis's part of the first cell's. They wrap
  /// round.
  std::uint32_t step, first_offset;

 private:
  void enter(float cell) {
    cell_ = cell;
    next_time = cell < last_ ? (cell + 1 - front_) * inverse_ : infinity;
  }

  float last_, speed_, inverse_, back_, front_, cell_;
};

/// The walk of Amanatides and Woo, for a box: each time its front enters a new column or row, the
/// cells along that front are searched. It ends at the search's limit, which hits may lower.
template <class Search>
inline void walk_cells_along(const BlockGridView& grid, AxisWalk x, AxisWalk y, float start,
                             Search& search) {
  const auto visit = [&](const BoxNode& block) { search.search_block(block); };
  for_blocks_of_cell(grid, grid.cell_count, visit);
  std::uint32_t corner = x.first_offset + y.first_offset;
  std::uint32_t behind = 0;
  std::uint32_t step_behind = 0;
  const auto cross = [&](AxisWalk& across, const AxisWalk& along) {
    behind = along.cells_behind(across.next_time > start ? across.next_time : start);
    step_behind = along.step;
    corner += across.step;
    across.advance();
  };
  for (;;) {
    for (std::uint32_t k = 0; k <= behind; ++k)
      for_blocks_of_cell(grid, corner - k * step_behind, visit);
    const float time = x.next_time < y.next_time ? x.next_time : y.next_time;
    if (time > search.limit() || search.limit() < 0) return;
    if (time == x.next_time) {
      cross(x, y);
    } else {
      cross(y, x);
    }
  }
}

}  // namespace
}  // namespace graze::detail
