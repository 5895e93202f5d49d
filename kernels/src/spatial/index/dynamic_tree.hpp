#pragma once

#include "runtime/kernel_table.hpp"
#include "spatial/index/tree_builder.hpp"

namespace graze::detail {

/// A BoxTree whose items come, move and go one at a time. It is an R-tree: a new item descends to
/// the leaf that it enlarges least, and a full node splits in two, so the tree stays balanced
/// whatever the order of the changes. An item that moves within the bounds of its leaf costs one
/// write, which makes the padded boxes of a binary tree unnecessary.
///
/// An item's address is `fan_out * leaf + slot`. The caller keeps those in a column by item, which
/// trees that share no item can share. After an exception, the tree must be built again.
class DynamicTree {
 public:
  DynamicTree(const KernelTable& kernels, Buffer<std::uint32_t>& addresses)
      : kernels_(&kernels), addresses_(&addresses) {}

  void build(const NumberedBoxes& boxes, TreeBuilder& builder);
  void insert(std::uint32_t item, const Box& box);
  void move(std::uint32_t item, const Box& box);
  void remove(std::uint32_t item);

  /// Whether edits have left the tree so deep or so sparse that it must be built again.
  [[nodiscard]] bool is_worn_out() const;

  [[nodiscard]] BoxTreeView view() const { return tree_.view(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(tree_, parents_); }

 private:
  /// What goes in a slot. A leaf has height 1.
  struct Child {
    Box box;
    std::uint32_t id;
  };

  void add_child(std::uint32_t node, std::uint32_t height, Child child);
  void split(std::uint32_t node, std::uint32_t height, Child extra);
  /// Makes these the only children of a node, and returns the box around them.
  Box fill(std::uint32_t node, std::uint32_t height, std::span<const Child> children);
  void put(std::uint32_t address, std::uint32_t height, Child child);
  void clear(std::uint32_t address);
  void record_addresses(std::uint32_t node, std::uint32_t height);
  void drop_needless_roots();

  std::uint32_t new_node();
  void free_node(std::uint32_t node);
  [[nodiscard]] Box box_at_address(std::uint32_t address) const;
  void set_box_at_address(std::uint32_t address, const Box& box);

  const KernelTable* kernels_;
  Buffer<std::uint32_t>* addresses_;
  BoxTree tree_;
  /// For each node, the address of its slot in its parent. For a free node, the next free one.
  Buffer<std::uint32_t> parents_;
  std::uint32_t first_free_ = no_child;
  std::size_t nodes_in_use_ = 0;
  std::size_t item_count_ = 0;
};

}  // namespace graze::detail
