#include "spatial/index/sample.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace graze::detail {
namespace {

constexpr std::size_t max_sample = 128;

/// The third greatest of some values, found without a branch.
class ThirdGreatest {
 public:
  void add(float value) {
    third_ = std::max(third_, std::min(second_, value));
    second_ = std::max(second_, std::min(first_, value));
    first_ = std::max(first_, value);
  }
  [[nodiscard]] float value() const { return third_; }

 private:
  float first_ = -INFINITY;
  float second_ = -INFINITY;
  float third_ = -INFINITY;
};

Spread spread_of(const float* min, const float* max, std::size_t count) {
  const std::size_t taken = std::clamp<std::size_t>(count / 16, 16, max_sample);
  std::array<float, max_sample> sizes;
  ThirdGreatest highest;
  ThirdGreatest lowest;
  ThirdGreatest largest;
  for (std::size_t k = 0; k < taken; ++k) {
    // Steps of the golden ratio never fall in with a period of the input.
    const std::size_t i = std::uint64_t{static_cast<std::uint32_t>(k * 0x9E3779B9U)} * count >> 32U;
    sizes[k] = max[i] - min[i];
    highest.add(min[i]);
    lowest.add(-min[i]);
    largest.add(sizes[k]);
  }
  float total = 0;
  for (std::size_t k = 0; k < taken; ++k) total += std::min(sizes[k], largest.value());
  return {-lowest.value(), double{highest.value()} + lowest.value(),
          total / static_cast<double>(taken)};
}

}  // namespace

Sample take_sample(const NumberedBoxes& input) {
  return {spread_of(input.boxes.min_x, input.boxes.max_x, input.count),
          spread_of(input.boxes.min_y, input.boxes.max_y, input.count)};
}

}  // namespace graze::detail
