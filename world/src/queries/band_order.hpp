#pragma once

#include <algorithm>
#include <array>

#include "runtime/deal.hpp"
#include "spatial/index/sample.hpp"
#include "spatial/lanes/cell_axis.hpp"

namespace graze::detail {

/// This many queries take about 40 microseconds, which is worth waking a thread for.
inline constexpr std::size_t queries_per_task = 256;

inline constexpr std::size_t queries_per_band = 1024;

/// Orders a batch of queries into bands of the plane, and calls put(place in the order, query) for
/// each, on any thread. The bodies of one band fit in the cache, so each is fetched from memory
/// once, and not once for every query that comes near it. `starts` is working memory.
template <class Put>
GRAZE_NOINLINE void sort_into_bands(const Team& team, const float* xs, const float* ys,
                                    std::size_t count, Buffer<std::uint32_t>& starts, Put put) {
  constexpr std::size_t most_bands = 512;
  if (count < 2 * queries_per_band) {
    for (std::uint32_t query = 0; query < count; ++query) put(query, query);
    return;
  }
  const Sample sample =
      take_sample({.boxes = {xs, ys, xs, ys}, .ids = nullptr, .first_id = 0, .count = count});
  // Rows are preferred, since those lie together in a grid's memory.
  const bool by_rows = 8 * sample.y.range >= sample.x.range;
  const Spread& spread = by_rows ? sample.y : sample.x;
  const float* const along = by_rows ? ys : xs;
  const std::size_t bands = std::min(count / queries_per_band, most_bands);
  const double length = std::max(spread.range * 1.1, 0x1p-30);
  const CellAxis axis{.origin = static_cast<float>(spread.low - spread.range * 0.05),
                      .cells_per_unit = static_cast<float>(static_cast<double>(bands) / length),
                      .last_cell = static_cast<float>(bands - 1)};

  deal(
      team, count, bands, [=](std::size_t query) { return cell_at(axis, along[query]); },
      [=](std::size_t query, std::uint32_t place) {
        put(place, static_cast<std::uint32_t>(query));
      },
      starts);
}

}  // namespace graze::detail
