#pragma once

#include <cstddef>
#include <stdexcept>

namespace graze {

/// Thrown for a bad argument or a passed limit. The text names the value and the rule.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The largest size of a coordinate, radius, velocity or displacement: 2^40.
inline constexpr float max_coordinate = 1099511627776.0F;

/// The most boxes in a Broadphase, or bodies in a World, static ones included: 2^27.
inline constexpr std::size_t max_bodies = std::size_t{1} << 27U;

}  // namespace graze
