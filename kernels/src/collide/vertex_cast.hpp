#pragma once

// One vertex against one edge, which is what every cast of outlines comes down to.

#include "collide/primitive_casts.hpp"

namespace graze::detail {

/// A vertex that moves along a path, and an edge that stands still. They do not touch at the start.
struct VertexCast {
  Circle vertex;
  const Path& path;
  Capsule edge;
};

/// The part of an edge that a vertex meets.
enum class Feature : std::uint8_t {
  side,
  round_end,
  /// An end, with no radius between the two. The normal then depends on the other edges that end
  /// there, and is not set.
  corner,
};

struct VertexHit {
  /// The time in [0, 1], or infinity for a miss.
  float t;
  /// The point of the edge's segment that the vertex is then nearest to.
  Real2 on_edge;
  /// A unit vector from the edge toward the vertex.
  Real2 normal;
  Feature feature;
  /// As for a ShapeHit.
  float room = 0;
};

/// Hit or miss is exact, except that a hit later than `max_t` may be reported as a miss. Without a
/// radius the time is correctly rounded, so all edges that are hit at one point agree on it.
VertexHit cast_vertex(const VertexCast& cast, float max_t);

}  // namespace graze::detail
