#include "broadphase/naive.hpp"

#include <numeric>

namespace graze::detail {

void Naive::find_pairs(const Search& search) {
  copy(search.boxes, 0);
  pair_with(search, {0, boxes_.size()});
}

void Naive::find_static_pairs(const Search& search, const StaticIndex& statics) {
  const std::size_t first = search.boxes.count;
  copy(search.boxes, statics.size());
  for (std::size_t i = 0; i < statics.size(); ++i) {
    boxes_.set(first + i, statics.box(i), statics.id(i));
  }
  pair_with(search, {first, boxes_.size()});
}

void Naive::copy(const NumberedBoxes& moving, std::size_t room) {
  boxes_.reset(moving.count + room);
  const BasicBoxColumns<float> to = boxes_.columns();
  std::copy_n(moving.boxes.min_x, moving.count, to.min_x);
  std::copy_n(moving.boxes.min_y, moving.count, to.min_y);
  std::copy_n(moving.boxes.max_x, moving.count, to.max_x);
  std::copy_n(moving.boxes.max_y, moving.count, to.max_y);
  if (moving.ids == nullptr) {
    std::iota(boxes_.ids(), boxes_.ids() + moving.count, moving.first_id);
  } else {
    std::copy_n(moving.ids, moving.count, boxes_.ids());
  }
}

void Naive::pair_with(const Search& search, Range others) const {
  // A tile of other boxes stays in the first-level cache while a block of boxes passes over it.
  constexpr std::size_t tile = 1024;
  constexpr std::size_t block = tile / 4;
  constexpr Box everywhere{-INFINITY, -INFINITY, INFINITY, INFINITY};
  const std::size_t count = search.boxes.count;
  const std::size_t workers = search.open(count * (others.end - others.begin), tile * tile);
  search.team.for_blocks(workers, count, block, [&](Range first, std::size_t worker) {
    for (std::size_t j = std::max(first.begin, others.begin); j < others.end; j += tile) {
      search.kernels.pair_ranges(boxes_.view(), first, {j, std::min(j + tile, others.end)},
                                 everywhere, search.out.sink(worker));
    }
  });
}

}  // namespace graze::detail
