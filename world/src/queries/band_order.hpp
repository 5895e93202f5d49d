#pragma once

#include <algorithm>
#include <array>

#include "counting_sort.hpp"
#include "queries/targets.hpp"
#include "spatial/index/sample.hpp"
#include "spatial/lanes/cell_axis.hpp"

namespace graze::detail {

/// This many queries take about 40 microseconds, which is worth waking a thread for.
inline constexpr std::size_t queries_per_task = 256;

inline constexpr std::size_t queries_per_band = 1024;

/// Orders a batch of queries into bands of the plane, and calls put(place in the order, query) for
/// each, on any thread. The bodies of one band fit in the cache, so each is fetched from memory
/// once, and not once for every query that comes near it.
template <class Put>
GRAZE_NOINLINE void sort_into_bands(const Team& team, const float* xs, const float* ys,
                                    std::size_t count, Put put) {
  constexpr std::size_t most_bands = 512;
  constexpr std::size_t most_shares = 8;
  constexpr std::size_t queries_per_share = 8192;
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

  const std::size_t shares = std::min(team.workers_for(count, queries_per_share), most_shares);
  std::array<std::uint32_t, most_shares * most_bands> starts;
  // A worker counts on its own stack, so that no two write to one cache line.
  using Cursors = std::array<std::uint32_t, most_bands>;
  const auto bands_from = [=](std::size_t first) {
    return [=](std::size_t i) { return cell_at(axis, along[first + i]); };
  };
  team.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
    const Range range = share_of(share, shares, count);
    Cursors counts{};
    count_by_key(range.end - range.begin, bands_from(range.begin), counts.data());
    std::copy_n(counts.begin(), bands, &starts[share * bands]);
  });
  shared_counts_to_starts(starts.data(), shares, bands);
  team.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
    const Range range = share_of(share, shares, count);
    Cursors cursors;
    std::copy_n(&starts[share * bands], bands, cursors.begin());
    deal_by_key(range.end - range.begin, bands_from(range.begin), cursors.data(),
                [=](std::size_t i, std::uint32_t place) {
                  put(place, static_cast<std::uint32_t>(range.begin + i));
                });
  });
}

/// Calls answer(range, worker) for ranges of some queries that are in bands. point_of(place) is
/// where a query starts. Where the queries are so many that most bodies will be needed, the bodies
/// of a range are all fetched first, so that their cache misses overlap.
template <class PointOf, class Answer>
void for_each_band(const Team& team, std::size_t workers, const Targets& targets, std::size_t count,
                   PointOf point_of, Answer answer) {
  const bool is_dense = count >= 8 * queries_per_band && 2 * count >= targets.size();
  const std::size_t size = is_dense ? queries_per_band : queries_per_task;
  team.for_blocks(workers, count, size, [&](Range range, std::size_t worker) {
    if (is_dense) {
      Box bounds = no_box;
      for (std::size_t i = range.begin; i < range.end; ++i) {
        const Vec2 at = point_of(i);
        bounds = joined(bounds, {at.x, at.y, at.x, at.y});
      }
      // The queries reach some way out of their band.
      const float thickness = std::min(bounds.max_x - bounds.min_x, bounds.max_y - bounds.min_y);
      targets.prefetch_bodies_in(grown(bounds, thickness / 4));
    }
    answer(range, worker);
  });
}

}  // namespace graze::detail
