#pragma once

// What the contacts of convex and of concave rings share.

#include "collide/lanes/manifolds.hpp"
#include "collide/lanes/rings.hpp"
#include "lanes/placing.hpp"

namespace graze::detail {
namespace {

/// Two rings that touch, measured from the middle of what their boxes share, where float32 is fine
/// however far they are from the world's origin.
struct RingPairs {
  Rings a;
  Rings b;
  Points origin;
  /// The longer side of each ring's box.
  Floats a_size;
  Floats b_size;
};

/// Places ring(lane) in each lane, and returns the boxes around them.
template <class RingIn>
inline Boxes place_rings(RingIn ring, Rings& rings) {
  const Records front = load_records([&](std::size_t lane) { return &ring(lane).x; });
  const Records back = load_records([&](std::size_t lane) { return &ring(lane).scale_x; });
  const Poses poses{{front.a, front.b}, {front.c, front.d}, {back.a, back.b}};
  rings.sizes = back.c;
  rings.most = static_cast<std::size_t>(greatest(rings.sizes));
  rings.loaded = all_lanes;
  for (std::size_t k = 0; k < rings.most; k += 4) {
    const Records x = load_records([&](std::size_t lane) { return ring(lane).xs + k; });
    const Records y = load_records([&](std::size_t lane) { return ring(lane).ys + k; });
    rings.vertices[k] = {x.a, y.a};
    rings.vertices[k + 1] = {x.b, y.b};
    rings.vertices[k + 2] = {x.c, y.c};
    rings.vertices[k + 3] = {x.d, y.d};
  }
  const Points first = rings.vertices[0];
  Boxes bounds = no_boxes();
  for (std::size_t k = 0; k < rings.most; ++k) {
    const Mask listed = Floats(static_cast<float>(k)) < rings.sizes;
    const Points placed = place_vertices(select(listed, rings.vertices[k], first), poses);
    rings.vertices[k] = placed;
    bounds = joined(bounds, {placed, placed});
  }
  rings.vertices[rings.most] = rings.vertices[0];
  return bounds;
}

inline void place_pairs(const RingContact* contacts, Tail at, RingPairs& pairs) {
  const auto place_side = [&](std::size_t side, Rings& rings) {
    return place_rings(
        [&](std::size_t lane) -> const PosedRing& { return contacts[at.item(lane)].rings[side]; },
        rings);
  };
  const Boxes a = place_side(0, pairs.a);
  const Boxes b = place_side(1, pairs.b);
  const Points origin = without_minus_zero((max(a.min, b.min) + min(a.max, b.max)) * Floats(0.5F));
  for (Rings* rings : {&pairs.a, &pairs.b}) {
    for (std::size_t k = 0; k <= rings->most; ++k) rings->vertices[k] = rings->vertices[k] - origin;
  }
  pairs.origin = origin;
  pairs.a_size = max(a.max.x - a.min.x, a.max.y - a.min.y);
  pairs.b_size = max(b.max.x - b.min.x, b.max.y - b.min.y);
}

/// The crossing count of a ray toward +x. A point within rounding of an edge may get either answer.
inline Mask holds(const Rings& rings, Points point) {
  Ints odd(0);
  Points from = rings.vertices[0] - point;
  for (std::size_t k = 1; k <= rings.most; ++k) {
    const Points to = rings.vertices[k] - point;
    // Only the sign bits count: whether the ends lie on both sides of the ray, and the edge behind.
    odd = odd ^ ((as_ints(from.y) ^ as_ints(to.y)) & (as_ints(cross(from, to)) ^ as_ints(to.y)));
    from = to;
  }
  return to_floats(odd) < Floats(0);
}

/// Has measure(pairs) work out the contacts, a vector at a time.
template <class Measure>
inline void measure_rings(const RingContact* contacts, std::size_t count, Measure measure) {
  RingPairs pairs;
  for (std::size_t i = 0; i < count; i += width) {
    // The kernels are long, so whole vectors share the code for a tail.
    const Tail at{i, fewer(count - i, width)};
    const auto item = [&](std::size_t lane) -> const RingContact& {
      return contacts[at.item(lane)];
    };
    place_pairs(contacts, at, pairs);
    const Manifolds found = measure(pairs);
    const Floats sense =
        load_records([&](std::size_t lane) { return &item(lane).rings[0].scale_x; }).d;
    write_manifolds({.point = found.point + pairs.origin,
                     .push = {found.push.normal * sense, found.push.depth},
                     .is_settled = found.is_settled &
                                   sizes_suit_lanes(pairs.a_size, pairs.b_size, pairs.origin)},
                    [&](std::size_t lane) -> Contact& { return *item(lane).contact; });
  }
}

}  // namespace
}  // namespace graze::detail
