#include "motion/packed_grid.hpp"

#include <bit>

#include "compiler.hpp"

namespace graze::detail::motion {
namespace {

constexpr std::uint32_t ticks_per_cell = PackedCells::ticks_per_cell;

/// Whether the interval in the low 16 bits of `span` overlaps another. It may also be true for one
/// that is a multiple of 128 cells away.
bool span_overlaps(std::uint32_t span, std::uint32_t first, std::uint32_t last) {
  const std::uint32_t beyond = ((span >> PackedCells::length_bits) - first) & PackedCells::end_mask;
  return beyond <= span % (1U << PackedCells::length_bits) + (last - first);
}

}  // namespace

/// Any map that keeps order gives right answers, so far-off boxes may share the last tick.
std::uint32_t PackedGrid::tick_of(float coordinate) const {
  const float tick = std::min(std::max(coordinate * cells_.ticks_per_unit, -0x1p29F), 0x1p29F);
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(tick) + (1 << 30));
}

void PackedGrid::build(const Scene& scene, GroupSet groups) {
  choose_cells(scene, groups);
  items_.reset(scene.bodies.slot_count());
  heads_.reset(cells_.bucket_count + 2);
  scene.context.team.share(heads_.size(), 65536, [&](Range range) {
    std::fill_n(&heads_[range.begin], range.end - range.begin, end_of_list);
  });
  for_each_group(groups, [&](std::size_t group) {
    const NumberedBoxes boxes = scene.index.boxes(group);
    scene.context.team.share(boxes.count, 16384, [&](Range range) { pack(scene, boxes, range); });
    link(boxes);
  });
  large_.reset(cell_size_, 0);
  for (std::uint32_t body = heads_[cells_.bucket_count]; body != end_of_list;
       body = items_[body].next) {
    large_.add(body, scene.index.box_of(body));
  }
}

/// A cell holds the larger boxes of a sample, unless it would then hold many of the smaller.
void PackedGrid::choose_cells(const Scene& scene, GroupSet groups) {
  std::size_t count = 0;
  for_each_group(groups, [&](std::size_t group) { count += scene.index.boxes(group).count; });
  constexpr std::size_t sample_size = 64;
  std::array<float, sample_size + max_groups> sizes;
  std::size_t sampled = 0;
  for_each_group(groups, [&](std::size_t group) {
    const NumberedBoxes boxes = scene.index.boxes(group);
    for (std::size_t i = 0; i < boxes.count; i += count / sample_size + 1) {
      const Box box = box_at(boxes.boxes, i);
      sizes[sampled++] = std::max(box.max_x - box.min_x, box.max_y - box.min_y);
    }
  });
  std::sort(sizes.begin(), sizes.begin() + sampled);
  cell_size_ = sampled == 0 ? 1 : std::min(1.3F * sizes[sampled * 7 / 8], 4 * sizes[sampled / 3]);
  cell_size_ = std::max(cell_size_, 0x1p-80F);
  cells_.ticks_per_unit = ticks_per_cell / cell_size_;
  cells_.bucket_count =
      static_cast<std::uint32_t>(std::bit_ceil(std::max<std::size_t>(count * 3 / 4, 16)));
  // The odd part keeps the cells that share a bucket from sharing their low bits too.
  cells_.stride = (1U << static_cast<unsigned>(std::bit_width(cells_.bucket_count)) / 2) + 37;
}

/// Leaves each item's bucket in its `next`.
void PackedGrid::pack(const Scene& scene, const NumberedBoxes& boxes, Range range) {
  scene.context.kernels.pack_boxes(boxes, range, cells_, items_.data());
  for (std::size_t i = range.begin; scene.region && i < range.end; ++i) {
    if (!scene.is_active(box_at(boxes.boxes, i)))
      items_[boxes.ids[i]].next = cells_.bucket_count + 1;
  }
}

void PackedGrid::link(const NumberedBoxes& boxes) {
  std::uint32_t* const heads = heads_.data();
  PackedItem* const items = items_.data();
  for (std::size_t i = 0; i < boxes.count; ++i) {
    const std::uint32_t later = boxes.ids[std::min(i + 32, boxes.count - 1)];
    GRAZE_PREFETCH_FOR_WRITE(&heads[items[later].next]);
    PackedItem& item = items[boxes.ids[i]];
    item.next = std::exchange(heads[item.next], boxes.ids[i]);
  }
}

void PackedGrid::find(const Box& box, Buffer<std::uint32_t>& found) const {
  large_.for_each_in(box, [&](std::uint32_t body) { found.push_back(body); });
  const std::uint32_t left = tick_of(box.min_x);
  const std::uint32_t bottom = tick_of(box.min_y);
  const std::uint32_t right = tick_of(box.max_x);
  const std::uint32_t top = tick_of(box.max_y);

  // Several lists are followed side by side and with no branch, so that their cache misses overlap.
  std::array<std::uint32_t, 32> lists;
  std::size_t list_count = 0;
  const auto follow_lists = [&] {
    while (list_count != 0) {
      std::size_t size = found.size();
      found.reserve(size + lists.size());
      std::uint32_t* const out = found.data();
      const std::size_t count = std::exchange(list_count, 0);
      for (std::size_t i = 0; i < count; ++i) {
        const PackedItem item = items_[lists[i]];
        out[size] = lists[i];
        size += std::size_t{span_overlaps(item.spans, left, right)} &
                std::size_t{span_overlaps(item.spans >> 16U, bottom, top)};
        lists[list_count] = item.next;
        list_count += std::size_t{item.next != end_of_list};
      }
      found.resize(size);
    }
  };

  const std::uint32_t first_column = left / ticks_per_cell - 1;
  const std::uint32_t first_row = bottom / ticks_per_cell - 1;
  std::uint32_t columns = right / ticks_per_cell + 1 - first_column;
  std::uint32_t rows = top / ticks_per_cell + 1 - first_row;
  if (std::uint64_t{columns} * rows > cells_.bucket_count) {
    columns = cells_.bucket_count;
    rows = 1;
  }
  for (std::uint32_t row = first_row; row < first_row + rows; ++row) {
    for (std::uint32_t column = first_column; column < first_column + columns; ++column) {
      const std::uint32_t head = heads_[bucket_of(column, row)];
      lists[list_count] = head;
      list_count += std::size_t{head != end_of_list};
      if (list_count == lists.size()) follow_lists();
    }
  }
  follow_lists();
}

void PackedGrid::prefetch_cells(Vec2 at) const {
  const std::uint32_t column = tick_of(at.x) / ticks_per_cell;
  const std::uint32_t middle = tick_of(at.y) / ticks_per_cell;
  for (std::uint32_t row = middle - 2; row <= middle + 1; ++row) {
    GRAZE_PREFETCH(&heads_[bucket_of(column - 2, row)]);
    GRAZE_PREFETCH(&heads_[bucket_of(column + 1, row)]);
  }
}

void PackedGrid::prefetch_bodies(Vec2 at) const {
  const std::uint32_t first_column = tick_of(at.x) / ticks_per_cell - 2;
  const std::uint32_t first_row = tick_of(at.y) / ticks_per_cell - 2;
  for (std::uint32_t row = first_row; row < first_row + 4; ++row) {
    const std::uint32_t first = std::min(bucket_of(first_column, row), cells_.bucket_count - 4);
    for (const std::uint32_t head : std::span(&heads_[first], 4)) {
      // The end of a list wraps round to the first item.
      GRAZE_PREFETCH(&items_[std::min(head, head + 1)]);
    }
  }
}

}  // namespace graze::detail::motion
