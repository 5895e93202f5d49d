#pragma once

// Heaps of bodies that all but touch, so that a crowd is pressed together from its first frame.

#include <span>
#include <vector>

#include "generate/random.hpp"

namespace graze::scenarios {

/// All that is within `radius` of an upright box. A circle, an upright box and an upright capsule
/// are each exactly one of these, and any other shape fits in one.
struct RoundedBox {
  double half_width = 0;
  double half_height = 0;
  double radius = 0;

  [[nodiscard]] double width() const { return 2 * (half_width + radius); }
  [[nodiscard]] double height() const { return 2 * (half_height + radius); }
};

struct Heap {
  /// It covers x from 0 to `width`, and y from 0 to `height`.
  double width = 0;
  double height = 0;
  std::vector<Spot> centres{};
};

/// Drops the shapes into a bin in turn, in rows, each into a hollow near the one before. The bin is
/// made wider if a shape needs that.
[[nodiscard]] Heap pack(std::span<const RoundedBox> shapes, double width, Random& random);

}  // namespace graze::scenarios
