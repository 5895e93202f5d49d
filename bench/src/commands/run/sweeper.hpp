#pragma once

#include <functional>
#include <span>

#include "commands/run/forecast.hpp"
#include "commands/run/progress.hpp"
#include "graze/bench/results.hpp"
#include "ground/stopwatch.hpp"
#include "harness/timer.hpp"

namespace graze::bench {

/// Measures a plan point by point, and saves each point as it ends. Rows that the results hold
/// already are not measured again.
class Sweeper {
 public:
  Sweeper(const Plan& plan, Row blank, ResultsFile& results, std::optional<std::string> json_path);

  void run();

 private:
  using Variants = std::vector<const Variant*>;

  void require_same_scenes();
  /// `on_timing` is told how long the timing will take, once that is known.
  void measure(const Course& course, std::size_t n, const Variants& variants, bool for_budget,
               const std::function<void(double)>& on_timing);
  void search_budget(const Course& course);
  void probe_below(const Course& course, std::size_t n, const Variants& variants);
  [[nodiscard]] Variants missing(const Course& course, std::size_t n) const;
  [[nodiscard]] double expected_seconds(const Course& course, std::size_t n) const;
  [[nodiscard]] double expected_seconds_left() const;
  void save(std::span<const Row> rows);

  const Plan& plan_;
  Row blank_;
  ResultsFile& results_;
  std::optional<std::string> json_path_;
  Timer timer_;
  Forecast forecast_;
  Progress progress_;
};

}  // namespace graze::bench
