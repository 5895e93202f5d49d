#include "collide/penetration.hpp"

#include <algorithm>
#include <utility>

namespace graze::detail {
namespace {

/// The least and the greatest of dot(axis, vertex).
std::pair<double, double> shadow_of(const Outline& outline, Real2 axis) {
  std::pair<double, double> shadow{INFINITY, -INFINITY};
  const auto add = [&](Vec2 vertex) {
    const double at = dot(widen(vertex), axis);
    shadow = {std::min(shadow.first, at), std::max(shadow.second, at)};
  };
  for (std::size_t i = 0; i < outline.edge_count; ++i) {
    const Capsule edge = edge_at(outline, i);
    add(edge.a);
    if (!outline.solid) add(edge.b);
  }
  return shadow;
}

}  // namespace

Penetration hull_penetration(const Outline& a, const Outline& b) {
  Real2 best_axis{1, 0};
  double least_overlap = 0;
  double least_square = INFINITY;
  const auto try_axis = [&](Real2 axis) {
    const auto [a_low, a_high] = shadow_of(a, axis);
    const auto [b_low, b_high] = shadow_of(b, axis);
    const double overlap = std::min(a_high - b_low, b_high - a_low);
    // Comparing signed squares saves a root for each axis.
    const double square = overlap * std::fabs(overlap) / dot(axis, axis);
    if (square >= least_square) return;
    least_square = square;
    least_overlap = overlap;
    best_axis = overlap == a_high - b_low ? axis : -axis;
  };
  for (const Real2 axis : {Real2{1, 0}, Real2{0, 1}, Real2{1, 1}, Real2{1, -1}}) try_axis(axis);
  for (const double turn : {0.3, 0.06, 0.012}) {
    const Real2 normal = unit(best_axis);
    for (const double step : {-2, -1, 1, 2}) try_axis(normal + left_of(normal) * (turn * step));
  }
  return {unit(best_axis), std::max(least_overlap / length(best_axis), 0.0) + a.radius + b.radius};
}

}  // namespace graze::detail
