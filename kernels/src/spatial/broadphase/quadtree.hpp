#pragma once

#include "spatial/broadphase/search.hpp"
#include "spatial/index/box_buffers.hpp"

namespace graze::detail {

/// A quadtree in flat arrays, rebuilt each frame. A box belongs to the one leaf that holds its
/// centre, and a node's bounds are fitted to its boxes, so a box on a split line is neither copied
/// nor reported twice.
class Quadtree {
 public:
  void find_pairs(const Search& search);
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Centre {
    Vec2 at;
    std::uint32_t item;
  };

  /// Nodes lie in depth-first order, so a node's descendants are those before `next`.
  struct Node {
    Box bounds;
    /// Its boxes, in sorted order.
    std::uint32_t begin, end;
    std::uint32_t next;
  };

  void add_subtree(Range items, int depth);
  void add_cells(Range cells, int depth);
  template <class AddChildren>
  void add_node(Range items, AddChildren add_children);
  void fit(const Search& search);
  void search_from(const Search& search, std::size_t leaf, PairSink& sink) const;
  [[nodiscard]] bool is_leaf(std::size_t node) const { return nodes_[node].next == node + 1; }

  Buffer<Centre> centres_, unsorted_;
  Buffer<std::uint32_t> keys_;
  /// Where each cell starts, for every sort that is still being turned into nodes.
  Buffer<std::uint32_t> cell_starts_;
  Buffer<Node> nodes_;
  BoxBuffers sorted_;
};

}  // namespace graze::detail
