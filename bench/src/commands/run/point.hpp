#pragma once

// The rows of one scenario at one count: which of them there is time for.

#include <span>
#include <vector>

#include "commands/run/forecast.hpp"
#include "ground/stopwatch.hpp"
#include "harness/timer.hpp"

namespace graze::bench {

/// No method is slow enough to need a forecast up to here. Nor could one be trusted: a frame of a
/// few objects is so short that a moment's pause of the machine would be multiplied into hours.
inline constexpr std::size_t safe_count = 3000;

/// What a row is likely to take, with all that is not timed.
[[nodiscard]] double row_seconds(const Plan& plan, const Course& course, Cost cost, std::size_t n);

/// Whether a prediction is so far past the limit that not even a rehearsal is worth it.
[[nodiscard]] bool is_hopeless(const Plan& plan, const Course& course, std::optional<Cost> cost,
                               std::size_t n);

class Point {
 public:
  /// The count's time runs from when `watch` was started. `blank` is what all its rows share.
  Point(const Plan& plan, const Course& course, std::size_t n, Row blank, const Stopwatch& watch);

  /// Tunes and checks each variant that there is time for, and gives the seconds that timing them
  /// is likely to take. What it learns of their costs goes into `forecast`.
  double prepare(std::span<const Variant* const> variants, Forecast& forecast);
  /// A row for each of those variants, in their order.
  [[nodiscard]] std::vector<Row> measure(Timer& timer);

 private:
  /// Adds a trial, or else says why the row is skipped.
  std::string admit(const Variant& variant, const Row& row, Forecast& forecast);
  [[nodiscard]] bool prepare_answers();
  [[nodiscard]] double seconds_left() const {
    return plan_.time_limit - watch_.seconds() - booked_;
  }

  const Plan& plan_;
  const Course& course_;
  std::size_t n_;
  const Stopwatch& watch_;
  std::unique_ptr<Workload> workload_;
  std::size_t frames_;
  std::size_t repetitions_;
  Row blank_;
  std::vector<Row> rows_;
  std::vector<Trial> trials_;
  /// What the trials will take, and the least that any has taken to start.
  double booked_ = 0;
  double least_start_ = 0;
};

}  // namespace graze::bench
