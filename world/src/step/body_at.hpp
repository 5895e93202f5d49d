#pragma once

#include "bodies/scene.hpp"
#include "motion/slop.hpp"

namespace graze::detail {

/// A body, and where it is at some moment of a step.
struct BodyAt {
  std::uint32_t body;
  Real2 position;
};

/// The body's group must be placed, unless it is a centred circle.
inline PlacedShape shape_at(const Scene& scene, BodyAt at) {
  PlacedShape shape = scene.index.placed()[at.body];
  shape.pose.position = rounded(at.position);
  return shape;
}

/// For a body with these bounds, whose position may lie outside them.
inline float slop_of(const Box& bounds, Vec2 position) {
  const float of_bounds =
      std::max(std::max(-bounds.min_x, bounds.max_x), std::max(-bounds.min_y, bounds.max_y));
  const float of_position = std::max(std::fabs(position.x), std::fabs(position.y));
  return static_cast<float>(motion::slop_at(std::max(of_bounds, of_position)));
}

/// How far a point lies outside the box from `-half` to `half`, along the worse axis.
inline double beyond(Real2 half, Real2 point) {
  return std::max(std::fabs(point.x) - std::fabs(half.x), std::fabs(point.y) - std::fabs(half.y));
}

inline Real2 no_longer_than(Real2 v, double limit) {
  return dot(v, v) <= limit * limit ? v : v * (limit / length(v));
}

}  // namespace graze::detail
