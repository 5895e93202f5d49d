#include "spatial/index/tree_builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "counting_sort.hpp"
#include "spatial/index/box_buffers.hpp"

namespace graze::detail {
namespace {

constexpr std::size_t max_sort_cells = 1024;

/// How many slabs to cut across the longer side, so that the tiles come out about square.
std::size_t slab_count(std::size_t tiles, float longer, float shorter) {
  const auto most = static_cast<float>(tiles);
  if (longer >= most * shorter) return tiles;
  const auto slabs = static_cast<std::size_t>(std::sqrt(most * (longer / shorter)) + 0.51F);
  return std::clamp<std::size_t>(slabs, 2, tiles);
}

}  // namespace

void TreeBuilder::build(const NumberedBoxes& boxes, std::size_t fill, BoxTree& tree) {
  tree.depth = 0;
  tree.nodes.clear();
  if (boxes.count == 0) return;
  boxes_ = boxes;
  fill_ = fill;
  tree_ = &tree;
  centres_.reset(boxes.count);
  unsorted_.reset(boxes.count);
  cell_ends_.reset(std::min(boxes.count, max_sort_cells));
  for (std::uint32_t i = 0; i < boxes.count; ++i) {
    centres_[i] = {.at = centre_of(box_at(boxes.boxes, i)), .index = i};
  }

  std::uint32_t depth = 1;
  std::size_t per_child = 1;
  while (per_child * fan_out < boxes.count) {
    per_child *= fill;
    ++depth;
  }
  tree.nodes.reserve(boxes.count / (fill - 1) * 5 / 4 + depth);
  tree.root = add_subtree({0, boxes.count}, per_child).node;
  tree.depth = depth;
}

TreeBuilder::Subtree TreeBuilder::add_subtree(Range items, std::size_t per_child) {
  const auto node = static_cast<std::uint32_t>(tree_->nodes.size());
  tree_->nodes.append(&empty_node, 1);
  Box bounds = no_box;
  std::size_t slot = 0;
  const auto add_child = [&](const Box& box, std::uint32_t child) {
    set_slot(tree_->nodes[node], slot++, box, child);
    bounds = joined(bounds, box);
  };

  if (per_child == 1) {
    for (std::size_t i = items.begin; i < items.end; ++i) {
      const std::uint32_t index = centres_[i].index;
      add_child(box_at(boxes_.boxes, index), id_at(boxes_, index));
    }
  } else {
    auto add_tile = [&](Range tile) {
      const Subtree child = add_subtree(tile, per_child / fill_);
      add_child(child.bounds, child.node);
    };
    const std::size_t count = items.end - items.begin;
    for_each_tile(items, (count + per_child - 1) / per_child, add_tile);
  }
  return {.bounds = bounds, .node = node};
}

template <class Visit>
void TreeBuilder::for_each_tile(Range items, std::size_t tiles, Visit& visit) {
  if (tiles == 1) return visit(items);
  Box extent = no_box;
  for (std::size_t i = items.begin; i < items.end; ++i) {
    const Vec2 at = centres_[i].at;
    extent = joined(extent, {at.x, at.y, at.x, at.y});
  }
  const float width = extent.max_x - extent.min_x;
  const float height = extent.max_y - extent.min_y;
  const std::size_t slabs = slab_count(tiles, std::max(width, height), std::min(width, height));

  const auto tiles_before = [&](std::size_t slab) { return tiles * slab / slabs; };
  std::array<std::size_t, fan_out + 1> starts{};
  for (std::size_t slab = 0; slab <= slabs; ++slab) {
    starts[slab] = items.begin + (items.end - items.begin) * tiles_before(slab) / tiles;
  }
  const std::span<const std::size_t> cuts(&starts[1], slabs - 1);
  if (width > height) {
    sort_for_cuts(items, &Vec2::x, extent.min_x, extent.max_x, cuts);
  } else {
    sort_for_cuts(items, &Vec2::y, extent.min_y, extent.max_y, cuts);
  }
  for (std::size_t slab = 0; slab < slabs; ++slab) {
    for_each_tile({starts[slab], starts[slab + 1]}, tiles_before(slab + 1) - tiles_before(slab),
                  visit);
  }
}

void TreeBuilder::sort_for_cuts(Range items, float Vec2::*axis, float low, float high,
                                std::span<const std::size_t> cuts) {
  if (low == high) return;
  const std::size_t count = items.end - items.begin;
  const std::size_t cells = std::min(count, max_sort_cells);
  // The lower limit on the range keeps the scale finite.
  const float scale = (static_cast<float>(cells) - 0.5F) / std::max(high - low, 0x1p-100F);
  const auto cell_of = [=](const Centre& centre) {
    return static_cast<std::uint32_t>((centre.at.*axis - low) * scale);
  };

  Centre* const centres = centres_.data();
  Centre* const unsorted = unsorted_.data();
  std::uint32_t* const ends = cell_ends_.data();
  std::fill_n(ends, cells, 0);
  std::copy_n(centres + items.begin, count, unsorted);
  const auto key_of = [=](std::size_t i) { return cell_of(unsorted[i]); };
  count_by_key(count, key_of, ends);
  counts_to_starts(ends, cells, static_cast<std::uint32_t>(items.begin));
  deal_by_key(count, key_of, ends,
              [=](std::size_t i, std::uint32_t place) { centres[place] = unsorted[i]; });

  // A cluster or a far-off stray leaves many items in one cell, and there a cut must be exact.
  std::size_t last_cut = items.begin;
  for (const std::size_t cut : cuts) {
    const std::uint32_t cell = cell_of(centres[cut]);
    const std::size_t first = std::max<std::size_t>(last_cut, cell == 0 ? 0 : ends[cell - 1]);
    if (ends[cell] - first > 4 + count / 256) {
      std::nth_element(
          centres + first, centres + cut, centres + ends[cell],
          [axis](const Centre& a, const Centre& b) { return a.at.*axis < b.at.*axis; });
    }
    last_cut = cut;
  }
}

}  // namespace graze::detail
