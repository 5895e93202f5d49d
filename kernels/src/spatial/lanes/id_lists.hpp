#pragma once

// Sorting the short list of bodies that one query finds, with one body a lane.

#include "lanes/loop.hpp"

namespace graze::detail {
namespace {

/// It is above every id.
constexpr std::uint32_t after_all_ids = 0x7FFFFFFF;

/// Sorts by counting, for each id, the ids below it. That has no branch to mispredict. The list is
/// filled up to whole vectors with `after_all_ids`, and one of those may be written after the last
/// id.
template <std::size_t Size>
inline void sort_by_rank(const std::uint32_t* GRAZE_RESTRICT list,
                         std::uint32_t* GRAZE_RESTRICT sorted) {
  std::uint32_t ranks[max_few_ids];
  GRAZE_UNROLL(2)
  for (std::size_t i = 0; i < Size; i += width) {
    const Ints own = load(list + i);
    Ints rank(0);
    GRAZE_UNROLL(16)
    for (std::size_t other = 0; other < Size; ++other) {
      rank = rank - ((splat(std::size_t{list[other]}) - own) >> 31);
    }
    store(ranks + i, rank);
  }
  GRAZE_UNROLL(16)
  for (std::size_t i = 0; i < Size; ++i) sorted[ranks[i]] = list[i];
}

inline void sort_few_ids(std::uint32_t* ids, std::size_t count) {
  std::uint32_t padded[max_few_ids];
  for (std::size_t i = 0; i < max_few_ids; i += width) {
    const Ints is_spare = (splat(count) - counting_from(i + 1)) >> 31;
    store(padded + i, (load(ids + i) | is_spare) & splat(std::size_t{after_all_ids}));
  }
  if (count <= max_few_ids / 2) return sort_by_rank<max_few_ids / 2>(padded, ids);
  sort_by_rank<max_few_ids>(padded, ids);
}

}  // namespace
}  // namespace graze::detail
