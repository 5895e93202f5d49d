#pragma once

// The index of a large outline, as the kernels read it. All of it is in the shape's own
// coordinates, so every body with that shape shares it. shapes/outline_index.hpp builds it.

#include "lanes/kernel_data.hpp"

namespace graze::detail {

/// Up to `fan_out` edges that follow each other in one ring or path.
struct EdgeRun {
  std::uint32_t first;
  std::uint16_t count;
  bool starts_ring;
};

/// An edge with its ends in order of height.
struct RisingEdge {
  Vec2 low;
  Vec2 high;
};

/// A stretch of a polygon's boundary, perhaps one point, that lies on the floor of a slab.
struct FloorSpan {
  float y;
  float min_x;
  float max_x;
};

/// The edges that a node of a slab tree lists, as ranges of `SlabTreeView::listed`. Those from
/// `first` to `first_stray` cross the whole node and are in order from left to right. The strays
/// follow, up to the next node's `first`, and must be tested one by one.
struct SlabNode {
  std::size_t first;
  std::size_t first_stray;
};

/// A segment tree over horizontal slabs. Slab k runs from `floors[k]` up to, but not including, the
/// next floor. Its leaf is node `first_leaf + k`, and the parent of node i is node i / 2.
struct SlabTreeView {
  const float* floors;
  std::size_t slab_count;
  std::size_t first_leaf;
  const SlabNode* nodes;
  const std::uint32_t* listed;
  const RisingEdge* edges;
  /// They are disjoint, and sorted by y and then by x.
  const FloorSpan* spans;
  std::size_t span_count;
};

inline constexpr std::uint32_t no_slab_tree = UINT32_MAX;

/// Strip k has the edges from `starts[k]` up to `starts[k + 1]`. Without strips, `starts` is null.
struct EdgeStripsView {
  CellAxis axis;
  const std::uint32_t* starts;
  EdgeColumns edges;
};

struct OutlineIndexView {
  /// The items are indices of `runs`. No box here includes the radius.
  BoxTreeView run_tree;
  const EdgeRun* runs;
  Box bounds;
  EdgeStripsView strips;
  /// The rest is for solids. The items of this tree are the parts.
  BoxTreeView part_tree;
  /// Whether a ray along the shape's y axis meets fewer runs than one along its x axis.
  bool prefers_y_rays;
  /// For each part, an index of `slab_trees` or `no_slab_tree`.
  const std::uint32_t* slab_tree_of_part;
  const SlabTreeView* slab_trees;
};

}  // namespace graze::detail
