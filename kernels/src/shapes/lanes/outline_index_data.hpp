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
};

}  // namespace graze::detail
