#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "graze/detail/buffer.hpp"
#include "solver/lanes/solver_data.hpp"

namespace graze::detail {

/// Cuts the plane into parallel strips with about equal numbers of contacts. A strip's bodies fit
/// in the cache, and strips that are not neighbours can be solved at the same time.
class Strips {
 public:
  static constexpr std::size_t most = 250;

  /// The cuts depend only on the pairs and on where their bodies are.
  void cut(const StepBody* bodies, std::span<const Pair> pairs) {
    constexpr std::size_t pairs_per_strip = 6144;
    constexpr std::size_t samples_per_strip = 16;
    // The second limit keeps the strips of a square crowd about six bodies wide.
    const auto across = static_cast<std::size_t>(std::sqrt(static_cast<double>(pairs.size())) / 10);
    count_ = std::clamp<std::size_t>(std::min(pairs.size() / pairs_per_strip, across), 1, most);
    if (count_ == 1) return;

    const std::size_t size = count_ * samples_per_strip;
    for (const bool along_y : {false, true}) {
      Buffer<float>& sample = samples_[std::size_t{along_y}];
      sample.reset(size);
      for (std::size_t i = 0; i < size; ++i) {
        const Vec2 at = bodies[pairs[i * pairs.size() / size].a].position;
        sample[i] = along_y ? at.y : at.x;
      }
      std::sort(sample.begin(), sample.end());
    }
    const auto spread = [&](const Buffer<float>& sample) {
      return sample[size - size / 4] - sample[size / 4];
    };
    cuts_y_ = spread(samples_[1]) > spread(samples_[0]);
    cuts_.fill(INFINITY);
    for (std::size_t i = 1; i < count_; ++i) {
      cuts_[i] = samples_[std::size_t{cuts_y_}][i * samples_per_strip];
    }
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  [[nodiscard]] std::size_t strip_of(Vec2 position) const {
    const float at = cuts_y_ ? position.y : position.x;
    std::size_t strip = 0;
    for (std::size_t step = std::bit_ceil(count_) / 2; step != 0; step /= 2) {
      strip += cuts_[strip + step] <= at ? step : 0;
    }
    return strip;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(samples_[0], samples_[1]); }

 private:
  std::size_t count_ = 1;
  bool cuts_y_ = false;
  /// Where each strip starts.
  std::array<float, std::bit_ceil(most)> cuts_{};
  std::array<Buffer<float>, 2> samples_;
};

}  // namespace graze::detail
