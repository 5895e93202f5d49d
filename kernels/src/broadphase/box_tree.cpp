#include "broadphase/box_tree.hpp"

namespace graze::detail {

Box BoxTree::slot(const BoxNode* level, std::size_t i) {
  const BoxNode& node = level[i / fan_out];
  const std::size_t k = i % fan_out;
  return {node.min_x[k], node.min_y[k], node.max_x[k], node.max_y[k]};
}

void BoxTree::set_slot(BoxNode* level, std::size_t i, const Box& box) {
  BoxNode& node = level[i / fan_out];
  const std::size_t k = i % fan_out;
  node.min_x[k] = box.min_x;
  node.min_y[k] = box.min_y;
  node.max_x[k] = box.max_x;
  node.max_y[k] = box.max_y;
}

unsigned BoxTree::slots_in(const BoxNode& node, const Box& box) {
  unsigned slots = 0;
  for (std::size_t k = 0; k < fan_out; ++k) slots |= unsigned{overlap(slot(&node, k), box)} << k;
  return slots;
}

BoxNode* BoxTree::lay_out(std::size_t count) {
  view_.depth = 0;
  count_ = count;
  if (count == 0) return nullptr;
  std::size_t total = 0;
  std::size_t depth = 0;
  for (std::size_t slots = count; slots > 1 || depth == 0; slots = nodes_for(slots), ++depth) {
    total += nodes_for(slots);
  }
  nodes_.reset(total);
  view_.depth = depth;
  return nodes_.data();
}

void BoxTree::fit_parents() {
  BoxNode* level = nodes_.data();
  std::size_t nodes = nodes_for(count_);
  for (std::size_t depth = view_.depth; depth-- > 0; level += nodes, nodes = nodes_for(nodes)) {
    view_.levels[depth] = level;
    for (std::size_t i = 0; depth > 0 && i < nodes_for(nodes) * fan_out; ++i) {
      Box box = no_box;
      for (std::size_t k = 0; i < nodes && k < fan_out; ++k) box = joined(box, slot(level + i, k));
      set_slot(level + nodes, i, box);
    }
  }
}

}  // namespace graze::detail
