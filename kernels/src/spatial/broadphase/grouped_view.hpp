#pragma once

#include "spatial/broadphase/pair_finder.hpp"

namespace graze::detail {

/// The boxes of a caller's BoxView, sorted into groups by their layers and masks.
class GroupedView {
 public:
  /// Boxes that all have one layer and mask are not copied, unless `is_static` says that they must
  /// outlast the call. Ids count up from `first_id`.
  void assign(const BoxView& view, std::size_t first_id, bool is_static);
  void build_indexes(const Context& context);

  [[nodiscard]] std::span<const BoxGroup> groups() const { return groups_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  void sort_into_groups(const BoxView& view, const NumberedBoxes& boxes, bool is_static);

  std::vector<BoxGroup> groups_;
  std::vector<BoxIndex> indexes_;
  BoxBuffers sorted_;
  Buffer<std::uint8_t> group_of_;
  std::size_t size_ = 0;
};

}  // namespace graze::detail
