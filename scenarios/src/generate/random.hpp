#pragma once

// Our own generator and distributions, since the standard ones differ between libraries. The order
// in which a call's arguments are evaluated differs between compilers, so never draw twice in one.

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "graze/scenarios/generate.hpp"

namespace graze::scenarios {

/// A point or a vector before it is rounded to float32.
struct Spot {
  double x = 0;
  double y = 0;

  [[nodiscard]] Vec2 rounded() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

/// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  /// In [0, 1).
  double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  double in(const Range& range) { return between(range.low, range.high); }
  float real(double low, double high) { return static_cast<float>(between(low, high)); }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }

  Spot in(const Box& box) { return {between(box.min_x, box.max_x), between(box.min_y, box.max_y)}; }

  /// Close to the standard normal, and with no logarithm: the sum of twelve even draws.
  double normal() {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += unit();
    return sum;
  }

  /// A vector of this length, in any direction.
  Spot vector(double length) {
    for (;;) {
      const Spot spot = in(Box{-1, -1, 1, 1});
      const double norm = std::sqrt(spot.x * spot.x + spot.y * spot.y);
      if (norm > 0 && norm <= 1) return {spot.x / norm * length, spot.y / norm * length};
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace graze::scenarios
