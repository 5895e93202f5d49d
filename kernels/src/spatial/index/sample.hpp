#pragma once

#include "lanes/kernel_data.hpp"

namespace graze::detail {

/// How the boxes lie along one axis. The few most extreme do not count, so that a stray object or
/// one that covers the world changes nothing.
struct Spread {
  double low;
  /// From the lowest box's start to the highest one's.
  double range;
  /// The mean size of a box.
  double size;
};

struct Sample {
  Spread x;
  Spread y;
};

/// Looks at a few hundred boxes at most. It only guides choices, and cannot change an answer.
Sample take_sample(const NumberedBoxes& input);

}  // namespace graze::detail
