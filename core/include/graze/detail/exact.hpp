#pragma once

// The scalar exact predicates that settle whatever a float32 filter finds too close to call. They
// are right for all finite inputs up to 2^44 in size, in the default floating-point mode.

#include "graze/shapes.hpp"

namespace graze::detail::exact {

/// +1 if c lies to the left of the line from a to b, -1 if to the right, and 0 if on it.
int orientation(Vec2 a, Vec2 b, Vec2 c);

/// Whether the closed segments ab and cd share a point. Either may have zero length.
bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

bool touch(const Circle& a, const Circle& b);
bool touch(const Circle& a, const Capsule& b);
bool touch(const Capsule& a, const Capsule& b);

/// Whether the shapes touch at any t in [0, 1], while each moves by t times its motion.
bool sweep_touches(const Circle& a, Vec2 a_motion, const Circle& b, Vec2 b_motion);
bool sweep_touches(const Circle& a, Vec2 a_motion, const Capsule& b, Vec2 b_motion);

}  // namespace graze::detail::exact
