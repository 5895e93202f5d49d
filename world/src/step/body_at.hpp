#pragma once

#include "bodies/scene.hpp"
#include "motion/slop.hpp"
#include "spatial/index/index_visits.hpp"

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

/// Calls visit(item, box) for the items that a moving box may touch, perhaps more than once.
template <class Visit>
void for_items_along(const KernelTable& kernels, const IndexView& index, const Box& start,
                     Vec2 motion, Visit visit) {
  auto go_on = [&](std::uint32_t item, const Box& box) {
    visit(item, box);
    return 1.0F;
  };
  kernels.items_along_path(index, start, motion, 1, nearest_visitor(go_on));
}

/// How far a point lies outside the box from `-half` to `half`, along the worse axis.
inline double beyond(Real2 half, Real2 point) {
  return std::max(std::fabs(point.x) - std::fabs(half.x), std::fabs(point.y) - std::fabs(half.y));
}

inline Real2 no_longer_than(Real2 v, double limit) {
  return dot(v, v) <= limit * limit ? v : v * (limit / length(v));
}

}  // namespace graze::detail
