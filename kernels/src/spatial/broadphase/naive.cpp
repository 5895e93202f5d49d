#include "spatial/broadphase/naive.hpp"

#include <cmath>

namespace graze::detail {
namespace {

/// A tile of boxes stays in the first-level cache while other boxes pass over it.
constexpr std::size_t naive_tile = 1024;

}  // namespace

void Naive::find_pairs(const Search& search) {
  constexpr std::size_t block = naive_tile / 4;
  constexpr Box everywhere{-INFINITY, -INFINITY, INFINITY, INFINITY};
  const std::size_t count = search.boxes.count;
  boxes_.assign({&search.boxes, 1});
  const std::size_t workers = search.open(count * count, naive_tile * naive_tile);
  search.team.for_blocks(workers, count, block, [&](Range first, std::size_t worker) {
    for (std::size_t j = first.begin; j < count; j += naive_tile) {
      search.kernels.pair_ranges(boxes_.view(), first, {j, std::min(j + naive_tile, count)},
                                 everywhere, search.out.sink(worker));
    }
  });
}

void Naive::find_pairs_with(const Search& search, const NumberedBoxes& others) {
  const std::size_t count = search.boxes.count;
  const std::size_t workers = search.open(count * others.count, naive_tile * naive_tile / 4);
  search.team.for_blocks(workers, count, naive_tile, [&](Range tile, std::size_t worker) {
    search.kernels.pair_all(search.boxes, tile, others, search.out.sink(worker));
  });
}

}  // namespace graze::detail
