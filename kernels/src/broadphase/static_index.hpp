#pragma once

#include "broadphase/box_tree.hpp"
#include "broadphase/layers.hpp"
#include "broadphase/search.hpp"

namespace graze::detail {

/// The boxes that stay put, in a tree that is built once.
class StaticIndex {
 public:
  StaticIndex() = default;
  StaticIndex(const NumberedBoxes& boxes, const LayerSummary& layers);

  /// Pairs the moving boxes of a search with the static ones.
  void find_pairs(const Search& search) const;

  /// Calls visit(id, box) for the static boxes that overlap a box.
  template <class Visit>
  void for_each_in(const Box& box, Visit visit) const {
    tree_.for_each_in(box, [&](std::size_t item) { visit(ids_[item], tree_.item(item)); });
  }

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] Box box(std::size_t item) const { return tree_.item(item); }
  [[nodiscard]] std::uint32_t id(std::size_t item) const { return ids_[item]; }
  [[nodiscard]] const LayerSummary& layers() const { return layers_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(tree_, ids_); }

 private:
  BoxTree tree_;
  Buffer<std::uint32_t> ids_;
  LayerSummary layers_;
};

}  // namespace graze::detail
