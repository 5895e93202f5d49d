#pragma once

// What passes between baseline code and the kernels that measure contacts.

#include "graze/body.hpp"
#include "lanes/kernel_data.hpp"

namespace graze::detail {

/// Marks a contact that is still to be measured.
inline constexpr float unsettled_depth = -1;

/// Pairs of bodies that touch, and a contact for each.
struct ContactList {
  /// These two are by body.
  const Origin* origins;
  const std::uint32_t* generations;
  const Pair* pairs;
  Contact* contacts;
  std::size_t count;
};

/// A polygon of one ring of up to `max_lane_ring` vertices, and its pose as plain numbers. The
/// first eight numbers are loaded as two records. The columns may be read for `max_lane_ring`
/// items.
struct PosedRing {
  float x, y, cosine, sine;
  float scale_x, scale_y, vertex_count;
  /// It is 1 for the body that its contact calls a, and -1 for b.
  float sense;
  const float *xs, *ys;
};

/// Two rings that touch, in either order, and the contact to be filled in for them.
struct RingContact {
  PosedRing rings[2];
  Contact* contact;
};

}  // namespace graze::detail
