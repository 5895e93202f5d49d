#pragma once

#include <array>
#include <cstdint>

#include "collide/proxy.hpp"

namespace graze::detail::motion {

/// Places on a plane, which are measured along `left_of` its normal. It starts empty.
struct Span {
  double low = INFINITY, high = -INFINITY;
};

inline Real2 point_at(const HalfPlane& plane, double place) {
  return plane.normal * plane.offset + left_of(plane.normal) * place;
}

/// A stretch of one plane on which a body can walk, and touch nothing but its floors.
struct Stretch {
  static constexpr std::size_t most_floors = 8;
  static constexpr std::uint32_t no_floor = UINT32_MAX;

  Stretch() { starts.fill(INFINITY); }

  [[nodiscard]] float place_of(Real2 position) const {
    return static_cast<float>(cross(plane.normal, position));
  }
  [[nodiscard]] std::uint32_t floor_at(Real2 position) const {
    const float place = place_of(position);
    std::size_t i = 0;
    for (std::size_t step = most_floors / 2; step != 0; step /= 2) {
      i += step * std::size_t{place >= starts[i + step]};
    }
    return starts[i] <= place && place < ends[i] ? floors[i] : no_floor;
  }

  /// The positions of a body that stands on it.
  HalfPlane plane{};
  /// Each floor holds the body from its start to just before its end. They are in order.
  std::array<float, most_floors> starts, ends{};
  std::array<std::uint32_t, most_floors> floors{};
};

}  // namespace graze::detail::motion
