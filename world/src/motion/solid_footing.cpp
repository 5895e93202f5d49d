// Solids: a body that rests on them, or has sunk into them a little.

#include "motion/solid_measures.hpp"

namespace graze::detail::motion {

/// The face for a piece's plane, where measuring has not given it.
GRAZE_NOINLINE Solids::Span Solids::face_of(const SolidPiece& piece) {
  const Real2 normal = piece.plane.normal;
  const Real2 along = left_of(normal);
  const auto span_of_hull = [&](const auto& hull, Real2 outward) {
    const double top = -hull.lowest_along(-outward) - slop_ / 4;
    std::pair<double, double> span{INFINITY, -INFINITY};
    for (const Real2 vertex : std::span(hull.vertices, hull.count)) {
      if (dot(vertex, outward) < top) continue;
      span = {std::min(span.first, dot(vertex, along)), std::max(span.second, dot(vertex, along))};
    }
    return span;
  };
  const auto span_of_box = [&](Real2 low, Real2 high, Real2 outward) {
    const double a = dot(along, {outward.x > 0 ? high.x : low.x, outward.y > 0 ? high.y : low.y});
    const double b = dot(along, {outward.x < 0 ? low.x : high.x, outward.y < 0 ? low.y : high.y});
    return std::pair{std::min(a, b), std::max(a, b)};
  };
  const Box& box = piece.core;
  const MovingShape::Core& core = shape_.core(0);
  const auto solid = piece.is_box
                         ? span_of_box({box.min_x, box.min_y}, {box.max_x, box.max_y}, normal)
                         : span_of_hull(piece.hull, normal);
  const auto own = core.is_box ? span_of_box(core.low, core.high, -normal)
                               : span_of_hull(shape_.hull(), -normal);
  return {solid.first - own.second + slop_, solid.second - own.first - slop_};
}

/// The candidate on whose face a position lies furthest from an end, of those with some normal if
/// one is given.
inline const Solids::Candidate* Solids::floor_under(Real2 position, const Real2* normal) const {
  const Candidate* best = nullptr;
  double most = 0;
  for (const Candidate& floor : candidates_) {
    const double depth = pieces_[floor.piece].depth_in_face(position);
    if (depth <= 0 || (normal != nullptr && !is_same_normal(floor.plane.normal, *normal))) continue;
    const bool is_tie = best != nullptr &&
                        (depth == most || !is_same_normal(floor.plane.normal, best->plane.normal));
    if (is_tie ? !precedes(floor, *best, position) : depth < most) continue;
    best = &floor;
    most = depth;
  }
  return best;
}

inline SweepHit Solids::put_on(const Candidate& floor, Real2 position) const {
  const auto [normal, offset] = floor.plane;
  position = normal.x == 0 ? Real2{position.x, offset * normal.y + 0.0}
                           : position - up_ * (floor.plane.distance(position) / dot(normal, up_));
  return {0, position, normal, pieces_[floor.piece].body, floor.piece};
}

GRAZE_FLATTEN std::optional<SweepHit> Solids::resting_floor(Real2 position, double least_rise) {
  if (!shape_.is_convex()) return std::nullopt;
  candidates_.reset(pieces_.size());
  Candidate* end = candidates_.begin();
  const Candidate* on_arc = nullptr;
  for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
    SolidPiece& piece = pieces_[i];
    const Real2 normal = piece.plane.normal;
    if (dot(normal, up_) < least_rise || std::fabs(piece.plane.distance(position)) > slop_ / 2)
      continue;
    if (piece.is_one_way &&
        dot(normal, unit(widen(scene_.bodies.one_way(piece.body)))) < least_corner_lean)
      return std::nullopt;
    *end = {.plane = piece.plane, .t = 0, .piece = i, .is_hidden = false};
    if (!piece.is_arc && piece.face.low == INFINITY) piece.face = face_of(piece);
    if (piece.is_arc && !piece.is_one_way &&
        (on_arc == nullptr || precedes(*end, *on_arc, position))) {
      on_arc = end;
    }
    ++end;
  }
  candidates_.resize(static_cast<std::size_t>(end - candidates_.begin()));
  const Candidate* const on_face = floor_under(position, nullptr);
  if (on_face == nullptr && on_arc == nullptr) return std::nullopt;
  return put_on(on_face != nullptr ? *on_face : *on_arc, position);
}

GRAZE_FLATTEN std::optional<SweepHit> Solids::glide(const SweepHit& floor, Real2 across) {
  const Real2 normal = floor.normal;
  const Real2 way = normal.x == 0 && up_.x == 0
                        ? across
                        : across - up_ * (dot(across, normal) / dot(normal, up_));
  const Real2 goal = floor.position + way;
  const Candidate* const next = floor_under(goal, &normal);
  if (next == nullptr || !covers(floor.position, way, 0)) return std::nullopt;
  const double surface = pieces_[floor.piece].plane.offset + slop_ / 2;
  for (SolidPiece& piece : pieces_) {
    const double closing = -dot(piece.plane.normal, way);
    const bool is_missed = closing <= least_closing(way) || piece.plane.distance(goal) > slop_ / 2;
    if (!is_missed && extent_along(piece, normal) > surface) return std::nullopt;
  }
  return put_on(*next, goal);
}

/// It has no normal if the body is less than a quarter of the slop deep in everything.
inline ContactPlane Solids::deepest_overlap(Real2 position) {
  cover(position, {});
  ContactPlane deepest{.normal = {}, .gap = -slop_ / 4};
  for (SolidPiece& piece : pieces_) {
    if (piece.plane.distance(position) >= -slop_ / 4) continue;
    const double gap = measure(piece, position, -slop_ / 4);
    if (gap >= -slop_ / 4) continue;
    const Real2 normal = piece.plane.normal;
    const bool is_deeper = std::tie(gap, deepest.normal.y, normal.x) <
                           std::tie(deepest.gap, normal.y, deepest.normal.x);
    if (!is_deeper || (filter_.stands_firm && scene_.bodies.is_dynamic(piece.body))) continue;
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

GRAZE_FLATTEN std::optional<ContactPlane> Solids::settle(Real2& position) {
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

Vec2 Solids::round_settled(Real2 position) {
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
