#include "spatial/broadphase/sweep.hpp"

#include "spatial/index/sample.hpp"

namespace graze::detail {
namespace {

/// About the share of the other boxes that a box overlaps along an axis.
double crowding(const Spread& axis) {
  return axis.range == 0 ? 1 : axis.size / (axis.range + axis.size);
}

}  // namespace

void Sweep::find_pairs(const Search& search) {
  const std::size_t count = search.boxes.count;
  BoxColumns boxes = search.boxes.boxes;
  if (const Sample sample = take_sample(search.boxes); crowding(sample.y) < crowding(sample.x)) {
    boxes = {boxes.min_y, boxes.min_x, boxes.max_y, boxes.max_x};
  }

  entries_.reset(count);
  sorter_.reserve(count);
  search.team.share(count, 16384, [&](Range range) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      entries_[i] = {boxes.min_x[i], boxes.min_y[i], boxes.max_x[i], boxes.max_y[i],
                     id_at(search.boxes, i)};
    }
  });
  const SortedBoxes sorted = sorter_.sort(search.kernels, entries_.data(), count);

  constexpr std::size_t block = 64 * max_width;
  const std::size_t workers = search.open(count, 2 * block);
  search.team.for_blocks(workers, count, block, [&](Range range, std::size_t worker) {
    search.kernels.sweep_sorted(sorted, range, search.out.sink(worker));
  });
}

}  // namespace graze::detail
