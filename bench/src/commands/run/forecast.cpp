#include "commands/run/forecast.hpp"

#include <algorithm>
#include <cmath>

namespace graze::bench {
namespace {

double ratio(std::size_t a, std::size_t b) {
  return static_cast<double>(a) / static_cast<double>(b);
}

}  // namespace

std::size_t Forecast::known_below(const Variant& variant, std::size_t n) const {
  const auto costs = known_.find(&variant);
  if (costs == known_.end()) return 0;
  const auto next = costs->second.lower_bound(n);
  return next == costs->second.begin() ? 0 : std::prev(next)->first;
}

std::optional<Cost> Forecast::predict(const Variant& variant, std::size_t n) const {
  const std::size_t last = known_below(variant, n);
  if (last == 0) return std::nullopt;
  const std::map<std::size_t, Cost>& costs = known_.at(&variant);
  const Cost cost = costs.at(last);
  double exponent = variant.method->is_quadratic() ? 2 : 1;
  if (const std::size_t before = known_below(variant, last); before != 0) {
    const double slope =
        std::log(cost.frame / costs.at(before).frame) / std::log(ratio(last, before));
    if (std::isfinite(slope)) exponent = std::clamp(slope, 1.0, 2.0);
  }
  const double frame = cost.frame * std::pow(ratio(n, last), exponent);
  return Cost{std::max(cost.start * ratio(n, last), frame), frame, cost.upkeep * ratio(n, last)};
}

}  // namespace graze::bench
