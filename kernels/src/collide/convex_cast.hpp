#pragma once

// The cast of one small convex shape at another: points, circles, capsules, boxes at any angle and
// convex polygons. It is a filter in double precision, which leaves close calls to the outlines.
//
// The shapes touch when the motion enters their Minkowski difference. The front of that is made of
// the edges of both that face each other, in order of slope. So one walk along the two fronts finds
// the edge, or the round corner, that lies in the way.

#include "collide/placed_bodies.hpp"
#include "collide/primitive_casts.hpp"

namespace graze::detail {

/// A placed convex shape, and which of its edges face along a motion.
struct Silhouette {
  /// Each returns false for a shape that is large or concave, or that rounding has dented.
  bool set(const KernelTable& kernels, const PlacedShape& shape, Real2 way);
  bool set(const Box& box, Real2 way);
  void set(const Circle& circle);

  [[nodiscard]] Real2 vertex(std::size_t i) const { return {xs[i], ys[i]}; }
  /// Includes the radius.
  [[nodiscard]] Box bounds() const {
    Box box = no_box;
    for (std::size_t i = 0; i < count; ++i) box = joined(box, {xs[i], ys[i], xs[i], ys[i]});
    return grown(box, radius);
  }

  std::size_t count;
  float radius;
  bool is_clockwise;
  /// A bit for each edge that runs to the left of the motion, and for each that runs to its right.
  std::uint64_t leftward, rightward;
  float xs[max_lane_ring + max_width], ys[max_lane_ring + max_width];
};

/// The point is given where the target starts. Shapes that start overlapping get only a time of 0,
/// and a close call gets a negative one.
ShapeHit try_cast_convex(const Silhouette& caster, Real2 way, const Silhouette& target);
// The same for a ray at a capsule, or at a shape with the form of a ring, which may be concave.
// These take half the time, and give a negative one for a ray that starts inside.
ShapeHit try_cast_ray_at_ring(const Path& ray, const PlacedShape& ring);
ShapeHit try_cast_ray_at_capsule(const Path& ray, const Capsule& capsule);

}  // namespace graze::detail
