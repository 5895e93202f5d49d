// Solids: sweeps, and the planes along a path.

#include "motion/sliding.hpp"
#include "motion/solid_measures.hpp"

namespace graze::detail::motion {
namespace {

/// A grazing hit on a round shape is the slowest, and has a quarter of its gap left each time.
constexpr int most_advances = 40;

/// A surface that leans less than this toward the solid side of a one-way body is its flank.
constexpr double least_lean = 0.01;

}  // namespace

/// Goes on from the plane that parts the bounds. For a part whose core is a box, the faces of the
/// solid and its nearest vertex give the separation at a fraction of the usual cost.
GRAZE_NOINLINE double Solids::measure_faces(SolidPiece& piece, Real2 position, double enough) {
  const Hull& hull = hull_of(piece);
  const MovingShape::Core& part = shape_.core(piece.part);
  const double radius = piece.radius + shape_.radius();
  double widest = piece.plane.distance(position);
  std::size_t side = hull.count;
  for (std::size_t i = 0; i < hull.face_count(); ++i) {
    const Real2 normal = hull.normals[i];
    if (normal.x == 0 || normal.y == 0) continue;
    const HalfPlane plane{normal,
                          hull.heights[i] + radius - shape_.lowest_along(piece.part, normal)};
    if (plane.distance(position) <= widest) continue;
    piece.plane = plane;
    widest = plane.distance(position);
    side = i;
  }
  if (side != hull.count && part.is_box) {
    const Real2 corner = part.corner_along(-piece.plane.normal);
    const std::size_t next = side + 1 == hull.count ? 0 : side + 1;
    piece.set_face(hull.vertices[side] - corner, hull.vertices[next] - corner, slop_);
    if (piece.depth_in_face(position) > 0) return widest;
  }
  if (widest > enough) return widest;
  if (!part.is_box) return measure_hulls(piece, position);
  if (radius == 0) return widest;

  Real2 shortest{INFINITY, 0};
  for (const Real2 vertex : std::span(hull.vertices, hull.count)) {
    const Real2 local = vertex - position;
    const Real2 way = lower(upper(local, part.low), part.high) - local;
    if (dot(way, way) < dot(shortest, shortest)) shortest = way;
  }
  const Real2 normal = unit(shortest);
  const HalfPlane plane{normal, extent_along(piece, normal)};
  if (plane.distance(position) <= widest + slop_ / 4) return widest;
  piece.set_plane(plane);
  return plane.distance(position);
}

GRAZE_NOINLINE double Solids::measure_hulls(SolidPiece& piece, Real2 position) {
  const auto [gap, normal] = shape_.with_part(
      piece.part, [&](const auto& part) { return separation(hull_of(piece), part, position); });
  piece.set_plane({normal, dot(normal, position) - gap});
  return gap;
}

/// Conservative advancement, toward one slop deep. The normal is taken there, since at a seam the
/// body only touches the side of the next tile, and can enter it only through the surface.
bool Solids::cast(SolidPiece& piece, Real2 from, Real2 motion, Candidate& found) {
  const double entered = -0.875 * slop_;
  double gap = piece.plane.distance(from);
  bool is_in = gap <= entered && (gap = measure(piece, from)) <= entered;
  if (piece.is_one_way && gap < -deepest_touch_) return false;
  bool is_flat = true;
  double closing = 0;
  for (int advance = 0;; ++advance) {
    const Real2 normal = piece.plane.normal;
    closing = -dot(normal, motion);
    if (closing <= least_closing(motion) || gap - closing > slop_ / 2) return false;
    if (is_in || advance == most_advances) break;
    is_in = measure(piece, from + motion * ((gap + slop_) / closing)) <= entered;
    is_flat = is_same_normal(normal, piece.plane.normal);
    gap = piece.plane.distance(from);
  }
  found.plane = piece.plane;
  found.t = std::clamp(gap / closing, 0.0, 1.0);
  const bool is_on_face = is_flat && 16 * closing >= taxicab_length(motion);
  if (!is_on_face && !find_touch(piece, from, motion, found)) return false;
  return !piece.is_one_way || !lets_through(piece, from + motion * found.t, found.plane.normal);
}

/// Advances a hit from the plane through which the body enters to where it first touches.
GRAZE_NOINLINE bool Solids::find_touch(SolidPiece& piece, Real2 from, Real2 motion,
                                       Candidate& found) {
  for (int advance = 0; advance < most_advances; ++advance) {
    const double gap = measure(piece, from + motion * found.t);
    // A move that ends touching has its hit now, so that rounding does not decide when.
    if (found.t == 1 && gap > slop_ / 2) return false;
    const double closing = -dot(piece.plane.normal, motion);
    if (found.t == 1 || gap <= slop_ / 64 || closing <= 0) break;
    found.t = std::min(found.t + gap / closing, 1.0);
  }
  if (dot(piece.plane.normal, found.plane.normal) > 0.999) found.plane = piece.plane;
  return true;
}

/// Whether a one-way piece is open to a body that touches it with this normal.
GRAZE_NOINLINE bool Solids::lets_through(SolidPiece& piece, Real2 position, Real2 normal) {
  const Real2 side = unit(widen(scene_.bodies.one_way(piece.body)));
  const double lean = dot(normal, side);
  if (lean < least_lean) return true;
  // A concave body must not hang by its top.
  const double lowest = dot(shape_.furthest_along(-normal), normal) + shape_.radius();
  const double own = shape_.lowest_along(piece.part, normal);
  if (own > lowest + deepest_touch_) return true;

  const Hull& hull = hull_of(piece);
  if (has_face(hull, normal)) return false;
  const bool has_steeper_face = std::any_of(
      hull.normals, hull.normals + hull.face_count(),
      [&](Real2 face) { return dot(face, side) >= least_lean && dot(face, side) < lean; });
  if (lean < least_corner_lean && !has_steeper_face) return true;
  // A body on its way through one piece must not catch on the corner of the next.
  const Box reach = grown(piece.core, piece.radius + static_cast<float>(slop_));
  return std::any_of(pieces_.begin(), pieces_.end(), [&](SolidPiece other) {
    return other.is_one_way && overlap(reach, other.core) &&
           measure(other, position) < -deepest_touch_;
  });
}

bool Solids::is_behind(const Candidate& candidate, const HalfPlane& plane) {
  const double extent = is_same_normal(candidate.plane.normal, plane.normal)
                            ? candidate.plane.offset
                            : extent_along(pieces_[candidate.piece], plane.normal);
  return extent <= plane.offset + slop_ / 2;
}

/// A piece that lies wholly behind the plane of another, but not the other behind its own, meets
/// the body only at a seam.
GRAZE_NOINLINE void Solids::mark_hidden() {
  for (Candidate& candidate : candidates_) {
    candidate.is_hidden = std::any_of(candidates_.begin(), candidates_.end(), [&](auto& other) {
      return !is_same_normal(candidate.plane.normal, other.plane.normal) &&
             is_behind(candidate, other.plane) && !is_behind(other, candidate.plane);
    });
  }
}

/// A tip that lands on a seam, or in a corner, may enter a piece past its end, through a side of
/// the body's own. If that side leads into another piece, the face beside it is the true surface.
GRAZE_NOINLINE void Solids::close_notch(Candidate& candidate, Real2 at, Real2 motion) {
  SolidPiece& piece = pieces_[candidate.piece];
  const Hull& hull = hull_of(piece);
  if (has_face(hull, candidate.plane.normal)) return;
  for (const Real2 face : std::span(hull.normals, hull.face_count())) {
    if (dot(face, motion) >= 0) continue;
    const HalfPlane plane{face, extent_along(piece, face)};
    if (std::fabs(plane.distance(at)) > slop_) continue;
    const Real2 onward = at + unit(along_plane(-face, candidate.plane.normal)) * (32 * slop_);
    const auto is_in_the_way = [&](SolidPiece other) {
      return std::fabs(measure(other, at)) <= slop_ && measure(other, onward) < -2 * slop_;
    };
    if (std::none_of(pieces_.begin(), pieces_.end(), is_in_the_way)) continue;
    candidate.plane = plane;
    return;
  }
}

inline void Solids::hide_seams(Real2 from, Real2 motion) {
  bool normals_differ = false;
  for (Candidate& candidate : candidates_) {
    // A round body has no tip.
    const bool may_have_tip = shape_.placed().radius == 0 || !shape_.is_convex();
    const bool are_boxes =
        pieces_[candidate.piece].is_box && shape_.core(0).is_box && shape_.is_convex();
    if (may_have_tip && !are_boxes && candidate.t <= 1) {
      close_notch(candidate, from + motion * candidate.t, motion);
    }
    normals_differ =
        normals_differ || !is_same_normal(candidate.plane.normal, candidates_[0].plane.normal);
  }
  if (normals_differ) mark_hidden();
}

GRAZE_NOINLINE GRAZE_FLATTEN std::optional<SweepHit> Solids::sweep(Real2 position, Real2 motion) {
  cover(position, motion);
  if (pieces_.size() == 0) return std::nullopt;
  candidates_.reset(pieces_.size());
  Candidate* end = candidates_.begin();
  double t = 1;
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    if (!cast(pieces_[i], position, motion, *end)) continue;
    t = std::min(t, end->t);
    end->piece = i;
    end++->is_hidden = false;
  }
  candidates_.resize(static_cast<std::size_t>(end - candidates_.begin()));
  if (candidates_.size() == 0) return std::nullopt;

  const Real2 from = std::exchange(position, position + motion * t);
  if (candidates_.size() > 1) {
    end = std::remove_if(candidates_.begin(), end, [&](const Candidate& candidate) {
      const double gap = (t - candidate.t) * dot(candidate.plane.normal, motion);
      return gap > slop_;
    });
    candidates_.resize(static_cast<std::size_t>(end - candidates_.begin()));
  }
  hide_seams(from, motion);
  const Candidate* first = std::min_element(
      candidates_.begin(), end, [&](auto& p, auto& q) { return precedes(p, q, position); });
  const auto [normal, offset] = first->plane;
  if (std::fabs(first->plane.distance(position)) <= slop_) {
    if (normal.y == 0) position.x = offset * normal.x + 0.0;
    if (normal.x == 0) position.y = offset * normal.y + 0.0;
  }
  return SweepHit{t, position, normal, pieces_[first->piece].body, first->piece};
}

std::span<const ContactPlane> Solids::planes(Real2 position, Real2 motion, double margin) {
  cover(position, motion, margin);
  const auto measure_fully = [&](SolidPiece& piece, Real2 at) {
    const bool is_exact = piece.is_box && shape_.core(piece.part).is_box;
    return is_exact ? measure(piece, at) : measure_hulls(piece, at);
  };
  const auto least_gap = [&](const HalfPlane& plane) {
    return plane.distance(position) + std::min(dot(plane.normal, motion), 0.0);
  };
  candidates_.clear();
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    SolidPiece& piece = pieces_[i];
    const double gap = measure_fully(piece, position);
    if (least_gap(piece.plane) > margin || (piece.is_one_way && gap < -deepest_touch_)) continue;
    Candidate found{
        .plane = piece.plane, .t = gap < -slop_ ? 0 : 2.0, .piece = i, .is_hidden = false};
    const bool is_crossed = gap >= -slop_ && least_gap(piece.plane) < std::min(gap, 0.0);
    if (is_crossed && !cast(piece, position, motion, found)) {
      // A miss is nearest at its end, or else where the normal is square to the motion.
      found.t = 2;
      measure_fully(piece, position + motion);
      found.plane = piece.plane;
      for (const double side : {1.0, -1.0}) {
        const Real2 across = unit(left_of(motion)) * side;
        const HalfPlane plane{across, extent_along(piece, across)};
        if (least_gap(plane) > least_gap(found.plane)) found.plane = plane;
      }
      if (least_gap(found.plane) > margin || least_gap(found.plane) < -slop_) continue;
    }
    if (piece.is_one_way && lets_through(piece, position, found.plane.normal)) continue;
    candidates_.push_back(found);
  }

  hide_seams(position, motion);
  std::sort(candidates_.begin(), candidates_.end(), [&](const Candidate& p, const Candidate& q) {
    return p.is_hidden == q.is_hidden && p.t != q.t ? p.t < q.t : precedes(p, q, position);
  });
  planes_.clear();
  Candidate* const kept = candidates_.begin();
  for (const Candidate candidate : candidates_) {
    const auto hides = [&](const Candidate& other) { return is_behind(candidate, other.plane); };
    if (std::any_of(kept, kept + planes_.size(), hides)) continue;
    kept[planes_.size()] = candidate;
    planes_.push_back({candidate.plane.normal, candidate.plane.distance(position),
                       pieces_[candidate.piece].body});
  }
  return {planes_.data(), planes_.size()};
}

Real2 Solids::slide(Real2 position, Real2 motion) {
  AmongWalls rules;
  return collide_and_slide(*this, position, motion, rules);
}

}  // namespace graze::detail::motion
