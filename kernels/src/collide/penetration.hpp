#pragma once

// Pushes that part two shapes by taking one past the whole of the other.

#include "collide/escape.hpp"

namespace graze::detail {

/// A short push that takes the convex hull of b out of that of a. It serves any shapes, in time
/// that grows only with the sum of their edges.
Penetration hull_penetration(const Outline& a, const Outline& b);

}  // namespace graze::detail
