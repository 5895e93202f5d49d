#pragma once

// Positions are float32, so a body that slides along a slope is always a little above or below it.
// A gap or an overlap of less than the slop therefore counts as touching.

#include <bit>
#include <string>

#include "checks.hpp"
#include "collide/plane.hpp"
#include "compiler.hpp"

namespace graze::detail::motion {

/// The slop, as a share of the size of the coordinates. It is eight units in the last place.
inline constexpr double slop_share = 0x1p-20;
/// These shares bound a few roundings in float32, and a great many in double precision.
inline constexpr double float_rounding = slop_share / 4;
inline constexpr double double_rounding = float_rounding * float_rounding;

/// Solids are gathered this many slops wide of a path, which covers the skin and rounding.
inline constexpr double margin_in_slops = 8;

/// The slop for coordinates of some size. It is a power of two.
inline double slop_at(double size) {
  constexpr std::uint64_t exponent_bits = std::uint64_t{0x7FF} << 52U;
  const auto bits = std::bit_cast<std::uint64_t>(std::max(size, 0x1p-100));
  return std::bit_cast<double>(bits & exponent_bits) * slop_share;
}

/// Next to the origin, units in the last place get so small that a move in double precision cannot
/// keep to them. This is the least slop for a move of some length.
inline double slop_for_travel(double length) {
  return std::max(length * (double_rounding / 4), std::min(length / 1024, 1.0 / 16) * slop_share);
}

GRAZE_NOINLINE inline void refuse_result(const char* what, std::uint32_t body, Vec2 result) {
  require_coordinate("the new " + std::string(what) + " of body " + std::to_string(body), result);
}

/// Throws if a body's new position or velocity is out of range.
inline Vec2 require_result(const char* what, std::uint32_t body, Vec2 result) {
  if (!in_range(result.x) || !in_range(result.y)) refuse_result(what, body, result);
  return result;
}

}  // namespace graze::detail::motion
