#pragma once

// How to part two shapes whose cores overlap.

#include <array>

#include "narrowphase/contact.hpp"

namespace graze::detail {

/// For convex shapes, by the separating axis test.
Push shortest_push(const Outline& a, const Outline& b);

/// For any shapes: the shortest push found along the axes and across the given edges.
Push estimate_push(const KernelTable& kernels, const Outline& a, const Outline& b,
                   const std::array<Real2, 2>& edges, EdgeBuffers& scratch);

}  // namespace graze::detail
