#pragma once

// A point, a circle, a capsule, a box at any angle and a small convex polygon are all a few
// vertices and a radius. One routine gives the separation of two such shapes, and one their time of
// impact. `Vector` is Real2 for one pair in double precision, or Points for one pair in each lane.
// A lane's answer does not depend on the other lanes. Kernels must include the lane types first.

#include <cmath>
#include <concepts>
#include <cstddef>

namespace graze::detail {

inline constexpr std::size_t max_convex_vertices = 32;

// What the lane types offer, for one double.
template <std::same_as<double> Real>
Real select(bool condition, Real a, Real b) {
  return condition ? a : b;
}
template <std::same_as<double> Real>
Real min(Real a, Real b) {
  return a < b ? a : b;
}
template <std::same_as<double> Real>
Real divide(Real a, Real b) {
  return a / b;
}
template <std::same_as<double> Real>
Real sqrt(Real value) {
  return std::sqrt(value);
}
template <std::integral Condition>
static bool any(Condition condition) {
  return condition != 0;
}

template <class Condition, class Vector>
static Vector select_vector(Condition condition, Vector a, Vector b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y)};
}

/// A vector of no length gets the direction +x.
template <class Vector>
Vector normalized(Vector v) {
  using Real = decltype(v.x);
  const Real length = sqrt(dot(v, v));
  const auto has_length = length > Real(0);
  const Real divisor = select(has_length, length, Real(1));
  return {select(has_length, divide(v.x, divisor), Real(1)), divide(v.y, divisor)};
}

/// Everything within `radius` of the convex hull of some vertices. Set `count`, `radius` and the
/// vertices, in order either way round, and then call `find_faces`. A vertex may be repeated.
template <class Vector, std::size_t capacity = max_convex_vertices>
struct Convex {
  using Real = decltype(Vector::x);

  std::size_t count;
  Real radius;
  Vector vertices[capacity];
  /// Face i starts at vertex i. This is its outward unit normal.
  Vector normals[capacity];
  /// How far face i lies along its normal. It is infinity for a face of no length.
  Real heights[capacity];

  [[nodiscard]] std::size_t face_count() const { return count == 1 ? 0 : count; }

  void find_faces() {
    Real area(0);
    for (std::size_t i = 2; i < count; ++i) {
      area = area + cross(vertices[i - 1] - vertices[0], vertices[i] - vertices[0]);
    }
    for (std::size_t i = 0; i < face_count(); ++i) {
      const Vector from = vertices[i];
      const Vector to = vertices[i + 1 == count ? 0 : i + 1];
      const Vector edge = select_vector(area < Real(0), from - to, to - from);
      normals[i] = normalized(Vector{edge.y, Real(0) - edge.x});
      heights[i] = select(dot(edge, edge) > Real(0), dot(normals[i], from), Real(INFINITY));
    }
  }

  /// The least of dot(direction, vertex).
  [[nodiscard]] Real lowest_along(Vector direction) const {
    Real lowest = dot(direction, vertices[0]);
    for (std::size_t i = 1; i < count; ++i) lowest = min(lowest, dot(direction, vertices[i]));
    return lowest;
  }
};

template <class Vector>
struct Separation {
  /// The gap between two shapes, or minus the depth of their overlap.
  decltype(Vector::x) distance;
  /// The unit vector from a to b along which that is measured.
  Vector normal;
};

template <class Vector>
Vector reversed_vector(Vector v) {
  using Real = decltype(v.x);
  return {Real(0) - v.x, Real(0) - v.y};
}

/// The gap between the shadows of two shapes on a unit normal, when b is moved by `offset`.
template <class A, class B, class Vector>
auto gap_along(const A& a, const B& b, Vector offset, Vector normal) {
  const auto of_cores =
      b.lowest_along(normal) + a.lowest_along(reversed_vector(normal)) + dot(normal, offset);
  return of_cores - (a.radius + b.radius);
}

/// The separation of two shapes, when b is moved by `offset`.
///
/// It is the widest gap between their shadows on any axis. That axis is either the normal of a
/// face, or the line through the two vertices that are nearest to each other. A face wins a tie.
template <class A, class B, class Vector>
Separation<Vector> separation(const A& a, const B& b, Vector offset) {
  using Real = decltype(offset.x);
  Separation<Vector> widest{Real(-INFINITY), {Real(1), Real(0)}};
  const auto consider = [&](Real gap, Vector normal) {
    const auto is_wider = gap > widest.distance;
    widest = {select(is_wider, gap, widest.distance),
              select_vector(is_wider, normal, widest.normal)};
  };
  const Real radii = a.radius + b.radius;
  for (std::size_t i = 0; i < a.face_count(); ++i) {
    const Vector normal = a.normals[i];
    consider((b.lowest_along(normal) - a.heights[i]) + dot(normal, offset) - radii, normal);
  }
  for (std::size_t i = 0; i < b.face_count(); ++i) {
    const Vector normal = b.normals[i];
    consider((a.lowest_along(normal) - b.heights[i]) - dot(normal, offset) - radii,
             reversed_vector(normal));
  }

  Vector shortest{Real(0), Real(0)};
  Real least_square(INFINITY);
  for (std::size_t j = 0; j < b.count; ++j) {
    const Vector vertex = b.vertices[j] + offset;
    for (std::size_t i = 0; i < a.count; ++i) {
      const Vector way = vertex - a.vertices[i];
      const Real square = dot(way, way);
      shortest = select_vector(square < least_square, way, shortest);
      least_square = min(square, least_square);
    }
  }
  const Vector normal = normalized(shortest);
  consider(gap_along(a, b, offset, normal), normal);
  return widest;
}

template <class Vector>
struct ConvexImpact {
  /// The fraction of the motion at which the shapes meet, or infinity if they do not.
  decltype(Vector::x) t;
  /// A unit vector from a to b. For a hit, it is the normal where they meet. For a miss, it is an
  /// axis on which their gap stays above the target for the whole motion.
  Vector normal;
};

/// When the separation first comes within `tolerance` of `target`, as b moves from `offset` by
/// `motion`. `start` is the separation at `offset`. A negative target lets through a shape that
/// only touches. The tolerance must exceed the rounding of the offset and the motion.
///
/// This is conservative advancement. The shapes cannot meet before their gap along the present
/// normal has closed, so it is safe to advance that far, and to measure again.
template <class A, class B, class Vector, class Real = decltype(Vector::x)>
ConvexImpact<Vector> time_of_impact(const A& a, const B& b, Vector offset, Vector motion,
                                    const Separation<Vector>& start, Real target, Real tolerance) {
  // A grazing hit on a round shape is the slowest, and has a quarter of its gap left each time.
  constexpr int most_advances = 24;
  Real t(0);
  Real gap = start.distance - target;
  Vector normal = start.normal;
  Real closing = Real(0) - dot(normal, motion);
  for (int advance = 0; advance < most_advances; ++advance) {
    const auto advances = (gap > tolerance) & (closing * (Real(1) - t) >= gap);
    if (!any(advances)) break;
    t = select(advances, min(t + divide(gap, select(advances, closing, Real(1))), Real(1)), t);
    const Separation<Vector> now = separation(a, b, offset + Vector{motion.x * t, motion.y * t});
    gap = select(advances, now.distance - target, gap);

    // Where sharp shapes have met, the normal is not to be trusted, and the last one stands.
    const Real of_cores = now.distance + (a.radius + b.radius);
    const auto turns = advances & ((gap > tolerance) | (of_cores > tolerance + tolerance));
    // Past the nearest approach, the axis that is square to the motion parts all of the path.
    const Real parting = dot(now.normal, motion);
    const auto has_passed = (parting > Real(0)) & (gap > tolerance);
    Vector next = now.normal;
    if (any(turns & has_passed)) {
      const Vector across = normalized(Vector{Real(0) - motion.y, motion.x});
      const Real side = dot(across, normal) * parting + dot(across, now.normal) * closing;
      next = select_vector(has_passed,
                           select_vector(side < Real(0), reversed_vector(across), across), next);
    }
    normal = select_vector(turns, next, normal);
    closing = select(turns, Real(0) - parting, closing);
  }
  const auto meets = (gap <= tolerance) | (closing * (Real(1) - t) >= gap);
  return {select(meets, t, Real(INFINITY)), normal};
}

}  // namespace graze::detail
