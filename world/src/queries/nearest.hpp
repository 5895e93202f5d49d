#pragma once

#include "queries/centre_search.hpp"

namespace graze::detail {

/// Of targets at the same rounded distance, it is the one with the lowest index. A miss has an
/// infinite distance.
Nearest find_nearest(const Targets& targets, Vec2 point, float max_distance);

/// The same for a batch of points, without an index. Returns false if that does not pay, and may
/// then have written some of `found`.
bool try_find_nearest_each(const Targets& targets, CentreJoin& join, const float* xs,
                           const float* ys, float max_distance, std::span<Nearest> found);

}  // namespace graze::detail
