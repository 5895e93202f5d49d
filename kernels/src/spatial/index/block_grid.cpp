#include "spatial/index/block_grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler.hpp"
#include "spatial/index/box_buffers.hpp"
#include "spatial/index/sample.hpp"
#include "spatial/lanes/cell_axis.hpp"

namespace graze::detail {
namespace {

/// Boxes that lie at random overflow about one cell in twelve at this mean, which is about where
/// the blocks take the least memory.
constexpr double boxes_per_cell = 11.5;

// The crowding that needs no second try, that a second try aims at, and that is refused.
constexpr double least_good_crowding = 7;
constexpr double most_good_crowding = 20;
constexpr double aimed_crowding = 14;
constexpr double most_crowding = 64;

/// Cells are at least this many times the size of a box, which keeps the copies few.
constexpr double least_cell_in_boxes = 1.7;

constexpr std::size_t most_oversized = 4 * fan_out;
constexpr std::size_t longest_chain = 16;

/// Cell numbers are worked out in float32, which is exact up to here.
constexpr double most_cells = 0x1p23;

/// The part of an axis that gets cells. Strays outside it share the cells at its ends.
struct Stretch {
  double low;
  double length;
  double box_size;
};

Stretch stretch_of(const Spread& spread, float lowest, float highest) {
  const double margin = spread.range + spread.size;
  const double low = std::max<double>(lowest, spread.low - margin);
  const double high = std::min<double>(highest, spread.low + spread.range + margin);
  return {.low = low, .length = std::max(high - low, 0x1p-30), .box_size = spread.size};
}

/// How many cells of about a given side fit along a stretch.
double cells_along(const Stretch& stretch, double side, double most) {
  const double size = std::max(side, least_cell_in_boxes * stretch.box_size);
  return std::clamp(std::floor(stretch.length / size + 0.5), 1.0, most);
}

CellAxis divide_into(const Stretch& stretch, double cells) {
  return {.origin = static_cast<float>(stretch.low),
          .cells_per_unit = static_cast<float>(cells / stretch.length),
          .last_cell = static_cast<float>(cells - 1)};
}

std::size_t blocks_for(std::size_t boxes) { return (boxes + fan_out - 1) / fan_out; }

/// A grid may take up to 80 bytes a box.
std::size_t most_blocks_for(std::size_t boxes) { return boxes / 4 + 8; }

}  // namespace

bool BlockGrid::build(const Context& context, const NumberedBoxes& boxes) {
  if (!choose_cells(context.kernels, boxes)) return false;
  lay_out_blocks(blocks_in_use_);
  context.kernels.deal_into_blocks(view_, boxes.boxes, {0, boxes.count}, counts_.data(),
                                   blocks_.data());
  context.team.share(first_.size(), 512, [&](Range cells) {
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) fill_cell(cell, boxes);
  });
  build_cell_tree(context.kernels);
  first_free_ = no_child;
  item_count_ = boxes.count;
  has_long_chain_ = false;
  return true;
}

/// The first guess takes the boxes to be spread evenly. Where they are not, the census corrects it.
bool BlockGrid::choose_cells(const KernelTable& kernels, const NumberedBoxes& boxes) {
  view_.bounds = kernels.bounds_of_boxes(boxes.boxes, {0, boxes.count});
  const Sample sample = take_sample(boxes);
  const Stretch x = stretch_of(sample.x, view_.bounds.min_x, view_.bounds.max_x);
  const Stretch y = stretch_of(sample.y, view_.bounds.min_y, view_.bounds.max_y);
  const auto count = static_cast<double>(boxes.count);
  const double most = std::min(count, most_cells);

  for (int tries_left = 2;; --tries_left) {
    // A cell catches the boxes that start within it, or up to one box before it.
    const double area = area_factor_ * boxes_per_cell * x.length * y.length / count;
    const double square_side = std::sqrt(area) - (x.box_size + y.box_size) / 2;
    const double strip_side = area / std::min(x.length, y.length);
    const bool is_strip = square_side > std::min(x.length, y.length);
    const double smallest_side = std::sqrt(x.length * y.length / most);
    const double side = std::max(is_strip ? strip_side : square_side, smallest_side);
    const double columns = cells_along(x, side, std::floor(most));
    const double rows = cells_along(y, side, std::floor(most / columns));
    view_.x = divide_into(x, columns);
    view_.y = divide_into(y, rows);
    view_.columns = static_cast<std::uint32_t>(columns);
    view_.cell_count = static_cast<std::uint32_t>(columns * rows);

    const Census census = take_census(kernels, boxes);
    blocks_in_use_ = census.blocks;
    const bool fits = census.crowding <= most_crowding &&
                      census.blocks <= most_blocks_for(boxes.count) &&
                      counts_[view_.cell_count] <= most_oversized;
    const bool is_good =
        least_good_crowding <= census.crowding && census.crowding <= most_good_crowding;
    if (is_good || tries_left == 0) {
      if (!fits) area_factor_ = 1;
      return fits;
    }
    area_factor_ = std::clamp(area_factor_ * aimed_crowding / census.crowding, 0x1p-6, 0x1p6);
  }
}

BlockGrid::Census BlockGrid::take_census(const KernelTable& kernels, const NumberedBoxes& boxes) {
  counts_.reset(view_.cell_count + 1);
  std::fill(counts_.begin(), counts_.end(), 0);
  kernels.count_in_cells(view_, boxes.boxes, {0, boxes.count}, counts_.data());
  std::uint64_t entries = 0;
  std::uint64_t squares = 0;
  std::size_t blocks = 0;
  for (const std::uint32_t count : counts_) {
    entries += count;
    squares += std::uint64_t{count} * count;
    blocks += blocks_for(count);
  }
  return {.crowding = static_cast<double>(squares) / static_cast<double>(entries),
          .blocks = blocks};
}

/// A cell's blocks follow each other. Each count becomes the address of the cell's first slot.
void BlockGrid::lay_out_blocks(std::size_t count) {
  // The blocks are the largest buffer of a World, so they get less headroom than `reset` gives.
  blocks_.clear();
  if (count > blocks_.capacity()) blocks_.reserve(count + count / 50 + 32);
  blocks_.resize(count);
  next_.reset(count);
  first_.reset(counts_.size());
  for (std::uint32_t block = 0; block < count; ++block) next_[block] = block + 1;
  std::uint32_t block = 0;
  for (std::size_t cell = 0; cell < first_.size(); ++cell) {
    const auto blocks = static_cast<std::uint32_t>(blocks_for(counts_[cell]));
    first_[cell] = blocks == 0 ? no_child : block;
    counts_[cell] = block * std::uint32_t{fan_out};
    block += blocks;
    if (blocks != 0) next_[block - 1] = no_child;
  }
  view_.blocks = blocks_.data();
  view_.first = first_.data();
  view_.next = next_.data();
}

/// The slots hold the boxes' places in the input so far, and get their boxes and ids.
void BlockGrid::fill_cell(std::size_t cell, const NumberedBoxes& boxes) {
  for (std::uint32_t number = first_[cell]; number != no_child; number = next_[number]) {
    BoxNode& block = blocks_[number];
    const std::size_t used = std::min<std::size_t>(counts_[cell] - number * fan_out, fan_out);
    std::array<std::uint32_t, fan_out> entries;
    std::copy_n(block.children, fan_out, entries.begin());
    block = empty_node;
    for (std::size_t slot = 0; slot < used; ++slot) {
      const std::uint32_t i = entries[slot] & ~entry_flags;
      set_slot(block, slot, box_at(boxes.boxes, i),
               id_at(boxes, i) | (entries[slot] & entry_flags));
    }
  }
}

void BlockGrid::build_cell_tree(const KernelTable& kernels) {
  const std::uint32_t rows = view_.cell_count / view_.columns;
  cell_tree_.reset(view_.columns, rows);
  view_.cells = cell_tree_.view();
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < view_.columns; ++column) {
      const bool is_edge = reaches_an_edge({column, column, row, row});
      for (std::uint32_t block = first_[row * view_.columns + column]; block != no_child;
           block = next_[block]) {
        cover(column, row, is_edge ? kernels.node_bounds(blocks_[block]) : no_box);
      }
    }
  }
}

bool BlockGrid::reaches_an_edge(CellRange range) const {
  return range.first_column == 0 || range.first_row == 0 ||
         range.last_column + 1 == view_.columns ||
         (range.last_row + 1) * view_.columns == view_.cell_count;
}

/// A cell at an edge reaches to infinity, so it goes by its boxes. Any other goes by its own
/// sides, and then a box that moves within it changes nothing.
void BlockGrid::cover(std::uint32_t column, std::uint32_t row, const Box& box) {
  if (reaches_an_edge({column, column, row, row})) return cell_tree_.grow(column, row, box);
  const auto side = [](const CellAxis& axis, std::uint32_t cell, float outward) {
    const float offset = static_cast<float>(cell) / axis.cells_per_unit;
    return axis.origin + offset + (std::fabs(axis.origin) + offset) * 0x1p-21F * outward;
  };
  cell_tree_.grow(column, row,
                  {side(view_.x, column, -1), side(view_.y, row, -1), side(view_.x, column + 1, 1),
                   side(view_.y, row + 1, 1)});
}

BlockGrid::CellRange BlockGrid::cells_of(const Box& box) const {
  return {.first_column = cell_at(view_.x, box.min_x),
          .last_column = cell_at(view_.x, box.max_x),
          .first_row = cell_at(view_.y, box.min_y),
          .last_row = cell_at(view_.y, box.max_y)};
}

template <class Visit>
void BlockGrid::for_each_cell(CellRange range, Visit visit) const {
  const std::uint32_t columns = range.last_column - range.first_column + 1;
  const std::uint32_t rows = range.last_row - range.first_row + 1;
  if (columns * rows > most_cells_of_a_box) return visit(view_.cell_count, 0);
  for (std::uint32_t row = range.first_row; row <= range.last_row; ++row) {
    for (std::uint32_t column = range.first_column; column <= range.last_column; ++column) {
      const std::uint32_t flags = (column == range.first_column ? 0 : from_earlier_column) |
                                  (row == range.first_row ? 0 : from_earlier_row);
      visit(row * view_.columns + column, flags);
    }
  }
}

GRAZE_FLATTEN void BlockGrid::move(const KernelTable& kernels, std::uint32_t item, const Box& from,
                                   const Box& to) {
  const bool leaves = from != no_box;
  const bool arrives = to != no_box;
  const CellRange old_cells = cells_of(from);
  const CellRange new_cells = cells_of(to);
  const bool stays = leaves && arrives && old_cells == new_cells;
  view_.bounds = joined(view_.bounds, to);
  if (leaves) {
    for_each_cell(old_cells, [&](std::size_t cell, std::uint32_t flags) {
      set_in_cell(kernels, cell, item | flags, stays ? to : no_box);
    });
  }
  const bool is_at_edge = reaches_an_edge(new_cells);
  if (arrives && (!stays || is_at_edge)) {
    for_each_cell(new_cells, [&](std::uint32_t cell, std::uint32_t flags) {
      if (cell != view_.cell_count && (is_at_edge || first_[cell] == no_child))
        cover(cell % view_.columns, cell / view_.columns, to);
      if (!stays) add_to_cell(kernels, cell, item | flags, to);
    });
  }
  item_count_ = item_count_ + std::size_t{arrives} - std::size_t{leaves};
}

void BlockGrid::add_to_cell(const KernelTable& kernels, std::size_t cell, std::uint32_t entry,
                            const Box& box) {
  std::size_t chain = 1;
  for (std::uint32_t block = first_[cell]; block != no_child; block = next_[block], ++chain) {
    const std::size_t slot = kernels.find_child(blocks_[block], no_child);
    if (slot != fan_out) return set_slot(blocks_[block], slot, box, entry);
  }
  if (chain > (cell == view_.cell_count ? blocks_for(most_oversized) : longest_chain)) {
    has_long_chain_ = true;
  }
  const std::uint32_t block = new_block();
  next_[block] = std::exchange(first_[cell], block);
  set_slot(blocks_[block], 0, box, entry);
}

void BlockGrid::set_in_cell(const KernelTable& kernels, std::size_t cell, std::uint32_t entry,
                            const Box& box) {
  std::uint32_t* link = &first_[cell];
  std::size_t slot = kernels.find_child(blocks_[*link], entry);
  while (slot == fan_out) {
    link = &next_[*link];
    slot = kernels.find_child(blocks_[*link], entry);
  }
  BoxNode& block = blocks_[*link];
  if (box != no_box) return set_slot_box(block, slot, box);

  // The block is looked at before it is written to, since a wide load stalls after a narrow store.
  const auto empty_slots = std::count(block.children, block.children + fan_out, no_child);
  set_slot(block, slot, no_box, no_child);
  if (empty_slots + 1 == std::ptrdiff_t{fan_out}) {
    const std::uint32_t emptied = std::exchange(*link, next_[*link]);
    next_[emptied] = std::exchange(first_free_, emptied);
    --blocks_in_use_;
  }
}

std::uint32_t BlockGrid::new_block() {
  ++blocks_in_use_;
  if (first_free_ != no_child) return std::exchange(first_free_, next_[first_free_]);
  blocks_.append(&empty_node, 1);
  next_.push_back(no_child);
  view_.blocks = blocks_.data();
  view_.next = next_.data();
  return static_cast<std::uint32_t>(blocks_.size() - 1);
}

bool BlockGrid::is_worn_out() const {
  const bool is_sparse = blocks_in_use_ > 2 * most_blocks_for(item_count_);
  const bool is_outgrown =
      item_count_ > 2 * fan_out * std::size_t{view_.cell_count} + 2 * longest_chain * fan_out;
  return has_long_chain_ || is_sparse || is_outgrown;
}

}  // namespace graze::detail
