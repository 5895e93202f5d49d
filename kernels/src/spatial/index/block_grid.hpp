#pragma once

#include "runtime/context.hpp"
#include "spatial/index/cell_tree.hpp"

namespace graze::detail {

/// A uniform grid in which each cell holds a block of up to 16 boxes, laid out like a leaf of a
/// tree. A box is in every cell that it overlaps. A question goes straight to its cells and tests
/// each with a vector compare or two, which takes a third of the time of a walk down a tree.
///
/// A cell that overflows chains further blocks, an empty cell has none, and the cells at the edges
/// reach to infinity. A few boxes that are too large for the cells lie in a chain of their own,
/// which every question reads. The grid refuses boxes that would make any of these the rule.
class BlockGrid {
 public:
  /// Returns false, and leaves the grid unusable, if the boxes are too uneven in size or spread.
  bool build(const Context& context, const NumberedBoxes& boxes);

  /// Either box may be `no_box`, for an item that comes or goes. After an exception, the grid must
  /// be built again.
  void move(const KernelTable& kernels, std::uint32_t item, const Box& from, const Box& to);
  /// Whether edits have left the grid so uneven that it must be built again.
  [[nodiscard]] bool is_worn_out() const;

  [[nodiscard]] const BlockGridView& view() const { return view_; }
  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(blocks_, first_, next_, counts_, cell_tree_);
  }

 private:
  /// What a count of the boxes in each cell shows.
  struct Census {
    /// How many boxes are in the cell of an average box.
    double crowding;
    std::size_t blocks;
  };

  /// The first and last column and row of a box.
  struct CellRange {
    std::uint32_t first_column, last_column, first_row, last_row;
    friend bool operator==(const CellRange&, const CellRange&) = default;
  };

  bool choose_cells(const KernelTable& kernels, const NumberedBoxes& boxes);
  Census take_census(const KernelTable& kernels, const NumberedBoxes& boxes);
  void lay_out_blocks(std::size_t count);
  void fill_cell(std::size_t cell, const NumberedBoxes& boxes);
  void build_cell_tree(const KernelTable& kernels);
  [[nodiscard]] bool reaches_an_edge(CellRange range) const;
  /// Tells the tree of cells that a cell holds a box.
  void cover(std::uint32_t column, std::uint32_t row, const Box& box);

  [[nodiscard]] CellRange cells_of(const Box& box) const;
  /// Calls visit(cell, flags for the item's id) for each cell of a range.
  template <class Visit>
  void for_each_cell(CellRange range, Visit visit) const;
  void add_to_cell(const KernelTable& kernels, std::size_t cell, std::uint32_t entry,
                   const Box& box);
  /// Gives an entry a new box. With `no_box`, it leaves the cell.
  void set_in_cell(const KernelTable& kernels, std::size_t cell, std::uint32_t entry,
                   const Box& box);
  std::uint32_t new_block();

  Buffer<BoxNode> blocks_;
  /// By cell, and then for the oversized boxes.
  Buffer<std::uint32_t> first_;
  /// By block: the next of its cell, or the next that is free.
  Buffer<std::uint32_t> next_;
  Buffer<std::uint32_t> counts_;
  CellTree cell_tree_;
  BlockGridView view_{};

  std::uint32_t first_free_ = no_child;
  std::size_t blocks_in_use_ = 0;
  std::size_t item_count_ = 0;
  bool has_long_chain_ = false;
  /// By how much the last build had to change the cells' area from its first guess.
  double area_factor_ = 1;
};

}  // namespace graze::detail
