#pragma once

#include "spatial/index/block_grid.hpp"
#include "spatial/index/tree_builder.hpp"

namespace graze::detail {

inline bool is_indexed(const IndexView& view) {
  return view.grid != nullptr || view.tree.depth != 0;
}

inline IndexView without_index(const NumberedBoxes& boxes) {
  return {.boxes = boxes, .tree = {}, .grid = nullptr};
}

/// An index of boxes that will not be edited: a grid if they suit one, and otherwise a tree.
class BoxIndex {
 public:
  /// The view lasts until the index is built again or moved.
  IndexView build(const Context& context, const NumberedBoxes& boxes, TreeBuilder& builder) {
    if (grid_.build(context, boxes)) return {.boxes = boxes, .tree = {}, .grid = &grid_.view()};
    builder.build(boxes, fan_out, tree_);
    return {.boxes = boxes, .tree = tree_.view(), .grid = nullptr};
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(grid_, tree_); }

 private:
  BlockGrid grid_;
  BoxTree tree_;
};

}  // namespace graze::detail
