#pragma once

// What a study shows, in sentences.

#include <string>
#include <vector>

#include "report/analysis/figures.hpp"

namespace graze::bench {

struct Finding {
  /// A word or two, such as "Budget".
  std::string topic;
  std::string text;
  /// Whether it is bad news for graze: a wrong answer, or a loss.
  bool is_warning = false;
};

/// Only the findings that the study has data for.
[[nodiscard]] std::vector<Finding> verdict(const Study& study);

/// With fewer repetitions, not even the fastest and the slowest hold the median 95 times in 100.
inline constexpr std::size_t fewest_for_confidence = 6;

/// What `ci_low_ms` to `ci_high_ms` is: "range of 3 repetitions" or "95% interval of the median".
[[nodiscard]] std::string interval_name(std::size_t repetitions);

/// An interpolated count, to the two digits that it deserves.
[[nodiscard]] std::string rough_count_text(double n);

/// "21,400", "≥ 1M", "300k (~620k)" or "< 100"; empty if nothing was timed.
[[nodiscard]] std::string capacity_text(const Capacity& capacity);

/// "~250", "< 100" or "> 1k".
[[nodiscard]] std::string crossover_text(const Crossover& crossover);

/// "misses 12 hits and adds 3".
[[nodiscard]] std::string mistakes_text(const Row& row);

}  // namespace graze::bench
