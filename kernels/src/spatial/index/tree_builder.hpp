#pragma once

#include <span>

#include "spatial/index/box_tree.hpp"

namespace graze::detail {

/// Builds a BoxTree from the top down by sort-tile-recursive packing: a node's boxes are sorted
/// into slabs along one axis, and each slab into tiles along the other, with the same number of
/// boxes in each tile. The sorts are counting sorts, which makes it several times as fast as
/// splitting at medians, and the tree is as good. It keeps its working memory from build to build.
class TreeBuilder {
 public:
  /// Replaces `tree` with one whose items are the ids of the boxes. A node gets up to `fill`
  /// children, from 2 to `fan_out`. If it throws, the tree is empty.
  void build(const NumberedBoxes& boxes, std::size_t fill, BoxTree& tree);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(centres_, unsorted_, cell_ends_); }

 private:
  struct Centre {
    Vec2 at;
    std::uint32_t index;
  };

  struct Subtree {
    Box bounds;
    std::uint32_t node;
  };

  /// `per_child` is the most items that each child of the new node may hold.
  Subtree add_subtree(Range items, std::size_t per_child);
  /// Cuts the items into tiles of equal counts, and calls visit(range) for each.
  template <class Visit>
  void for_each_tile(Range items, std::size_t tiles, Visit& visit);
  /// Orders the items along an axis, well enough that each cut parts the lower from the higher.
  void sort_for_cuts(Range items, float Vec2::*axis, float low, float high,
                     std::span<const std::size_t> cuts);

  Buffer<Centre> centres_;
  Buffer<Centre> unsorted_;
  Buffer<std::uint32_t> cell_ends_;
  // These describe the build in progress.
  NumberedBoxes boxes_{};
  std::size_t fill_ = 0;
  BoxTree* tree_ = nullptr;
};

}  // namespace graze::detail
