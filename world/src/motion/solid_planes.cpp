// Solids: measuring the pieces, and casting against them.

#include <tuple>

#include "motion/sliding.hpp"

namespace graze::detail::motion {
namespace {

/// A grazing hit on a round shape is the slowest, and has a quarter of its gap left each time.
constexpr int most_advances = 40;

/// A surface that leans less than this toward the solid side of a one-way body is its flank.
constexpr double least_lean = 0.01;
/// The corner of a one-way body holds only what bears on it from within 45 degrees of that side.
constexpr double least_corner_lean = 0.707;

/// A motion that was made to lie along a plane closes on it by no more than this, by rounding.
double least_closing(Real2 motion) { return taxicab_length(motion) * 0x1p-40; }

bool is_same_normal(Real2 a, Real2 b) { return a.x == b.x && a.y == b.y; }

template <class Hull>
bool has_face(const Hull& hull, Real2 normal) {
  return std::any_of(hull.normals, hull.normals + hull.face_count(),
                     [&](Real2 own) { return dot(own, normal) > 1 - 0x1p-30; });
}

}  // namespace

const Solids::Hull& Solids::hull_of(SolidPiece& piece) {
  const Box& core = piece.core;
  if (piece.hull.count == 0) {
    set_to_box(piece.hull, {core.min_x, core.min_y}, {core.max_x, core.max_y});
  }
  return piece.hull;
}

/// Sets the piece's plane to the one that parts it best from the body, and returns the gap. Where
/// that is more than the slop, it may be too small.
inline double Solids::measure(SolidPiece& piece, Real2 position) {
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
  if (const double past = std::min(gaps.x, gaps.y); is_exact && radius > 0 && past > 0) {
// The start of an arc counts as the face before it, until it has fallen away by some slop.
const bool has_face = normal.x == 0 ? low.x < high.x : low.y < high.y;
if (!has_face || past * past > radius * slop_ / 2) normal = unit(position - corner);
}
  piece.plane = {normal, dot(normal, corner) + radius};
  const double gap = piece.plane.distance(position);
  return is_exact || gap > slop_ ? gap : measure_hulls(piece, position);
}

GRAZE_NOINLINE double Solids::measure_hulls(SolidPiece& piece, Real2 position) {
  const auto [gap, normal] = shape_.with_part(
      piece.part, [&](const auto& part) { return separation(hull_of(piece), part, position); });
  piece.plane = {normal, dot(normal, position) - gap};
  return gap;
}

/// The offset of the plane with this normal on which the body just touches a piece.
double Solids::extent_along(SolidPiece& piece, Real2 normal) {
  return shape_.with_part(piece.part, [&](const auto& part) {
    return -gap_along(hull_of(piece), part, Real2{}, normal);
  });
}

/// Conservative advancement, toward one slop deep. The normal is taken there, since at a seam the
/// body only touches the side of the next tile, and can enter it only through the surface.
inline bool Solids::cast(SolidPiece& piece, Real2 from, Real2 motion, Candidate& found) {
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
  const double own = shape_.with_part(piece.part, [&](auto& p) { return p.lowest_along(normal); });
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

/// A tip that lands on a seam, or in a corner, may enter a piece past its end, through a side of the
/// body's own. If that side leads into another piece, the face beside it is the true surface.
GRAZE_NOINLINE void Solids::close_notches(Real2 from, Real2 motion) {
  for (const Candidate& candidate : candidates_) {
    SolidPiece& piece = pieces_[candidate.piece];
    piece.plane = candidate.plane;
    const Hull& hull = hull_of(piece);
    const Real2 at = from + motion * candidate.t;
    for (const Real2 face : std::span(hull.normals, candidate.t > 1 ? 0 : hull.face_count())) {
      const Real2 onward = along_plane(-face, candidate.plane.normal);
      const auto is_in_the_way = [&](const Candidate& other) {
        return other.t <= 1 && dot(onward, other.plane.normal) < -least_closing(face) &&
               std::fabs(other.plane.distance(at)) <= slop_;
      };
      if (dot(face, motion) >= 0 ||
          std::none_of(candidates_.begin(), candidates_.end(), is_in_the_way)) {
        continue;
      }
      const HalfPlane plane{face, extent_along(piece, face)};
      if (std::fabs(plane.distance(at)) <= slop_) piece.plane = plane;
    }
  }
  for (Candidate& candidate : candidates_) candidate.plane = pieces_[candidate.piece].plane;
}

inline void Solids::hide_seams(Real2 from, Real2 motion) {
  const auto normals_differ = [&] {
    const Candidate* first = nullptr;
    for (const Candidate& candidate : candidates_) {
      if (candidate.is_hidden) continue;
      if (first != nullptr && !is_same_normal(first->plane.normal, candidate.plane.normal))
        return true;
      first = &candidate;
    }
    return false;
  };
  if (!normals_differ()) return;
  mark_hidden();
  if (!normals_differ()) return;
  close_notches(from, motion);
  mark_hidden();
}

/// Of several pieces in one line, the one nearest to the body's middle speaks for all.
inline bool Solids::precedes(const Candidate& p, const Candidate& q, Real2 position) const {
  const Vec2 middle = rounded(position + shape_.middle());
  const auto remoteness = [&](const Candidate& candidate) {
    const Real2 way = widen(clamped(middle, pieces_[candidate.piece].core)) - widen(middle);
    return dot(way, way);
  };
  if (p.is_hidden != q.is_hidden) return q.is_hidden;
  if (const double lead = remoteness(q) - remoteness(p); lead != 0) return lead > 0;
  const auto place = [&](const Candidate& candidate) {
    const SolidPiece& piece = pieces_[candidate.piece];
    const auto [normal, offset] = candidate.plane;
    return std::tuple{piece.core.min_x, piece.core.min_y, piece.core.max_x, piece.core.max_y,
                      -normal.y,        normal.x,         -offset,          piece.body};
  };
  return place(p) < place(q);
}

GRAZE_FLATTEN std::optional<SweepHit> Solids::sweep(Real2 position, Real2 motion) {
  cover(position, motion);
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
  const Candidate* first = candidates_.begin();
  if (end - first > 1) {
    end = std::remove_if(candidates_.begin(), end, [&](const Candidate& candidate) {
      const double gap = (t - candidate.t) * dot(candidate.plane.normal, motion);
      return gap > slop_;
    });
    candidates_.resize(static_cast<std::size_t>(end - first));
    hide_seams(from, motion);
    first = std::min_element(candidates_.begin(), end,
                             [&](auto& p, auto& q) { return precedes(p, q, position); });
  }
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

/// It has no normal if the body is less than a quarter of the slop deep in everything.
inline ContactPlane Solids::deepest_overlap(Real2 position) {
  cover(position, {});
  ContactPlane deepest{.normal = {}, .gap = -slop_ / 4};
  for (SolidPiece& piece : pieces_) {
    if (piece.plane.distance(position) >= -slop_ / 4) continue;
    const double gap = measure(piece, position);
    const Real2 normal = piece.plane.normal;
    const bool is_deeper = std::tie(gap, deepest.normal.y, normal.x) <
                           std::tie(deepest.gap, normal.y, deepest.normal.x);
    if (!is_deeper || gap >= -slop_ / 4) continue;
    if (piece.is_one_way && (gap < -deepest_touch_ || lets_through(piece, position, normal))) {
      continue;
    }
    deepest = {normal, gap, piece.body};
  }
  return deepest;
}

/// Goes as much of a short way as takes the body no deeper than the slop into anything.
GRAZE_NOINLINE void Solids::nudge(Real2& position, Real2 way) {
  cover(position, way);
  double share = 1;
  for (SolidPiece& piece : pieces_) {
    const double gap = measure(piece, position);
    const double closing = -dot(piece.plane.normal, way);
    if (closing <= least_closing(way) || (piece.is_one_way && gap < -deepest_touch_)) continue;
    share = std::min(share, std::max(gap + 0.75 * slop_, 0.0) / closing);
  }
  position = position + way * share;
}

std::optional<ContactPlane> Solids::settle(Real2& position) {
  constexpr int most_nudges = 4;
  Real2 before;
  for (int nudges = 0;; ++nudges) {
    const ContactPlane deepest = deepest_overlap(position);
    if (deepest.gap < -deepest_touch_) return deepest;
    if (deepest.gap >= -slop_ / 4) return std::nullopt;
if (nudges == most_nudges) {
// A thin shape that is left this deep lies in a seam.
const bool has_skin = shape_.is_convex() && shape_.radius() == 2 * slop_;
return has_skin && deepest.gap < -1.5 * slop_ ? std::optional(deepest) : std::nullopt;
}
    Real2 way = nudges == 0 && dot(deepest.normal, up_) > 0.5 ? up_ : deepest.normal;
    // The way out of a wedge is along its other side.
    const bool is_wedge = dot(before, way) < 0 && std::fabs(cross(before, way)) > 0x1p-8;
    if (is_wedge) way = left_of(before);
    nudge(position, way * (-deepest.gap / dot(way, deepest.normal)));
    before = deepest.normal;
  }
}

Vec2 Solids::round(Real2 position) {
  update_slop(position);
  settle(position);
  Vec2 result = rounded(position);
  if (shape_.placed().form != Form::box) return result;
  // A World places the box in float32, which rounds once more.
  const Box& sides = shape_.bounds();
  for (const SolidPiece& piece : pieces_) {
    const Box& solid = piece.core;
    const std::array<float, 4> depths{
        solid.max_y - (result.y + sides.min_y), (result.y + sides.max_y) - solid.min_y,
        solid.max_x - (result.x + sides.min_x), (result.x + sides.max_x) - solid.min_x};
    const float depth = std::min(std::min(depths[0], depths[1]), std::min(depths[2], depths[3]));
    if (depth <= 0 || depth > slop_ / 2 || !piece.is_box || piece.radius != 0) continue;
    const auto flush = [](float surface, float side, float outward) {
      const float at = surface - side;
      return (surface - (at + side)) * outward > 0 ? std::nextafter(at, outward * INFINITY) : at;
    };
    if (depth == depths[0]) {
      result.y = flush(solid.max_y, sides.min_y, 1);
    } else if (depth == depths[1]) {
      result.y = flush(solid.min_y, sides.max_y, -1);
    } else {
      result.x = depth == depths[2] ? flush(solid.max_x, sides.min_x, 1)
                                    : flush(solid.min_x, sides.max_x, -1);
    }
  }
  return result;
}

double Solids::depth_along(Real2 position, Real2 direction, std::uint32_t other) {
  cover(position, {});
  double depth = 0;
  for (SolidPiece& piece : pieces_) {
    if (piece.body != other || measure(piece, position) >= -deepest_touch_) continue;
    depth = std::max(depth, extent_along(piece, direction) - dot(direction, position));
  }
  return depth;
}

double Solids::top_of(const SweepHit& hit) {
  const Hull& hull = hull_of(pieces_[hit.piece]);
  return hull.radius - hull.lowest_along(-up_);
}

std::optional<double> Solids::ledge_height(const SweepHit& hit, double least_rise) {
  const Hull& hull = hull_of(pieces_[hit.piece]);
  if (dot(hit.normal, up_) <= 0 || has_face(hull, hit.normal)) return std::nullopt;
  const double steepest = std::sqrt(1 - least_rise * least_rise);
  const Real2 corner =
      *std::max_element(hull.vertices, hull.vertices + hull.count,
                        [&](Real2 a, Real2 b) { return dot(a - b, hit.normal) < 0; });
  for (SolidPiece& piece : pieces_) {
    const Hull& other = hull_of(piece);
    for (std::size_t i = 0; i < other.count; ++i) {
      if (taxicab_length(other.vertices[i] - corner) > slop_) continue;
      for (const std::size_t next : {i + 1, i + other.count - 1}) {
        const Real2 edge = other.vertices[next % other.count] - other.vertices[i];
        if (dot(edge, up_) > steepest * length(edge) + slop_) return std::nullopt;
      }
    }
  }
  return dot(corner, up_) + hull.radius;
}

}  // namespace graze::detail::motion
