#pragma once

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
  void measure(const Course& course, std::size_t n, const Variants& variants, bool for_budget);
  void search_budget(const Course& course);
  void probe_below(const Course& course, std::size_t n, const Variants& variants);
  /// Whether a prediction is so far past the time limit that not even a rehearsal is worth it.
  [[nodiscard]] bool is_hopeless(const Course& course, const Variant& variant, std::size_t n) const;
  [[nodiscard]] double row_seconds(const Course& course, Cost cost, std::size_t n) const;
  [[nodiscard]] std::size_t plays(const Course& course) const;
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
