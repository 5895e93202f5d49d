// Solids: how far a body can walk or fly before it must be swept.
//
// Whether a stretch holds a position depends only on the pieces near that position, and not on how
// long a stretch was asked for. So a long one gives the very answers that short ones would.

#include "motion/solid_measures.hpp"

namespace graze::detail::motion {
namespace {

/// A stretch keeps this many slops clear of all but its floors, and of the ends of those.
constexpr double stretch_margin = 2;

/// The planes that cut off the sharp corners of a round pair lean this far from the floor.
constexpr double bevel = 1.0 / 16;

Vec2 rounded_outward(Real2 point, double outward) {
  return rounded(point +
                 Real2{std::fabs(point.x), std::fabs(point.y)} * (outward * float_rounding / 2));
}

}  // namespace

/// The positions at which a flat side of the piece or of the body parts the two. It may be empty.
inline Span Solids::face_of(SolidPiece& piece, Real2 normal) {
  const Real2 along = left_of(normal);
  const auto span_of_hull = [&](const auto& hull, Real2 outward) {
    const double top = -hull.lowest_along(-outward) - slop_ * slop_share;
    Span span;
    for (const Real2 vertex : std::span(hull.vertices, hull.count)) {
      if (dot(vertex, outward) < top) continue;
      span = {std::min(span.low, dot(vertex, along)), std::max(span.high, dot(vertex, along))};
    }
    return span;
  };
  const auto span_of_box = [&](Real2 low, Real2 high, Real2 outward) {
    const double a = dot(along, {outward.x > 0 ? high.x : low.x, outward.y > 0 ? high.y : low.y});
    const double b = dot(along, {outward.x < 0 ? low.x : high.x, outward.y < 0 ? low.y : high.y});
    return Span{std::min(a, b), std::max(a, b)};
  };
  const Box& box = piece.core;
  const MovingShape::Core& core = shape_.core(0);
  const Span solid = piece.is_box
                         ? span_of_box({box.min_x, box.min_y}, {box.max_x, box.max_y}, normal)
                         : span_of_hull(piece.hull, normal);
  const Span own = core.is_box ? span_of_box(core.low, core.high, -normal)
                               : span_of_hull(shape_.hull(), -normal);
  const double margin = stretch_margin * slop_;
  return {solid.low - own.high + margin, solid.high - own.low - margin};
}

inline bool Solids::may_be_floor(const SolidPiece& piece, Real2 normal) const {
  // `face_under` would give the plane of a side that only nearly has this normal.
  const auto is_askew = [&](Real2 own) {
    return dot(own, normal) > same_direction && !is_same_normal(own, normal);
  };
  const bool is_upright = normal.x == 0 || normal.y == 0;
  if (piece.is_box
          ? !is_upright && std::max(std::fabs(normal.x), std::fabs(normal.y)) > same_direction
          : std::any_of(piece.hull.normals, piece.hull.normals + piece.hull.count, is_askew)) {
    return false;
  }
  return !piece.is_one_way ||
         dot(normal, unit(widen(scene_.bodies.one_way(piece.body)))) >= least_corner_lean;
}

GRAZE_FLATTEN std::optional<Solids::Face> Solids::face_under(Real2 position, double least_rise) {
  std::optional<Face> found;
  for (SolidPiece& piece : pieces_) {
    const auto holds = [&](Real2 normal) {
      if (dot(normal, up_) < least_rise) return false;
      const HalfPlane plane{normal + Real2{}, extent_along(piece, normal)};
      if (std::fabs(plane.distance(position)) > slop_ / 2) return false;
      const auto [low, high] = face_of(piece, normal);
      const double place = cross(normal, position);
      if (place < low - slop_ / 2 || place > high + slop_ / 2) return false;
      found = {plane, {low, high}, piece.body};
      return true;
    };
    if (piece.is_box && shape_.core(0).is_box) {
      if (holds({0, 1}) || holds({0, -1}) || holds({1, 0}) || holds({-1, 0})) break;
      continue;
    }
    const Hull& hull = hull_of(piece);
    if (std::any_of(hull.normals, hull.normals + hull.face_count(), holds)) break;
    const bool is_on_own_face = shape_.with_part(0, [&](const auto& own) {
      return std::any_of(own.normals, own.normals + own.face_count(), [&](Real2 normal) {
        return dot(normal, up_) <= -least_rise && !has_face(hull, -normal) && holds(-normal);
      });
    });
    if (is_on_own_face) break;
  }
  return found;
}

/// The corners of a box of positions, outside which the body is far from a piece.
inline std::pair<Real2, Real2> Solids::positions_near(const SolidPiece& piece) const {
  const Box& own = shape_.bounds();
  const Box& core = piece.core;
  const double reach = piece.radius + margin_in_slops * slop_;
  return {{core.min_x - reach - own.max_x, core.min_y - reach - own.max_y},
          {core.max_x + reach - own.min_x, core.max_y + reach - own.min_y}};
}

/// The part of a span of a plane that may be within the margin of a piece. It may be empty.
inline Span Solids::blocked_by(SolidPiece& piece, const HalfPlane& plane, Span span) {
  const auto is_cut_away = [&](Real2 side) {
    const double room =
        extent_along(piece, side) + stretch_margin * slop_ - dot(side, plane.normal) * plane.offset;
    const double slope = cross(plane.normal, side);
    if (slope > 0) span.high = std::min(span.high, room / slope);
    if (slope < 0) span.low = std::max(span.low, room / slope);
    return span.low > span.high || (slope == 0 && room < 0);
  };
  const auto [first, last] = positions_near(piece);
  const Real2 from = point_at(plane, span.low);
  const Real2 to = point_at(plane, span.high);
  const Real2 gaps = upper(first - upper(from, to), lower(from, to) - last);
  if (gaps.x > 0 || gaps.y > 0) return {};

  const Convex<Real2>& own = shape_.hull();
  const bool misses =
      (!piece.is_box && std::any_of(piece.hull.normals,
                                    piece.hull.normals + piece.hull.face_count(), is_cut_away)) ||
      (!shape_.core(0).is_box && std::any_of(own.normals, own.normals + own.face_count(),
                                             [&](Real2 normal) { return is_cut_away(-normal); }));
  if (misses) return {};
  if (piece.radius + shape_.radius() != 0) {
    const Real2 upright = plane.normal * std::sqrt(1 - bevel * bevel);
    const Real2 lean = left_of(plane.normal) * bevel;
    if (is_cut_away(upright + lean) || is_cut_away(upright - lean)) return {};
  }
  const bool is_past_bounds =
      is_cut_away({1, 0}) || is_cut_away({-1, 0}) || is_cut_away({0, 1}) || is_cut_away({0, -1});
  return is_past_bounds ? Span{} : span;
}

/// Drops the floors that lie within others, and gives each of the rest its half of any overlap.
inline void Solids::share_out_floors() {
  std::sort(floors_.begin(), floors_.end(), [](const FloorSpan& p, const FloorSpan& q) {
    return std::tie(p.start, q.end, p.body) < std::tie(q.start, p.end, q.body);
  });
  std::size_t kept = 0;
  for (FloorSpan next : floors_) {
    if (kept != 0) {
      FloorSpan& last = floors_[kept - 1];
      if (next.end <= last.end) continue;
      if (next.start < last.end) next.start = last.end = (next.start + last.end) / 2;
    }
    floors_[kept++] = next;
  }
  floors_.resize(kept);
}

GRAZE_FLATTEN Stretch Solids::stretch(const HalfPlane& plane, Real2 from, Real2 to, Span span) {
  const Real2 normal = plane.normal;
  Stretch stretch;
  stretch.plane = plane;
  const float place = stretch.place_of(from);
  const float least = std::min(place, stretch.place_of(to));
  const float most = std::max(place, stretch.place_of(to));
  Span free{std::min<double>(span.low, least) - slop_, std::max<double>(span.high, most) + slop_};
  const bool is_forward = free.high - place >= place - free.low;

  floors_.clear();
  obstacles_.clear();
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    SolidPiece& piece = pieces_[i];
    const double extent = extent_along(piece, normal);
    if (extent < plane.offset - stretch_margin * slop_) continue;
    const bool is_level = extent == plane.offset && may_be_floor(piece, normal);
    if (const auto [low, high] = is_level ? face_of(piece, normal) : Span{}; low < high) {
      floors_.push_back({static_cast<float>(low), static_cast<float>(high), piece.body});
    } else {
      obstacles_.push_back(i);
    }
  }
  if (floors_.size() == 0) return stretch;
  share_out_floors();
  free.low = std::max<double>(free.low, floors_[0].start);
  free.high = std::min<double>(free.high, floors_[floors_.size() - 1].end);
  if (least < free.low || most >= free.high) return stretch;

  for (const std::uint32_t i : obstacles_) {
    const auto [low, high] = blocked_by(pieces_[i], plane, free);
    if (low > high) continue;
    if (static_cast<float>(high) <= least) {
      free.low = high;
    } else if (most < static_cast<float>(low)) {
      free.high = low;
    } else {
      return stretch;
    }
  }

  std::size_t count = 0;
  std::size_t behind = 0;
  for (FloorSpan floor : floors_) {
    floor.start = std::max(floor.start, static_cast<float>(free.low));
    floor.end = std::min(floor.end, static_cast<float>(free.high));
    if (floor.start >= floor.end) continue;
    floors_[count++] = floor;
    behind += floor.end <= place ? 1 : 0;
  }
  // Those ahead are kept first.
  const std::size_t kept = std::min(count, Stretch::most_floors);
  const std::size_t first =
      std::min(is_forward ? behind : std::max(behind + 1, kept) - kept, count - kept);
  for (std::size_t i = 0; i < kept; ++i) {
    stretch.starts[i] = floors_[first + i].start;
    stretch.ends[i] = floors_[first + i].end;
    stretch.floors[i] = floors_[first + i].body;
  }
  stretch.plane.offset = flush_offset(plane);
  return stretch;
}

GRAZE_FLATTEN Box Solids::free_box(Real2 position, Real2 low, Real2 high) const {
  // What lies straight to one side leaves no choice of cut, so it goes first.
  for (const bool takes_corners : {false, true}) {
    for (const SolidPiece& piece : pieces_) {
      const auto [first, last] = positions_near(piece);
      if (first.x >= high.x || first.y >= high.y || last.x <= low.x || last.y <= low.y) continue;
      const Real2 gaps = upper(first - position, position - last);
      if (gaps.x <= 0 && gaps.y <= 0) return no_box;
      if (gaps.x > 0 && gaps.y > 0 && !takes_corners) continue;
      const auto axis = gaps.x > gaps.y ? &Real2::x : &Real2::y;
      if (position.*axis < first.*axis) {
        high.*axis = first.*axis;
      } else {
        low.*axis = last.*axis;
      }
    }
  }
  const Vec2 from = rounded_outward(low, 1);
  const Vec2 to = rounded_outward(high, -1);
  return {from.x, from.y, to.x, to.y};
}

Box Solids::same_slop_box(Real2 position) const {
  const Box& own = shape_.bounds();
  const double size = slop_ / slop_share;
  const Real2 below = lower({own.min_x, own.min_y}, {});
  const Real2 above = upper({own.max_x, own.max_y}, {});
  const auto both = [&](double at) { return Real2{at, at}; };
  Real2 low = both(slop_ - 2 * size) - below;
  Real2 high = both(2 * size - slop_) - above;
  // One side of the shape must also stay far enough from the origin.
  const Real2 beyond = both(size + slop_) - above;
  const Real2 before = both(-size - slop_) - below;
  const Real2 leads = upper(position - beyond, before - position);
  const auto axis = leads.x > leads.y ? &Real2::x : &Real2::y;
  if (position.*axis >= beyond.*axis) {
    low.*axis = beyond.*axis;
  } else {
    high.*axis = before.*axis;
  }
  return {rounded(low).x, rounded(low).y, rounded(high).x, rounded(high).y};
}

}  // namespace graze::detail::motion
