#pragma once

// Positions are float32, so a body that slides along a slope is always a little above or below it.
// Motion therefore counts a gap or an overlap of a few units in the last place as touching.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "graze/shapes.hpp"

namespace graze::detail::motion {

/// An overlap of more tolerances than this was not made by rounding.
inline constexpr double deepest_touch = 4;

/// Eight units in the last place of a coordinate of this size.
inline float tolerance_at(float size) {
  constexpr std::uint32_t exponent_bits = 0x7F800000;
  constexpr auto least = std::bit_cast<std::uint32_t>(0x1p-100F);
  const std::uint32_t exponent = std::bit_cast<std::uint32_t>(size) & exponent_bits;
  return std::bit_cast<float>(std::max(exponent, least)) * 0x1p-20F;
}

/// For a body with these bounds, whose position may lie outside them.
inline float tolerance_of(const Box& bounds, Vec2 position) {
  const float of_bounds = std::max(std::max(std::fabs(bounds.min_x), std::fabs(bounds.min_y)),
                                   std::max(std::fabs(bounds.max_x), std::fabs(bounds.max_y)));
  return tolerance_at(std::max(of_bounds, std::max(std::fabs(position.x), std::fabs(position.y))));
}

/// Next to the origin, units in the last place get so small that a move in double precision cannot
/// keep to them. This is the least tolerance for a move of some length.
inline double tolerance_for_travel(double length) {
  return std::max(length * 0x1p-46, std::min(length * 0x1p-30, 0x1p-24));
}

/// The coordinate at which a side of a body lies on a surface or, if float32 has none, just clear
/// of it. `side` is measured from the body's position, and `outward` has the sign of the way out.
inline float flush_position(float surface, float side, float outward) {
  const float position = surface - side;
  const float overlap = (surface - (position + side)) * outward;
  return overlap > 0 ? std::nextafter(position, outward * INFINITY) : position;
}

}  // namespace graze::detail::motion
