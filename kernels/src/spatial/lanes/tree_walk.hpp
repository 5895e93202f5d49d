#pragma once

// The two ways to walk a BoxTree for one question, with one child of a node in each lane. The
// question is a function of boxes, so the same walks serve boxes, rays and distances, and trees
// whose boxes must be placed first.

#include "lanes/geometry.hpp"

namespace graze::detail {
namespace {

inline BoxColumns columns_of(const BoxNode& node) {
  return {node.min_x, node.min_y, node.max_x, node.max_y};
}

/// One bit for each slot of a node whose box passes a test.
template <class Test>
inline unsigned slots_that_pass(const BoxNode& node, const Test& test) {
  unsigned slots = 0;
  GRAZE_UNROLL(4)
  for (std::size_t slot = 0; slot < fan_out; slot += width) {
    slots |= bits(test(read(columns_of(node), Whole{slot}))) << slot;
  }
  return slots;
}

/// Calls visit(leaf) for the leaves whose boxes pass a test, until it returns true, and says
/// whether it did. `test` takes Boxes and returns a Mask, and must fail for the box of an empty
/// slot, which runs from infinity down to minus infinity.
template <class Test, class Visit>
inline bool any_leaf_of(const BoxTreeView& tree, const Test& test, Visit visit) {
  struct Stop {
    std::uint32_t node;
    std::uint32_t height;
  };
  Stop stack[max_tree_depth * fan_out];
  stack[0] = {.node = tree.root, .height = tree.depth};
  std::size_t size = tree.depth == 0 ? 0 : 1;
  while (size != 0) {
    const Stop stop = stack[--size];
    const BoxNode& node = tree.nodes[stop.node];
    if (stop.height == 1) {
      if (visit(node)) return true;
    } else {
      for_each_lane(slots_that_pass(node, test), [&](std::size_t slot) {
        stack[size++] = {.node = node.children[slot], .height = stop.height - 1};
      });
    }
  }
  return false;
}

/// The same for the items, which are `leaf.children[slot]`, with visit(leaf, slot).
template <class Test, class Visit>
inline bool any_item(const BoxTreeView& tree, const Test& test, Visit visit) {
  return any_leaf_of(tree, test, [&](const BoxNode& leaf) {
    return any_lane(slots_that_pass(leaf, test),
                    [&](std::size_t slot) { return visit(leaf, slot); });
  });
}

/// The keys of a node's children, to be taken in rising order.
class ChildKeys {
 public:
  template <class Key>
  void set(const BoxNode& node, const Key& key) {
    set_each([&](std::size_t slot) { return key(read(columns_of(node), Whole{slot})); });
  }
  /// keys_from(slot) gives the vector of keys that starts at a slot.
  template <class KeysFrom>
  void set_each(KeysFrom keys_from) {
    GRAZE_UNROLL(4)
    for (std::size_t v = 0; v < vectors; ++v) keys_[v] = keys_from(v * width);
  }

  [[nodiscard]] float least_key() const { return least(folded()); }

  [[nodiscard]] unsigned slots_within(float limit) const {
    unsigned slots = 0;
    GRAZE_UNROLL(4)
    for (std::size_t v = 0; v < vectors; ++v)
      slots |= bits(keys_[v] <= Floats(limit)) << (v * width);
    return slots;
  }

  [[nodiscard]] std::size_t least_slot() const { return lowest_lane(slots_within(least_key())); }

  /// Returns the slot with the least key and drops it, or `fan_out` if that key is past the limit.
  std::size_t take_least(float limit) {
    if (bits(folded() <= Floats(limit)) == 0) return fan_out;
    const std::size_t slot = least_slot();
    const Floats taken = to_floats(splat(slot));
    GRAZE_UNROLL(4)
    for (std::size_t v = 0; v < vectors; ++v) {
      keys_[v] = select(to_floats(counting_from(v * width)) == taken, Floats(infinity), keys_[v]);
    }
    return slot;
  }

 private:
  [[nodiscard]] Floats folded() const {
    Floats lowest = keys_[0];
    GRAZE_UNROLL(4)
    for (std::size_t v = 1; v < vectors; ++v) lowest = min(lowest, keys_[v]);
    return lowest;
  }

  static constexpr std::size_t vectors = fan_out / width;
  Floats keys_[vectors];
};

/// A depth-first branch-and-bound search, which takes the children of each node by rising key.
///
/// `key` takes Boxes and returns, for each, a lower bound on the key of all that lies in it, such
/// as a time along a ray or a distance. It returns infinity for a miss and for an empty slot, and
/// never NaN. visit(leaf, slot) is called for the items whose keys are at most the limit, and
/// returns the new limit. A limit is less than infinity; minus infinity ends the walk.
template <class Key, class Visit>
inline void walk_nearest_first(const BoxTreeView& tree, const Key& key, float limit, Visit visit) {
  if (tree.depth == 0) return;
  const BoxNode* nodes[max_tree_depth];
  ChildKeys keys[max_tree_depth];
  std::size_t level = 0;
  nodes[0] = &tree.nodes[tree.root];
  keys[0].set(*nodes[0], key);
  for (;;) {
    const std::size_t slot = keys[level].take_least(limit);
    if (slot == fan_out) {
      if (level == 0) return;
      --level;
    } else if (level + 1 == tree.depth) {
      limit = visit(*nodes[level], slot);
    } else {
      const BoxNode& child = tree.nodes[nodes[level]->children[slot]];
      ++level;
      nodes[level] = &child;
      keys[level].set(child, key);
    }
  }
}

}  // namespace
}  // namespace graze::detail
