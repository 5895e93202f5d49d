#pragma once

// Solids: the measuring of one piece, which its other files inline.

#include <tuple>

#include "motion/solids.hpp"

namespace graze::detail::motion {

/// The corner of a one-way body holds only what bears on it from within 45 degrees of that side.
inline constexpr double least_corner_lean = 0.707;

/// A motion that was made to lie along a plane closes on it by no more than this, by rounding. The
/// second term keeps a time finite when many slides have left next to nothing of the motion.
inline double least_closing(Real2 motion) {
  return taxicab_length(motion) * (16 * double_rounding) + 0x1p-400;
}

inline bool is_same_normal(Real2 a, Real2 b) { return a.x == b.x && a.y == b.y; }

/// Two unit vectors whose product is above this count as one direction.
inline constexpr double same_direction = 1 - slop_share / 1024;

template <class Hull>
bool has_face(const Hull& hull, Real2 normal) {
  return std::any_of(hull.normals, hull.normals + hull.face_count(),
                     [&](Real2 own) { return dot(own, normal) > same_direction; });
}

inline const Solids::Hull& Solids::hull_of(SolidPiece& piece) {
  const Box& core = piece.core;
  if (piece.hull.count == 0) {
    set_to_box(piece.hull, {core.min_x, core.min_y}, {core.max_x, core.max_y});
  }
  return piece.hull;
}

/// Sets the piece's plane to the one that parts it best from the body, and returns the gap. It
/// makes do with any plane that shows a gap of more than `enough`.
inline double Solids::measure(SolidPiece& piece, Real2 position, double enough) {
  if (piece.depth_in_face(position) > 0) {
    if (const double gap = piece.plane.distance(position); gap > -2 * slop_) return gap;
  }
  const MovingShape::Core& part = shape_.core(piece.part);
  const double radius = piece.radius + shape_.radius();
  // The bounds of the two meet while the position is in this box.
  const Real2 low = Real2{piece.core.min_x, piece.core.min_y} - part.high;
  const Real2 high = Real2{piece.core.max_x, piece.core.max_y} - part.low;
  const bool is_left = low.x - position.x > position.x - high.x;
  const bool is_below = low.y - position.y > position.y - high.y;
  const Real2 corner{is_left ? low.x : high.x, is_below ? low.y : high.y};
  const Real2 sign{is_left ? -1.0 : 1.0, is_below ? -1.0 : 1.0};
  const Real2 gaps{(position.x - corner.x) * sign.x, (position.y - corner.y) * sign.y};
  const bool is_exact = piece.is_box && part.is_box;
  Real2 normal = gaps.x > gaps.y ? Real2{sign.x, 0} : Real2{0, sign.y};
  const double past = std::min(gaps.x, gaps.y);
  if (is_exact && radius > 0 && past > 0) {
    // The start of an arc counts as the face before it, until it has fallen away by some slop.
    const bool has_face = normal.x == 0 ? low.x < high.x : low.y < high.y;
    if (!has_face || past * past > radius * slop_ / 2) normal = unit(position - corner);
  }
  piece.set_plane({normal, dot(normal, corner) + radius});
  if (is_exact && past <= 0) piece.set_face(low, high, slop_);
  const double gap = piece.plane.distance(position);
  return is_exact || gap > enough ? gap : measure_faces(piece, position, enough);
}

inline double Solids::measure(SolidPiece& piece, Real2 position) {
  return measure(piece, position, slop_);
}

/// The offset of the plane with this normal on which the body just touches a piece.
inline double Solids::extent_along(SolidPiece& piece, Real2 normal) {
  const Box& core = piece.core;
  const double lowest =
      piece.is_box ? lowest_of_box({core.min_x, core.min_y}, {core.max_x, core.max_y}, -normal)
                   : piece.hull.lowest_along(-normal);
  return (piece.radius + shape_.radius()) - lowest - shape_.lowest_along(piece.part, normal);
}

/// Of several pieces in one line, the one nearest to the body's middle speaks for all.
GRAZE_NOINLINE inline bool Solids::precedes(const Candidate& p, const Candidate& q,
                                            Real2 position) const {
  const Vec2 middle = rounded(position + shape_.middle());
  const auto remoteness = [&](const Candidate& candidate) {
    const Real2 way = widen(clamped(middle, pieces_[candidate.piece].core)) - widen(middle);
    return dot(way, way);
  };
  if (p.is_hidden != q.is_hidden) return q.is_hidden;
  // The order of two surfaces must not depend on how they are cut into pieces, or on rounding.
  const auto facing = [](Real2 normal) {
    return std::pair{static_cast<int>(normal.y * -255.5), static_cast<int>(normal.x * 255.5)};
  };
  if (!is_same_normal(p.plane.normal, q.plane.normal) &&
      facing(p.plane.normal) != facing(q.plane.normal)) {
    return facing(p.plane.normal) < facing(q.plane.normal);
  }
  if (const double lead = remoteness(q) - remoteness(p); lead != 0) return lead > 0;
  const auto place = [&](const Candidate& candidate) {
    const SolidPiece& piece = pieces_[candidate.piece];
    const auto [normal, offset] = candidate.plane;
    return std::tuple{piece.core.min_x, piece.core.min_y, piece.core.max_x, piece.core.max_y,
                      -normal.y,        normal.x,         -offset,          piece.body};
  };
  return place(p) < place(q);
}

}  // namespace graze::detail::motion
