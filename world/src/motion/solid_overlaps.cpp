// Solids: a body that has sunk into them a little, or stands at a step.

#include "motion/solid_measures.hpp"

namespace graze::detail::motion {
namespace {

/// Two sides that are nearer to parallel than this make a corridor, and no wedge.
constexpr double least_wedge_sine = 1.0 / 256;

/// Where a side of a box meets a surface, and is not inside it once a World has placed it.
float flush_against(float surface, float side, float outward) {
  const float at = surface - side;
  return (surface - (at + side)) * outward > 0 ? std::nextafter(at, outward * INFINITY) : at;
}

}  // namespace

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
    const bool is_wedge = dot(before, way) < 0 && std::fabs(cross(before, way)) > least_wedge_sine;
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
    if (depth == depths[0]) {
      result.y = flush_against(solid.max_y, sides.min_y, 1);
    } else if (depth == depths[1]) {
      result.y = flush_against(solid.min_y, sides.max_y, -1);
    } else {
      result.x = depth == depths[2] ? flush_against(solid.max_x, sides.min_x, 1)
                                    : flush_against(solid.min_x, sides.max_x, -1);
    }
  }
  return result;
}

double Solids::flush_offset(const HalfPlane& plane) const {
  const auto [normal, offset] = plane;
  if (shape_.placed().form != Form::box || (normal.x != 0 && normal.y != 0)) return offset;
  const double outward = normal.x + normal.y;
  const double side = shape_.lowest_along(0, normal) * outward;
  return outward * flush_against(static_cast<float>(offset * outward + side),
                                 static_cast<float>(side), static_cast<float>(outward));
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
