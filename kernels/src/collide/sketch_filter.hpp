#pragma once

// Settles pairs by their shapes' sketches, where that can be done without placing an edge.

#include <span>

#include "collide/placed_bodies.hpp"

namespace graze::detail {

// What `filter_by_sketches` writes for a pair that it cannot answer.
inline constexpr std::uint8_t too_close_to_call = 2;
inline constexpr std::uint8_t lacks_a_sketch = 3;

/// Writes 1, 0 or one of those for each pair. No pair may be of two circles.
void filter_by_sketches(const KernelTable& kernels, const PlacedBodies& bodies,
                        std::span<const Pair> pairs, std::uint8_t* hits);

}  // namespace graze::detail
