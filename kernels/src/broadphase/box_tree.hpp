#pragma once

#include <bit>

#include "graze/detail/buffer.hpp"
#include "placement.hpp"
#include "simd/kernel_data.hpp"

namespace graze::detail {

/// A tree of boxes with `fan_out` children a node, so that one vector compare visits a node. It
/// groups the items in the order given, and so needs no pointers.
class BoxTree {
 public:
  BoxTree() = default;
  // The view points into the nodes, which a move keeps in place and a copy would not.
  BoxTree(BoxTree&&) = default;
  BoxTree& operator=(BoxTree&&) = default;

  template <class BoxOf>
  void build(std::size_t count, BoxOf box_of) {
    BoxNode* const leaves = lay_out(count);
    for (std::size_t i = 0; i < nodes_for(count) * fan_out; ++i) {
      set_slot(leaves, i, i < count ? box_of(i) : no_box);
    }
    fit_parents();
  }

  [[nodiscard]] const BoxTreeView& view() const { return view_; }
  [[nodiscard]] Box item(std::size_t i) const { return slot(view_.levels[view_.depth - 1], i); }
  [[nodiscard]] std::size_t bytes() const { return nodes_.bytes(); }

  /// Calls visit(item) for the items that overlap a box, in order.
  template <class Visit>
  void for_each_in(const Box& box, Visit visit) const {
    if (view_.depth != 0) descend(0, 0, box, visit);
  }

 private:
  static std::size_t nodes_for(std::size_t slots) { return (slots + fan_out - 1) / fan_out; }
  static Box slot(const BoxNode* level, std::size_t i);
  static void set_slot(BoxNode* level, std::size_t i, const Box& box);
  static unsigned slots_in(const BoxNode& node, const Box& box);

  /// Returns the lowest level.
  BoxNode* lay_out(std::size_t count);
  void fit_parents();

  template <class Visit>
  [[gnu::noinline]] void descend(std::size_t level, std::size_t node, const Box& box,
                                 Visit& visit) const {
    for (unsigned rest = slots_in(view_.levels[level][node], box); rest != 0; rest &= rest - 1) {
      const std::size_t child = node * fan_out + static_cast<std::size_t>(std::countr_zero(rest));
      if (level + 1 == view_.depth) {
        visit(child);
      } else {
        descend(level + 1, child, box, visit);
      }
    }
  }

  /// The lowest level first.
  Buffer<BoxNode> nodes_;
  std::size_t count_ = 0;
  BoxTreeView view_{};
};

}  // namespace graze::detail
