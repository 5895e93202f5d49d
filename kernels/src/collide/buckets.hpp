#pragma once

// The exact tests of a World. Candidates are sorted into buckets by the forms of their two bodies,
// and each bucket goes to one routine, so that lanes stay full in a scene of mixed shapes.

#include <span>

#include "collide/placed_bodies.hpp"

namespace graze::detail {

/// The most candidates in one call.
inline constexpr std::size_t max_candidates = 256;

/// Writes 1 or 0 for each candidate.
void test_candidates(const KernelTable& kernels, const PlacedBodies& bodies,
                     std::span<const Pair> candidates, std::uint8_t* hits);

/// Writes each candidate's time of first contact, or infinity. `motions` is by body.
void sweep_candidates(const KernelTable& kernels, const PlacedBodies& bodies, const Vec2* motions,
                      std::span<const Pair> candidates, float* times);

}  // namespace graze::detail
