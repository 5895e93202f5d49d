#pragma once

// Tests of small rings with one pair a lane. Each proves what it can, and leaves the rest open.

#include "collide/lanes/rings.hpp"
#include "lanes/filters.hpp"

namespace graze::detail {
namespace {

/// One bit a lane.
struct Proof {
  unsigned hits;
  unsigned misses;

  [[nodiscard]] unsigned decided() const { return hits | misses; }
};

/// The separating axis test takes time as the square of this.
constexpr std::size_t max_convex = 12;

/// Yes where a ring is surely convex and anticlockwise, no where surely convex and clockwise: every
/// turn goes one way, and the edges start to rise only once.
inline Verdict convex_winding(const Rings& rings) {
  const Points first = rings.vertices[1] - rings.vertices[0];
  Points edge = first;
  Floats rises(0);
  Verdict left{.yes = every_lane(), .no = every_lane()};
  for (std::size_t k = 1; k <= rings.most; ++k) {
    const Floats index(static_cast<float>(k));
    const Points next = k == rings.most ? first
                                        : select(index < rings.sizes,
                                                 rings.vertices[k + 1] - rings.vertices[k], first);
    const Verdict turn = positive(rounded_cross(edge, next));
    const Mask spare = index > rings.sizes;
    left = {left.yes & (turn.yes | spare), left.no & (turn.no | spare)};
    rises = rises + select((edge.y <= Floats(0)) & (next.y > Floats(0)), Floats(1), Floats(0));
    edge = next;
  }
  const Mask once = rises == Floats(1);
  return {left.yes & once, left.no & once};
}

/// Whether some edge of `a` has all of `b` strictly outside it.
inline Verdict has_separating_edge(const Rings& a, Mask anticlockwise, const Rings& b) {
  // Near their own origin the products are small, and so is their error.
  const Points origin = a.vertices[0];
  Points others[max_convex];
  Floats span(0);
  for (std::size_t j = 0; j < b.most; ++j) {
    others[j] = b.vertices[j] - origin;
    span = max(span, taxicab_length(others[j]));
  }
  const Floats sense = select(anticlockwise, Floats(1), Floats(-1));
  Verdict separated{.yes = no_lane(), .no = every_lane()};
  for (std::size_t k = 0; k < a.most; ++k) {
    const Points edge = a.vertices[k + 1] - a.vertices[k];
    const Points outward{edge.y * sense, -edge.x * sense};
    const Points corner = a.vertices[k] - origin;
    Floats nearest = dot(outward, others[0]);
    for (std::size_t j = 1; j < b.most; ++j) nearest = min(nearest, dot(outward, others[j]));
    const Floats size = taxicab_length(edge);
    const Verdict gap = positive(
        {nearest - dot(outward, corner), size * (span + taxicab_length(corner)) * slack + tiny});
    separated = either(separated, {gap.yes, gap.no | (size == Floats(0))});
  }
  return separated;
}

inline Proof convex_rings_touch(const Rings& a, const Rings& b) {
  const Verdict a_winding = convex_winding(a);
  const Verdict b_winding = convex_winding(b);
  const unsigned convex = bits((a_winding.yes | a_winding.no) & (b_winding.yes | b_winding.no));
  if (convex == 0) return {0, 0};
  const Verdict separated =
      either(has_separating_edge(a, a_winding.yes, b), has_separating_edge(b, b_winding.yes, a));
  return {convex & bits(separated.no), convex & bits(separated.yes)};
}

inline Boxes box_around(const Rings& rings) {
  Boxes box{rings.vertices[0], rings.vertices[0]};
  for (std::size_t k = 1; k < rings.most; ++k)
    box = joined(box, {rings.vertices[k], rings.vertices[k]});
  return box;
}

inline Points middle_of(const Boxes& box) {
  return {(box.min.x + box.max.x) * 0.5F, (box.min.y + box.max.y) * 0.5F};
}

/// What one pass over a ring learns about its side that faces a target.
struct Front {
  Points nearest_vertex;
  /// The least that a vertex lies from the target, measured along the direction.
  Floats gap;
};

inline Front front_of(const Rings& rings, Points target, Points direction) {
  Front front{target, Floats(infinity)};
  Floats nearest(infinity);
  for (std::size_t k = 0; k < rings.most; ++k) {
    const Points way = target - rings.vertices[k];
    const Floats distance = length_squared(way);
    front = {select(distance < nearest, rings.vertices[k], front.nearest_vertex),
             min(front.gap, dot(way, direction))};
    nearest = min(nearest, distance);
  }
  return front;
}

/// The crossing count, for a point that is no further than `span` from any vertex along either
/// axis. A point on an edge that the ray does not cross may get either answer, and is inside
/// anyway.
inline unsigned surely_holds(const Rings& rings, Points point, Floats span) {
  Ints odd(0);
  Floats closest_call(infinity);
  Points from = rings.vertices[0] - point;
  for (std::size_t k = 1; k <= rings.most; ++k) {
    const Points to = rings.vertices[k] - point;
    const Floats side = cross(from, to);
    // Only the sign bits count: whether the ends lie on both sides of the ray, and the edge behind.
    const Ints straddles = as_ints(from.y) ^ as_ints(to.y);
    odd = odd ^ (straddles & (as_ints(side) ^ as_ints(to.y)));
    closest_call =
        min(closest_call, select(to_floats(straddles) < Floats(0), abs(side), Floats(infinity)));
    from = to;
  }
  return sign_bits(as_floats(odd)) & bits(closest_call > span * span * (2 * slack) + tiny);
}

/// Most pairs of any shape have a quick proof: a gap between them along the line through their
/// middles, or else one ring's vertex nearest to the other's middle lies in the other.
inline Proof rings_clearly_touch(const Rings& a, const Rings& b) {
  const Boxes a_box = box_around(a);
  const Boxes b_box = box_around(b);
  const Boxes both = joined(a_box, b_box);
  const Floats span = max(both.max.x - both.min.x, both.max.y - both.min.y);
  const Points onward = middle_of(b_box) - middle_of(a_box);
  const Front of_a = front_of(a, middle_of(b_box), onward);
  const Front of_b = front_of(b, middle_of(a_box), splat(Vec2{}) - onward);
  // Each gap reaches to the other ring's middle, so together they cover the line once too often.
  const Floats gap = of_a.gap + of_b.gap - length_squared(onward);
  const Floats error = taxicab_length(onward) * span * (2 * slack) + tiny;
  return {surely_holds(b, of_a.nearest_vertex, span) | surely_holds(a, of_b.nearest_vertex, span),
          bits(apart(a_box, b_box) | (gap > error))};
}

}  // namespace
}  // namespace graze::detail
