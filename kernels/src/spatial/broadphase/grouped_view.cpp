#include "spatial/broadphase/grouped_view.hpp"

namespace graze::detail {
namespace {

bool are_all_equal(std::span<const std::uint32_t> values) {
  std::uint32_t differences = 0;
  for (const std::uint32_t value : values) differences |= value ^ values.front();
  return differences == 0;
}

}  // namespace

void GroupedView::assign(const BoxView& view, std::size_t first_id, bool is_static) {
  groups_.clear();
  size_ = view.min_x.size();
  if (size_ == 0) return;
  const NumberedBoxes boxes{.boxes = columns_of(view),
                            .ids = nullptr,
                            .first_id = static_cast<std::uint32_t>(first_id),
                            .count = size_};
  if (!is_static && are_all_equal(view.layer) && are_all_equal(view.mask)) {
    groups_.push_back(
        {.index = without_index(boxes), .layers = LayerSummary::of(layers_at(view, 0))});
  } else {
    sort_into_groups(view, boxes, is_static);
  }
}

void GroupedView::sort_into_groups(const BoxView& view, const NumberedBoxes& boxes,
                                   bool is_static) {
  GroupTable table;
  std::array<std::size_t, max_groups> sizes{};
  group_of_.reset(size_);
  // There are not groups for all keys. A sample goes first, so that the commonest get theirs.
  constexpr std::uint32_t samples = 24;
  for (std::uint32_t k = 0; k < samples; ++k) {
    const GroupKey key{.layers = layers_at(view, std::uint64_t{k * 0x9E3779B9U} * size_ >> 32U)};
    table.add_member(table.group_for(key), key);
  }
  std::size_t group = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    const GroupKey key{.layers = layers_at(view, i)};
    if (i == 0 || !table.is_own_group(group, key)) {
      group = table.group_for(key);
      table.add_member(group, key);
    }
    group_of_[i] = static_cast<std::uint8_t>(group);
    ++sizes[group];
  }

  sorted_.reset(size_);
  std::array<std::size_t, max_groups> cursors{};
  std::size_t start = 0;
  for_each_group(table.in_use(), [&](std::size_t used) {
    groups_.push_back(
        {.index = without_index(slice_of(sorted_.view(), {start, start + sizes[used]})),
         .layers = table.layers(used),
         .is_static = is_static});
    cursors[used] = start;
    start += sizes[used];
  });
  for (std::size_t i = 0; i < size_; ++i) {
    sorted_.set(cursors[group_of_[i]]++, box_at(boxes.boxes, i), id_at(boxes, i));
  }
}

void GroupedView::build_indexes(const Context& context) {
  TreeBuilder builder;
  indexes_.resize(groups_.size());
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    groups_[i].index = indexes_[i].build(context, groups_[i].index.boxes, builder);
  }
}

std::size_t GroupedView::bytes() const {
  std::size_t bytes = bytes_of(sorted_, group_of_);
  for (const BoxIndex& index : indexes_) bytes += index.bytes();
  return bytes;
}

}  // namespace graze::detail
