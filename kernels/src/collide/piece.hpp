#pragma once

// A piece is the set of positions at which one convex part of a Proxy touches one edge of an
// obstacle: their Minkowski difference. It is convex, so a straight move enters it once and leaves
// it once, and every question about two shapes becomes one about a point and some pieces.

#include <array>

#include "collide/proxy.hpp"

namespace graze::detail {

/// Whose edge a piece was made from.
struct ObstacleTag {
  std::uint32_t body = 0;
  /// Nothing is ever pushed across a wall.
  bool is_wall = true;
  /// A unit vector, or zero for an obstacle that is solid from every side.
  Vec2 one_way{};
};

/// The stretch of a line that lies in a piece, and the piece's tangents at its ends.
struct Passage {
  double enter = INFINITY;
  double exit = -INFINITY;
  HalfPlane entered{};
  HalfPlane left{};

  [[nodiscard]] bool is_empty() const { return !(enter <= exit); }
};

/// How a position lies to a piece.
struct Clearance {
  /// It is negative inside. Off the corner of a piece with no radius, it is an underestimate.
  double distance;
  /// A unit vector out of the piece.
  Real2 normal;
};

struct Piece {
  enum class Kind : std::uint8_t {
    /// A whole convex polygon against an edge with no radius to speak of.
    hull,
    /// Two edges with no radius, which make a parallelogram.
    sharp,
    /// Two edges or points and a radius.
    rounded,
  };

  CoreEdge edge;
  /// The least and greatest of dot(edge.normal, vertex) over the part.
  double low;
  double high;
  /// The sum of both radii.
  double radius;
  ObstacleTag tag;
  /// Which of the proxy's edges the part is, unless it is the hull.
  std::uint32_t part;
  Kind kind;

  /// Where the line `from + t * direction` is at least `erosion` deep. A sharp piece is not eroded,
  /// since that would open cracks between it and its neighbours.
  [[nodiscard]] Passage clip(const Proxy& proxy, Real2 from, Real2 direction, double erosion) const;
  [[nodiscard]] Clearance clearance(const Proxy& proxy, Real2 position) const;

  /// Visits the outsides of its straight sides.
  template <class Visit>
  void for_each_side(const Proxy& proxy, Visit visit) const {
    if (!edge.is_point()) {
      const double line = dot(edge.normal, edge.a);
      visit(HalfPlane{edge.normal, line + radius - low});
      visit(HalfPlane{-edge.normal, high + radius - line});
    }
    const auto visit_face = [&](const HalfPlane& face) {
      const double nearest = std::min(dot(face.normal, edge.a), dot(face.normal, edge.b));
      visit(HalfPlane{-face.normal, face.offset + radius - nearest});
    };
    if (kind == Kind::hull) {
      for (const HalfPlane& face : proxy.faces()) visit_face(face);
    } else {
      const CoreEdge& own = proxy.edges()[part];
      if (own.is_point()) return;
      visit_face({own.normal, dot(own.normal, own.a)});
      visit_face({-own.normal, -dot(own.normal, own.a)});
    }
  }
};

}  // namespace graze::detail
