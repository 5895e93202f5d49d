#pragma once

#include "lanes/kernel_data.hpp"

namespace graze::detail {

// These are static so that each target has its own copy.

/// Rounds down, into the range from 0 to `last`.
[[maybe_unused]] static inline std::uint32_t cell_within(float cell, float last) {
  const float up_to_last = cell < last ? cell : last;
  const float from_start = up_to_last > 0 ? up_to_last : 0;
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(from_start));
}

/// The cell of a coordinate. Any map that keeps order gives right answers, so its rounding does no
/// harm, as long as all code uses the same one.
[[maybe_unused]] static inline std::uint32_t cell_at(const CellAxis& axis, float at) {
  return cell_within((at - axis.origin) * axis.cells_per_unit, axis.last_cell);
}

}  // namespace graze::detail
