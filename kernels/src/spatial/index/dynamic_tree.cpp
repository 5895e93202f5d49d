#include "spatial/index/dynamic_tree.hpp"

#include <algorithm>
#include <array>

namespace graze::detail {
namespace {

/// A new tree's nodes have two slots to spare, so that the first arrivals split nothing.
constexpr std::size_t initial_fill = fan_out - 2;

constexpr auto slots_per_node = static_cast<std::uint32_t>(fan_out);

std::uint32_t address_of(std::uint32_t node, std::size_t slot) {
  return node * slots_per_node + static_cast<std::uint32_t>(slot);
}

std::uint32_t node_at(std::uint32_t address) { return address / slots_per_node; }

}  // namespace

void DynamicTree::build(const NumberedBoxes& boxes, TreeBuilder& builder) {
  builder.build(boxes, initial_fill, tree_);
  parents_.reset(tree_.nodes.capacity());
  parents_.resize(tree_.nodes.size());
  first_free_ = no_child;
  nodes_in_use_ = tree_.nodes.size();
  item_count_ = boxes.count;
  if (tree_.depth != 0) record_addresses(tree_.root, tree_.depth);
}

void DynamicTree::record_addresses(std::uint32_t node, std::uint32_t height) {
  for (std::size_t slot = 0; slot < fan_out; ++slot) {
    const std::uint32_t child = tree_.nodes[node].children[slot];
    if (child == no_child) continue;
    if (height == 1) {
      (*addresses_)[child] = address_of(node, slot);
    } else {
      parents_[child] = address_of(node, slot);
      record_addresses(child, height - 1);
    }
  }
}

void DynamicTree::move(std::uint32_t item, const Box& box) {
  const std::uint32_t address = (*addresses_)[item];
  const std::uint32_t leaf = node_at(address);
  if (leaf == tree_.root || encloses(box_at_address(parents_[leaf]), box)) {
    return set_box_at_address(address, box);
  }
  remove(item);
  insert(item, box);
}

void DynamicTree::insert(std::uint32_t item, const Box& box) {
  if (tree_.depth == 0) {
    tree_.root = new_node();
    tree_.depth = 1;
  }
  std::uint32_t node = tree_.root;
  for (std::uint32_t height = tree_.depth; height > 1; --height) {
    BoxNode& branch = tree_.nodes[node];
    const std::size_t slot = kernels_->least_enlarged_slot(branch, box);
    const Box old_box = box_in_slot(branch, slot);
    if (!encloses(old_box, box)) set_slot_box(branch, slot, joined(old_box, box));
    node = branch.children[slot];
  }
  add_child(node, 1, {.box = box, .id = item});
  ++item_count_;
}

void DynamicTree::add_child(std::uint32_t node, std::uint32_t height, Child child) {
  const std::size_t slot = kernels_->find_child(tree_.nodes[node], no_child);
  if (slot == fan_out) return split(node, height, child);
  put(address_of(node, slot), height, child);
}

/// Cuts at the median, across the axis along which the children's centres spread further.
void DynamicTree::split(std::uint32_t node, std::uint32_t height, Child extra) {
  std::array<Child, fan_out + 1> children;
  for (std::size_t slot = 0; slot < fan_out; ++slot) {
    const BoxNode& full = tree_.nodes[node];
    children[slot] = {.box = box_in_slot(full, slot), .id = full.children[slot]};
  }
  children.back() = extra;

  Box spread = no_box;
  for (const Child& child : children) {
    spread = joined(spread, box_around(centre_of(child.box), centre_of(child.box)));
  }
  const bool is_wide = spread.max_x - spread.min_x > spread.max_y - spread.min_y;
  const auto axis = is_wide ? &Vec2::x : &Vec2::y;
  constexpr std::size_t half = fan_out / 2;
  std::nth_element(children.begin(), children.begin() + half, children.end(),
                   [axis](const Child& a, const Child& b) {
                     return centre_of(a.box).*axis < centre_of(b.box).*axis;
                   });

  const std::uint32_t sibling = new_node();
  const Child lower{.box = fill(node, height, std::span(children).first(half)), .id = node};
  const Child upper{.box = fill(sibling, height, std::span(children).subspan(half)), .id = sibling};
  if (node == tree_.root) {
    tree_.root = new_node();
    ++tree_.depth;
    fill(tree_.root, height + 1, std::array{lower, upper});
  } else {
    set_box_at_address(parents_[node], lower.box);
    add_child(node_at(parents_[node]), height + 1, upper);
  }
}

Box DynamicTree::fill(std::uint32_t node, std::uint32_t height, std::span<const Child> children) {
  tree_.nodes[node] = empty_node;
  Box bounds = no_box;
  for (std::size_t slot = 0; slot < children.size(); ++slot) {
    put(address_of(node, slot), height, children[slot]);
    bounds = joined(bounds, children[slot].box);
  }
  return bounds;
}

void DynamicTree::remove(std::uint32_t item) {
  const std::uint32_t address = (*addresses_)[item];
  clear(address);
  --item_count_;
  // Each ancestor shrinks to fit, up to the first that stays the same.
  std::uint32_t node = node_at(address);
  while (node != tree_.root) {
    const Box bounds = kernels_->node_bounds(tree_.nodes[node]);
    const std::uint32_t in_parent = parents_[node];
    if (bounds == box_at_address(in_parent)) return;
    if (bounds == no_box) {
      clear(in_parent);
      free_node(node);
    } else {
      set_box_at_address(in_parent, bounds);
    }
    node = node_at(in_parent);
  }
  drop_needless_roots();
}

void DynamicTree::drop_needless_roots() {
  if (item_count_ == 0) {
    free_node(tree_.root);
    tree_.depth = 0;
  }
  while (tree_.depth > 1) {
    const auto& children = tree_.nodes[tree_.root].children;
    const auto vacant = std::count(std::begin(children), std::end(children), no_child);
    if (static_cast<std::size_t>(vacant) < slots_per_node - 1) return;
    const std::uint32_t only_child = *std::min_element(std::begin(children), std::end(children));
    free_node(std::exchange(tree_.root, only_child));
    --tree_.depth;
  }
}

bool DynamicTree::is_worn_out() const {
  constexpr std::size_t least_fill = fan_out / 4;
  return tree_.depth == max_tree_depth || nodes_in_use_ > item_count_ / least_fill + fan_out;
}

void DynamicTree::put(std::uint32_t address, std::uint32_t height, Child child) {
  set_slot(tree_.nodes[node_at(address)], address % fan_out, child.box, child.id);
  Buffer<std::uint32_t>& addresses = height == 1 ? *addresses_ : parents_;
  addresses[child.id] = address;
}

void DynamicTree::clear(std::uint32_t address) {
  set_slot(tree_.nodes[node_at(address)], address % fan_out, no_box, no_child);
}

Box DynamicTree::box_at_address(std::uint32_t address) const {
  return box_in_slot(tree_.nodes[node_at(address)], address % fan_out);
}

void DynamicTree::set_box_at_address(std::uint32_t address, const Box& box) {
  set_slot_box(tree_.nodes[node_at(address)], address % fan_out, box);
}

std::uint32_t DynamicTree::new_node() {
  ++nodes_in_use_;
  if (first_free_ == no_child) {
    tree_.nodes.append(&empty_node, 1);
    parents_.push_back(no_child);
    return static_cast<std::uint32_t>(tree_.nodes.size() - 1);
  }
  const std::uint32_t node = std::exchange(first_free_, parents_[first_free_]);
  tree_.nodes[node] = empty_node;
  return node;
}

void DynamicTree::free_node(std::uint32_t node) {
  --nodes_in_use_;
  parents_[node] = std::exchange(first_free_, node);
}

}  // namespace graze::detail
