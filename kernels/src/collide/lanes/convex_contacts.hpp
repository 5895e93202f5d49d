#pragma once

// The contacts of convex rings, by the separating axis test.

#include "collide/lanes/ring_contacts.hpp"

namespace graze::detail {
namespace {

/// The least and the greatest of dot(axis, vertex).
struct Shadows {
  Floats low;
  Floats high;
};

inline Shadows shadows_of(const Rings& rings, Points axis) {
  const Floats first = dot(axis, rings.vertices[0]);
  Shadows shadows{first, first};
  for (std::size_t k = 1; k < rings.most; ++k) {
    const Floats shadow = dot(axis, rings.vertices[k]);
    shadows = {min(shadows.low, shadow), max(shadows.high, shadow)};
  }
  return shadows;
}

/// The shortest push of b out of a along the normal of an edge, either way. Rounding may have
/// dented a ring, so every vertex has its say on every axis.
inline Pushes least_overlap(const Rings& a, const Rings& b) {
  Points best_axis{Floats(1), Floats(0)};
  Floats least_depth(infinity);
  for (const Rings* rings : {&a, &b}) {
    for (std::size_t k = 0; k < rings->most; ++k) {
      const Points axis = left_of(rings->vertices[k + 1] - rings->vertices[k]);
      const Floats length = sqrt(length_squared(axis));
      const Shadows of_a = shadows_of(a, axis);
      const Shadows of_b = shadows_of(b, axis);
      const Floats forward = of_a.high - of_b.low;
      const Floats backward = of_b.high - of_a.low;
      const Floats depth = divide(min(forward, backward), max(length, Floats(least_length)));
      const Mask is_less = (depth < least_depth) & (length > Floats(least_length));
      best_axis = select(is_less, select(forward <= backward, axis, -axis), best_axis);
      least_depth = select(is_less, depth, least_depth);
    }
  }
  return {unit(best_axis), max(least_depth, Floats(0))};
}

/// A point at which the boundaries of two rings meet, if one was found.
struct Meetings {
  Points point;
  Mask is_found;
};

inline Meetings find_meeting(const Rings& a, const Rings& b) {
  Segments of_a{a.vertices[0], a.vertices[0]};
  Floats chosen(-1);
  for (std::size_t i = 0; i < a.most; ++i) {
    const Points start = a.vertices[i];
    const Points edge = a.vertices[i + 1] - start;
    Points from = b.vertices[0] - start;
    Floats from_side = cross(edge, from);
    Floats index(0);
    Floats crossed(-1);
    for (std::size_t j = 1; j <= b.most; ++j) {
      const Points to = b.vertices[j] - start;
      const Floats to_side = cross(edge, to);
      const Floats start_side = cross(from, to);
      const Floats end_side = start_side - (to_side - from_side);
      const Mask meet =
          (max(from_side * to_side, start_side * end_side) <= Floats(0)) & (from_side != to_side);
      crossed = select(meet, index, crossed);
      index = index + 1.0F;
      from = to;
      from_side = to_side;
    }
    const Mask meets = crossed >= Floats(0);
    of_a = {select(meets, start, of_a.a), select(meets, a.vertices[i + 1], of_a.b)};
    chosen = select(meets, crossed, chosen);
  }
  Segments of_b{b.vertices[0], b.vertices[1]};
  for (std::size_t j = 1; j < b.most; ++j) {
    const Mask is_chosen = chosen == Floats(static_cast<float>(j));
    of_b = {select(is_chosen, b.vertices[j], of_b.a), select(is_chosen, b.vertices[j + 1], of_b.b)};
  }

  // Rounding can make edges in one line seem to cross, so the point is checked against a's edge.
  const Points edge = of_a.b - of_a.a;
  const Floats before = abs(cross(edge, of_b.a - of_a.a));
  const Floats rise = before + abs(cross(edge, of_b.b - of_a.a));
  const Mask can_divide = rise > Floats(least_length * least_length);
  const Floats share = divide(before, select(can_divide, rise, Floats(1)));
  const Points point = of_b.a + (of_b.b - of_b.a) * share;
  const Floats past_an_end = max(dot(of_a.a - point, edge), dot(point - of_a.b, edge));
  return {point, can_divide & (past_an_end <= length_squared(edge) * 0x1p-22F)};
}

inline Manifolds convex_manifolds(const RingPairs& pairs) {
  const Rings& a = pairs.a;
  const Rings& b = pairs.b;
  Meetings meeting = find_meeting(a, b);
  if (!all(meeting.is_found)) {
    // Where no edges meet, one ring holds the other.
    const Mask a_holds_b = holds(a, b.vertices[0]);
    const Points held = select(a_holds_b, b.vertices[0], a.vertices[0]);
    meeting = {select(meeting.is_found, meeting.point, held),
               meeting.is_found | a_holds_b | holds(b, a.vertices[0])};
  }
  return {meeting.point, least_overlap(a, b), meeting.is_found};
}

GRAZE_FLATTEN inline void convex_contacts(const RingContact* contacts, std::size_t count) {
  measure_rings(contacts, count, [](const RingPairs& pairs) { return convex_manifolds(pairs); });
}

}  // namespace
}  // namespace graze::detail
