#pragma once

// The figures behind the verdict.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/analysis/study.hpp"

namespace graze::bench {

/// The time of a timed row.
[[nodiscard]] inline double time_of(const Row& row) { return row.time_ms.value_or(0); }

/// Whether two timed rows differ by no more than the noise.
[[nodiscard]] bool is_tie(const Row& a, const Row& b);
[[nodiscard]] bool is_clearly_faster(const Row& a, const Row& b);

using RowFilter = std::function<bool(const Row&)>;
/// Whether a row may win: its answer is right, and it is neither a shortcut nor a limit.
[[nodiscard]] bool competes(const Row& row);
[[nodiscard]] bool is_ours(const Row& row);
/// Another library's.
[[nodiscard]] bool is_peer(const Row& row);
/// A peer's or a baseline's.
[[nodiscard]] bool is_rival(const Row& row);
/// Whether it is a physics engine's step, which does more than graze's.
[[nodiscard]] bool does_more(const Row& row);

/// The timed rows of `study.curves` at n that pass the filter, fastest first.
[[nodiscard]] std::vector<const Row*> ranking(const Study& study, std::uint64_t n,
                                              const RowFilter& filter);
/// The first of them, or null.
[[nodiscard]] const Row* fastest(const Study& study, std::uint64_t n, const RowFilter& filter);

/// The count for comparisons at a single n: the largest at which the most methods were timed, not
/// counting all-pairs, which drops out early. 0 if nothing was timed.
[[nodiscard]] std::uint64_t focus_count(const Study& study);

/// The count at which solvers are compared by their overlap: that of the most timed variants, and
/// of those the nearest to 1,000. It is 0 if the study is not of a crowd.
[[nodiscard]] std::uint64_t overlap_count(const Study& study);

/// The largest n at which both were timed, or 0.
[[nodiscard]] std::uint64_t last_shared_count(const Curve& a, const Curve& b);

/// A range of counts over which no method clearly beats the `winners`.
struct Reign {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  std::vector<std::string> winners{};
  /// The methods that tie with them at some of the counts only.
  std::vector<std::string> partly_tied{};
};

[[nodiscard]] std::vector<Reign> reigns(const Study& study);

/// Where a broadphase overtakes all-pairs.
struct Crossover {
  enum Kind { below_range, within_range, above_range };

  const Curve* all_pairs = nullptr;
  const Curve* rival = nullptr;
  Kind kind = within_range;
  /// Interpolated, or else the end of the range in which both were timed.
  double n = 0;
};

/// The crossovers of graze's broadphases, earliest first.
[[nodiscard]] std::vector<Crossover> crossovers(const Study& study);

/// The k of time = c * n^k, fitted over the curve's top two decades, where fixed costs matter
/// least.
[[nodiscard]] std::optional<double> growth_exponent(const Curve& curve);

/// The time that a count skipped beyond the last timed one would have taken.
[[nodiscard]] std::optional<double> extrapolate_ms(const Curve& curve, std::uint64_t n);

/// How many objects a method handles within a budget.
struct Capacity {
  const Curve* curve = nullptr;
  /// The largest measured count whose slow frame fits, or null if none does.
  const Row* fits = nullptr;
  /// The next measured count, or null if there is none.
  const Row* exceeds = nullptr;
  /// Where the slow frame meets the budget between those two, if they lie far apart.
  std::optional<double> estimate{};

  /// The estimate, or else the count that fits, or else 0.
  [[nodiscard]] double reach() const;
  /// Whether the machine disturbed the rows around the limit so much that it may lie far higher, or
  /// that the count which fits did so only at its best.
  [[nodiscard]] bool is_noisy(double budget_ms) const;
};

[[nodiscard]] Capacity capacity(const Curve& curve, double budget_ms);

/// The greatest capacity among graze's curves, or else among those that compete. Its `curve` is
/// null if none does.
[[nodiscard]] Capacity best_capacity(const std::vector<Curve>& curves, double budget_ms);

/// The row that the verdict says most about: the one that a budget search found, or else the
/// fastest at the focus count. It is null if there is none.
[[nodiscard]] const Row* featured_row(const Study& study);

/// One method's rows at the largest n at which --cell-size was swept.
struct CellSweep {
  /// By rising cell size.
  std::vector<const Row*> sized{};
  const Row* best = nullptr;
  /// Null if the method's own choice was not measured.
  const Row* automatic = nullptr;
};

[[nodiscard]] std::optional<CellSweep> cell_sweep(const Study& study, const Curve& curve);

}  // namespace graze::bench
