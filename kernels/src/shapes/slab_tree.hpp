#pragma once

#include <vector>

#include "shapes/lanes/outline_index_data.hpp"

namespace graze::detail {

/// Locates points in one part of a polygon whose edges a ray along either axis would cross many
/// of, such as a spiral. It is a segment tree on y: each edge is listed in the O(log n) nodes that
/// together cover its height, and each node keeps its edges in order of x.
/// shapes/lanes/slab_search.hpp searches it.
class SlabTree {
 public:
  /// The edges of the range form closed rings.
  SlabTree(const EdgeColumns& edges, Range range);

  /// The view survives a move of the tree.
  [[nodiscard]] SlabTreeView view() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  void choose_floors(const EdgeColumns& edges, Range range);
  void find_spans();
  void list_edges();
  void order_nodes();

  /// Calls visit(node) for the nodes that list an edge.
  template <class Visit>
  void for_each_node_of(const RisingEdge& edge, Visit visit) const;

  std::vector<RisingEdge> edges_;
  std::vector<float> floors_;
  std::vector<FloorSpan> spans_;
  std::size_t first_leaf_ = 0;
  std::vector<SlabNode> nodes_;
  std::vector<std::uint32_t> listed_;
};

}  // namespace graze::detail
