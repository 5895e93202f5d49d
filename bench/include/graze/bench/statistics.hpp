#pragma once

// Order statistics, since timings have outliers and are not normal. Each throws for no samples.

#include <span>

namespace graze::bench {

struct Interval {
  double low = 0;
  double high = 0;
};

[[nodiscard]] double median(std::span<const double> samples);

/// The narrowest pair of samples that holds the true median with 95% confidence, whatever the
/// distribution. Under six samples there is none, and this is their range: 94% for five.
[[nodiscard]] Interval median_interval(std::span<const double> samples);

/// The least sample that `percent` per cent of the samples do not exceed.
[[nodiscard]] double percentile(std::span<const double> samples, int percent);

}  // namespace graze::bench
