#pragma once

#include <vector>

namespace graze::bench {

/// Maps positive values to pixels, logarithmically.
class LogScale {
 public:
  /// `least` goes to the pixel `from` and `most` to `to`. A narrow range is widened.
  LogScale(double least, double most, double from, double to);

  [[nodiscard]] double operator()(double value) const;

  /// Round values in the range, at least `spacing` pixels apart.
  [[nodiscard]] std::vector<double> ticks(double spacing) const;

 private:
  double low_;
  double high_;
  double from_;
  double to_;
};

/// Moves positions, given in rising order, as little as it can to set them `gap` apart between
/// `least` and `most`, which must leave room for them.
[[nodiscard]] std::vector<double> spread(std::vector<double> positions, double gap, double least,
                                         double most);

}  // namespace graze::bench
