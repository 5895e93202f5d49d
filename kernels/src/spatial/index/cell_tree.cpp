#include "spatial/index/cell_tree.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace graze::detail {
namespace {

constexpr std::uint32_t patch_bits = 4;
static_assert(fan_out == 1U << patch_bits);

std::uint32_t bits_to_count(std::uint32_t items) {
  return static_cast<std::uint32_t>(32 - std::countl_zero(items - 1));
}

}  // namespace

void CellTree::reset(std::uint32_t columns, std::uint32_t rows) {
  columns_ = columns;
  std::uint32_t nodes = 0;
  tree_.depth = 0;
  do {
    // A patch is square, unless the grid is too narrow or too low for that.
    const std::uint32_t column_bits = std::min(
        patch_bits - std::min(patch_bits / 2, bits_to_count(rows)), bits_to_count(columns));
    columns = ((columns - 1) >> column_bits) + 1;
    rows = ((rows - 1) >> (patch_bits - column_bits)) + 1;
    levels_[tree_.depth++] = {.first_node = nodes, .columns = columns, .column_bits = column_bits};
    nodes += columns * rows;
  } while (columns * rows > 1);
  tree_.root = nodes - 1;
  tree_.nodes.reset(nodes);
  std::fill(tree_.nodes.begin(), tree_.nodes.end(), empty_node);
}

void CellTree::grow(std::uint32_t column, std::uint32_t row, const Box& box) {
  std::uint32_t child = row * columns_ + column;
  for (const Level& level : std::span(levels_).first(tree_.depth)) {
    const std::uint32_t width = 1U << level.column_bits;
    const std::size_t slot = (row * width + (column & (width - 1))) % fan_out;
    column >>= level.column_bits;
    row >>= patch_bits - level.column_bits;
    const std::uint32_t number = level.first_node + row * level.columns + column;
    BoxNode& node = tree_.nodes[number];
    const Box before = box_in_slot(node, slot);
    if (encloses(before, box)) return;
    set_slot(node, slot, joined(before, box), child);
    child = number;
  }
}

}  // namespace graze::detail
