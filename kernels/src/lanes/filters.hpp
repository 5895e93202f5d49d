#pragma once

// The float32 predicates. Each says yes or no only where rounding cannot have changed the answer;
// docs/routines.md derives the bounds. With u = 2^-24, `slack` is 8u.

#include "lanes/geometry.hpp"

namespace graze::detail {
namespace {

constexpr float slack = 0x1p-21F;
/// More than all the underflows of one formula can lose.
constexpr float tiny = 0x1p-120F;

/// A lane with neither set is too close to call.
struct Verdict {
  Mask yes;
  Mask no;
};

inline Verdict either(Verdict a, Verdict b) { return {a.yes | b.yes, a.no & b.no}; }
inline Verdict both(Verdict a, Verdict b) { return {a.yes & b.yes, a.no | b.no}; }

/// The live lanes that hit, with `exactly(item)` deciding those too close to call.
template <class At, class Exactly>
inline unsigned settle(Verdict verdict, At at, Exactly exactly) {
  unsigned hits = bits(verdict.yes) & at.live();
  const unsigned unsure = ~bits(verdict.yes | verdict.no) & at.live();
  if (unsure != 0) [[unlikely]] {
    for_each_lane(unsure,
                  [&](std::size_t lane) { hits |= unsigned{exactly(at.item(lane))} << lane; });
  }
  return hits;
}

/// Bounds on a squared distance, wide enough to cover the error of what it is compared with too.
struct Reach {
  Floats low;
  Floats high;
};

inline Reach reach_between(Floats least_radius, Floats most_radius) {
  return {least_radius * least_radius * (1 - 2 * slack) - tiny,
          most_radius * most_radius * (1 + 2 * slack) + tiny};
}
inline Reach reach_of(Floats radius) { return reach_between(radius, radius); }

/// For a path that may lie up to `drift` from where it was computed to be.
inline Reach reach_of(Floats radius, Floats drift) {
  const Floats doubt = drift + radius * slack;
  return reach_between(max(radius - doubt, Floats(0)), radius + doubt);
}

inline Verdict within(Points offset, Reach reach) {
  const Floats distance = length_squared(offset);
  const Mask near = distance < reach.low;
  const Mask far = distance > reach.high;
  return {.yes = near, .no = far};
}

// Compares squared lengths, so there is no square root.
inline Verdict circles_touch(const Circles& a, const Circles& b) {
  return within(b.centre - a.centre, reach_of(a.radius + b.radius));
}

/// A sum of two products of differences, and a bound on its error.
struct Rounded {
  Floats value;
  Floats error;
};

inline Rounded sum_of(Floats left, Floats right) {
  return {left + right, (abs(left) + abs(right)) * slack + tiny};
}
inline Rounded rounded_dot(Points a, Points b) { return sum_of(a.x * b.x, a.y * b.y); }
inline Rounded rounded_cross(Points a, Points b) { return sum_of(a.x * b.y, -(a.y * b.x)); }

inline Verdict positive(Rounded r) {
  const Mask above = r.value > r.error;
  const Mask below = r.value < -r.error;
  return {.yes = above, .no = below};
}

/// Whether a point is within reach of the line through a segment. Its distance from the line is
/// area / length, so the test is area^2 <= reach^2 * length^2. Either side may overflow, but only
/// after it was bounded, so infinity still compares rightly with a finite value, and never decides
/// against itself.
inline Verdict near_line(Points p, const Segments& s, Reach reach) {
  const Points edge = s.b - s.a;
  const Rounded area = rounded_cross(edge, p - s.a);
  const Floats most_area = abs(area.value) + area.error;
  const Floats least_area = max(abs(area.value) - area.error, Floats(0));
  const Floats most_left_side = most_area * most_area + tiny;
  const Floats least_left_side = least_area * least_area;

  const Floats edge_squared = length_squared(edge);
  const Floats least_right_side = reach.low * (edge_squared * (1 - slack) - tiny);
  const Floats most_right_side = reach.high * (edge_squared * (1 + slack) + tiny) + tiny;

  const Mask near = most_left_side < least_right_side;
  const Mask far = least_left_side > most_right_side;
  return {.yes = near, .no = far};
}

/// Whether a point is beside a segment, rather than past an end, and within reach of it.
inline Verdict beside_segment(Points p, const Segments& s, Reach reach) {
  const Points edge = s.b - s.a;
  const Verdict after_start = positive(rounded_dot(p - s.a, edge));
  const Verdict before_end = positive(rounded_dot(s.b - p, edge));
  const Verdict beside = both(both(after_start, before_end), near_line(p, s, reach));
  const Mask has_no_length = taxicab_length(edge) == Floats(0);
  return {.yes = beside.yes, .no = beside.no | has_no_length};
}

inline Verdict near_segment(Points p, const Segments& s, Reach reach) {
  return either(either(within(p - s.a, reach), within(p - s.b, reach)),
                beside_segment(p, s, reach));
}

/// Whether the ends of `s` lie on opposite sides of the line through `line`.
inline Verdict straddles(const Segments& s, const Segments& line) {
  const Points edge = line.b - line.a;
  const Verdict a = positive(rounded_cross(edge, s.a - line.a));
  const Verdict b = positive(rounded_cross(edge, s.b - line.a));
  return {(a.yes & b.no) | (a.no & b.yes), (a.yes & b.yes) | (a.no & b.no)};
}

inline Verdict segments_meet(const Segments& s, const Segments& t) {
  const Verdict crossing = both(straddles(s, t), straddles(t, s));
  // The boxes settle segments on one line, which tile maps are full of.
  return {crossing.yes, crossing.no | apart(box_around(s), box_around(t))};
}

/// Whether an end of either segment is within reach of the other.
inline Verdict ends_near(const Segments& s, const Segments& t, Reach reach) {
  return either(either(near_segment(s.a, t, reach), near_segment(s.b, t, reach)),
                either(beside_segment(t.a, s, reach), beside_segment(t.b, s, reach)));
}

inline Verdict capsules_touch(const Segments& s, const Segments& t, Reach reach) {
  return either(ends_near(s, t, reach), segments_meet(s, t));
}

/// Whether a ray from the point toward +x crosses the edge. The edge holds its lower end and not
/// its upper one, so a ray through a vertex counts once. A lane is unsure if the point may lie on
/// the edge.
struct Crossing {
  unsigned crosses;
  unsigned unsure;
};

inline Crossing ray_crosses(Points p, const Segments& edge) {
  const Boxes box = box_around(edge);
  const Rounded side = rounded_cross(edge.b - edge.a, p - edge.a);
  const Floats leftward = select(edge.a.y < edge.b.y, side.value, -side.value);
  const Mask level = (box.min.y <= p.y) & (p.y < box.max.y);
  const Mask before = (p.x < box.min.x) | ((p.x <= box.max.x) & (leftward > Floats(0)));
  return {bits(level & before), bits(overlap(box, {p, p}) & (abs(side.value) <= side.error))};
}

}  // namespace
}  // namespace graze::detail
