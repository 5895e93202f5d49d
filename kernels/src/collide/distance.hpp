#pragma once

// The distance from a point to a shape, and between two shapes.

#include "collide/placed_bodies.hpp"
#include "collide/plane.hpp"

namespace graze::detail {

struct NearestPoint {
  /// It is 0 if the shape holds the point, and infinity if the shape is out of reach.
  float distance;
  Vec2 point;
};

/// The point of a shape that is nearest to `from`. Whether it lies within `max_distance`, which may
/// be infinity, is decided exactly. The distance is rounded, and never exceeds `max_distance`.
NearestPoint nearest_point(const KernelTable& kernels, Vec2 from, const PlacedShape& shape,
                           float max_distance);

/// The same for a circle in world coordinates.
NearestPoint nearest_point(Vec2 from, const Circle& circle, float max_distance);

/// The shortest way from a point to an edge, without the radius. Of equally short ways it is the
/// least. It may be infinite if its square is past `limit`.
Real2 way_to_edges(const KernelTable& kernels, Vec2 from, const Outline& outline, float limit);

/// The nearest points among some pairs of edges, whose radii are left out.
struct NearestCores {
  Real2 on_a{};
  Real2 to_b{};
  double distance_squared = INFINITY;

  void consider(const Capsule& of_a, const Capsule& of_b);
  /// Of equally near points it keeps the least, whatever the order in which they come.
  void keep(Real2 from, Real2 way);
};

/// A point of two edges that touch: the middle of the stretch that both radii cover.
Real2 shared_point(const Witness& witness);

/// It is 0 exactly if the shapes touch, and then both points are one that they share.
Distance distance_between(const KernelTable& kernels, const PlacedShape& a, const PlacedShape& b);

}  // namespace graze::detail
