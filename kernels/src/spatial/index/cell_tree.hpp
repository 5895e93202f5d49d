#pragma once

#include <array>

#include "spatial/index/box_tree.hpp"

namespace graze::detail {

/// A tree over the cells of a grid, for finding the nearest one that is not empty. Each node covers
/// a patch of 16 cells or smaller patches, so its shape never changes. Its boxes only grow.
class CellTree {
 public:
  /// All cells start empty.
  void reset(std::uint32_t columns, std::uint32_t rows);
  /// Makes a cell's box take in another.
  void grow(std::uint32_t column, std::uint32_t row, const Box& box);

  /// Its items are the cells, numbered row by row.
  [[nodiscard]] BoxTreeView view() const { return tree_.view(); }
  [[nodiscard]] std::size_t bytes() const { return tree_.bytes(); }

 private:
  struct Level {
    std::uint32_t first_node;
    /// How many nodes make a row.
    std::uint32_t columns;
    /// A node is 2^column_bits children wide.
    std::uint32_t column_bits;
  };

  BoxTree tree_;
  std::uint32_t columns_ = 0;
  /// From the leaves up.
  std::array<Level, max_tree_depth> levels_{};
};

}  // namespace graze::detail
