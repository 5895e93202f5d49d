#pragma once

#include "graze/detail/buffer.hpp"
#include "lanes/kernel_data.hpp"
#include "placement.hpp"

namespace graze::detail {

/// A bounding volume hierarchy with `fan_out` children a node, so that one or two vector compares
/// visit a node. All items lie at the same depth. TreeBuilder makes one, DynamicTree edits one, and
/// spatial/lanes/tree_walk.hpp searches one.
struct BoxTree {
  Buffer<BoxNode> nodes;
  std::uint32_t root = 0;
  /// The number of nodes on the way from the root to an item, or 0 if there are no items.
  std::uint32_t depth = 0;

  /// The view lasts until the tree changes, and survives a move of the tree.
  [[nodiscard]] BoxTreeView view() const { return {nodes.data(), root, depth}; }
  [[nodiscard]] std::size_t bytes() const { return nodes.bytes(); }
};

inline Box box_in_slot(const BoxNode& node, std::size_t slot) {
  return {node.min_x[slot], node.min_y[slot], node.max_x[slot], node.max_y[slot]};
}

inline void set_slot_box(BoxNode& node, std::size_t slot, const Box& box) {
  node.min_x[slot] = box.min_x;
  node.min_y[slot] = box.min_y;
  node.max_x[slot] = box.max_x;
  node.max_y[slot] = box.max_y;
}

inline void set_slot(BoxNode& node, std::size_t slot, const Box& box, std::uint32_t child) {
  set_slot_box(node, slot, box);
  node.children[slot] = child;
}

inline constexpr BoxNode empty_node = [] {
  BoxNode node{};
  for (std::size_t slot = 0; slot < fan_out; ++slot) {
    node.min_x[slot] = no_box.min_x;
    node.min_y[slot] = no_box.min_y;
    node.max_x[slot] = no_box.max_x;
    node.max_y[slot] = no_box.max_y;
    node.children[slot] = no_child;
  }
  return node;
}();

}  // namespace graze::detail
