#pragma once

// What the kernels for contacts share. Each lane holds one pair. A lane's answer never depends on
// the other lanes, so every instruction set gives the same bits.

#include "collide/lanes/contact_data.hpp"
#include "lanes/geometry.hpp"

namespace graze::detail {
namespace {

/// float32 measures to a few units in the last place of the larger shape's size. Past this ratio of
/// sizes, that would be coarse for the smaller one, unless its own coordinates are as coarse.
constexpr float most_size_ratio = 16;

/// Nothing shorter is divided by, so that no quotient overflows and no square underflows.
constexpr float least_length = 0x1p-60F;
constexpr float least_size = 0x1p-24F;

struct Pushes {
  Points normal;
  Floats depth;
};

struct Manifolds {
  Points point;
  Pushes push;
  Mask is_settled;
};

inline Points operator*(Points v, Floats by) { return {v.x * by, v.y * by}; }
inline Points operator-(Points v) { return {-v.x, -v.y}; }
inline Points left_of(Points v) { return {-v.y, v.x}; }

inline Points unit(Points v) {
  const Floats length = max(sqrt(length_squared(v)), Floats(least_length));
  return {divide(v.x, length), divide(v.y, length)};
}

/// Instruction sets differ in the sign that min and max give to a zero, and adding zero drops it.
inline Floats without_minus_zero(Floats v) { return v + 0.0F; }
inline Points without_minus_zero(Points v) { return v + splat(Vec2{}); }

inline Mask sizes_suit_lanes(Floats a, Floats b, Points place) {
  const Floats most = min(a, b) * most_size_ratio + max(abs(place.x), abs(place.y));
  return (max(a, b) >= Floats(least_size)) & (max(a, b) <= most);
}

/// Fills in the point, the normal and the depth of each lane's contact_in(lane).
template <class ContactIn>
inline void write_manifolds(const Manifolds& found, ContactIn contact_in) {
  float x[width], y[width], normal_x[width], normal_y[width], depth[width];
  store(x, without_minus_zero(found.point.x));
  store(y, without_minus_zero(found.point.y));
  store(normal_x, without_minus_zero(found.push.normal.x));
  store(normal_y, without_minus_zero(found.push.normal.y));
  store(depth,
        select(found.is_settled, without_minus_zero(found.push.depth), Floats(unsettled_depth)));
  GRAZE_UNROLL(16)
  for (std::size_t lane = 0; lane < width; ++lane) {
    Contact& contact = contact_in(lane);
    contact.point = {x[lane], y[lane]};
    contact.normal = {normal_x[lane], normal_y[lane]};
    contact.depth = depth[lane];
  }
}

}  // namespace
}  // namespace graze::detail
