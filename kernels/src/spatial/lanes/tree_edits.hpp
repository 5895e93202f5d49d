#pragma once

// What editing a tree or a grid asks of one node.

#include "spatial/lanes/tree_walk.hpp"

namespace graze::detail {
namespace {

/// The slot whose perimeter a box would add least to. Among those that hold the box already, it is
/// the smallest. The node must not be empty.
inline std::size_t least_enlarged_slot(const BoxNode& node, const Box& box) {
  const Boxes added = splat(box);
  ChildKeys costs;
  costs.set(node, [&](const Boxes& slots) {
    const Points zero = splat(Vec2{});
    const Points growth = max(slots.min - added.min, zero) + max(added.max - slots.max, zero);
    return growth.x + growth.y + taxicab_length(slots.max - slots.min) * 0x1p-10F;
  });
  return costs.least_slot();
}

inline std::size_t find_child(const BoxNode& node, std::uint32_t child) {
  unsigned slots = 1U << fan_out;
  GRAZE_UNROLL(4)
  for (std::size_t slot = 0; slot < fan_out; slot += width) {
    const Ints differences = load(node.children + slot) ^ splat(std::size_t{child});
    slots |= bits(to_floats(differences) == Floats(0)) << slot;
  }
  return lowest_lane(slots);
}

inline Box node_bounds(const BoxNode& node) {
  Boxes bounds = read(columns_of(node), Whole{0});
  for (std::size_t slot = width; slot < fan_out; slot += width) {
    bounds = joined(bounds, read(columns_of(node), Whole{slot}));
  }
  return merge_lanes(bounds);
}

}  // namespace
}  // namespace graze::detail
