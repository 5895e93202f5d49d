#pragma once

#include "counting_sort.hpp"
#include "graze/detail/buffer.hpp"
#include "runtime/team.hpp"

namespace graze::detail {

/// A stable counting sort on threads. It calls put(item, place) for each item, and leaves the place
/// of each key's first item in `starts`, followed by the number of items.
template <class KeyOf, class Put>
void deal(const Team& team, std::size_t items, std::size_t keys, KeyOf key_of, Put put,
          Buffer<std::uint32_t>& starts) {
  constexpr std::size_t items_per_share = 8192;
  const std::size_t shares = team.workers_for(items, items_per_share);
  // Spare keys keep the cursors of two shares out of one cache line.
  const std::size_t stride = keys + 16;
  starts.reset((shares + 1) * stride);
  std::fill(starts.begin(), starts.end(), 0);
  starts[keys] = static_cast<std::uint32_t>(items);
  std::uint32_t* const cursors = starts.data() + stride;
  const auto for_each_share = [&](auto visit) {
    team.for_each(shares, shares, [&](std::size_t share, std::size_t /*worker*/) {
      const Range range = share_of(share, shares, items);
      visit(range, cursors + share * stride,
            [=](std::size_t i) { return key_of(range.begin + i); });
    });
  };
  if (keys == 1) {
    return for_each_share([&](Range range, std::uint32_t*, auto) {
      for (std::size_t i = range.begin; i < range.end; ++i) put(i, static_cast<std::uint32_t>(i));
    });
  }
  for_each_share([](Range range, std::uint32_t* counts, auto key_in_share) {
    count_by_key(range.end - range.begin, key_in_share, counts);
  });
  shared_counts_to_starts(cursors, shares, stride);
  std::copy_n(cursors, keys, starts.data());
  for_each_share([&](Range range, std::uint32_t* places, auto key_in_share) {
    deal_by_key(range.end - range.begin, key_in_share, places,
                [=](std::size_t i, std::uint32_t place) { put(range.begin + i, place); });
  });
}

}  // namespace graze::detail
