#pragma once

// The contacts of rings of which one or both are concave. Two pushes are tried, each of which
// surely parts the rings. The shorter is taken only if it is proved to be short, and the other
// pairs are left to the search of collide/escape.hpp.

#include "collide/lanes/convex_contacts.hpp"

namespace graze::detail {
namespace {

/// An overlap is deep if a vertex lies further inside than this share of the smaller ring's size.
constexpr float deep_share = 1.0F / 32;

// A push may be this many times as long as the deepest vertex is deep.
constexpr float most_shallow_excess = 1.25F;
constexpr float most_deep_excess = 4;

/// The edges of rings, ready for measuring distances to them.
class MeasuredEdges {
 public:
  explicit MeasuredEdges(const Rings& rings) : rings_(rings) {
    for (std::size_t k = 0; k < rings.most; ++k) {
      const Points edge = rings.vertices[k + 1] - rings.vertices[k];
      lengths_[k] = sqrt(length_squared(edge));
      directions_[k] = select(lengths_[k] > Floats(least_length), unit(edge), splat(Vec2{1, 0}));
    }
  }

  [[nodiscard]] Floats distance_squared(Points point) const {
    Floats nearest(infinity);
    for (std::size_t k = 0; k < rings_.most; ++k) {
      nearest = min(nearest, select(is_edge(k), length_squared(offset_from(k, point)), nearest));
    }
    return nearest;
  }

  [[nodiscard]] Points way_to_nearest(Points point) const {
    Floats nearest(infinity);
    Points way = splat(Vec2{});
    for (std::size_t k = 0; k < rings_.most; ++k) {
      const Points offset = offset_from(k, point);
      const Mask is_nearer = is_edge(k) & (length_squared(offset) < nearest);
      way = select(is_nearer, directions_[k] * -offset.x - left_of(directions_[k]) * offset.y, way);
      nearest = select(is_nearer, length_squared(offset), nearest);
    }
    return way;
  }

 private:
  /// The spare edges of a lane must not count, or its rounding would depend on the other lanes.
  [[nodiscard]] Mask is_edge(std::size_t k) const { return lengths_[k] > Floats(0); }

  /// How far a point is beyond the ends of an edge, and how far to its left. A way that is built
  /// from these keeps its direction however close the point is.
  [[nodiscard]] Points offset_from(std::size_t k, Points point) const {
    const Points way = point - rings_.vertices[k];
    const Floats along = dot(directions_[k], way);
    return {along - min(max(along, Floats(0)), lengths_[k]), cross(directions_[k], way)};
  }

  const Rings& rings_;
  Points directions_[max_lane_ring];
  Floats lengths_[max_lane_ring];
};

/// The vertex of one ring that lies furthest inside another.
struct DeepestVertex {
  Points vertex;
  /// The push that takes it to the other's boundary. Its depth is 0 if no vertex is inside.
  Pushes way_out;
};

GRAZE_NOINLINE GRAZE_FLATTEN inline DeepestVertex deepest_vertex(const Rings& inner,
                                                                 const Rings& outer) {
  const MeasuredEdges edges(outer);
  Points deepest = inner.vertices[0];
  Floats most_squared(0);
  for (std::size_t k = 0; k < inner.most; ++k) {
    const Points vertex = inner.vertices[k];
    const Mask is_inside = holds(outer, vertex);
    if (bits(is_inside) == 0) continue;
    const Floats squared = select(is_inside, edges.distance_squared(vertex), Floats(0));
    deepest = select(squared > most_squared, vertex, deepest);
    most_squared = max(most_squared, squared);
  }
  return {deepest, {unit(edges.way_to_nearest(deepest)), sqrt(most_squared)}};
}

/// How far the vertices of one ring move along a unit vector until they cross no more edges of
/// another. Each vertex is rounded to one height, so that none slips between two edges.
GRAZE_NOINLINE GRAZE_FLATTEN inline Floats last_crossing(const Rings& moving, Points direction,
                                                         const Rings& fixed) {
  const auto turned = [&](Points v) { return Points{dot(direction, v), cross(direction, v)}; };
  Points vertices[max_lane_ring];
  for (std::size_t j = 0; j < moving.most; ++j) vertices[j] = turned(moving.vertices[j]);
  Floats last(0);
  Points start = turned(fixed.vertices[0]);
  for (std::size_t k = 1; k <= fixed.most; ++k) {
    const Points end = turned(fixed.vertices[k]);
    const Mask lies_across = abs(end.y - start.y) > Floats(least_length);
    const Floats slope = divide(end.x - start.x, select(lies_across, end.y - start.y, Floats(1)));
    const Floats low = min(start.y, end.y);
    const Floats high = max(start.y, end.y);
    Floats furthest(-infinity);
    for (std::size_t j = 0; j < moving.most; ++j) {
      const Points vertex = vertices[j];
      const Floats distance = (vertex.y - start.y) * slope - vertex.x;
      const Mask is_abreast = (vertex.y >= low) & (vertex.y <= high);
      furthest = max(furthest, select(is_abreast, distance, Floats(-infinity)));
    }
    last = select(lies_across, max(last, furthest + start.x), last);
    start = end;
  }
  return last;
}

/// The push of b along a unit vector to where it touches a for the last time.
inline Pushes push_along(const Rings& a, const Rings& b, Points direction) {
  return {direction, max(last_crossing(b, direction, a), last_crossing(a, -direction, b))};
}

/// How many edges of one ring the middle of another crosses as it moves.
inline Floats edges_crossed(const Rings& moving, Points motion, const Rings& fixed) {
  Points sum = splat(Vec2{});
  for (std::size_t k = 0; k < moving.most; ++k) {
    sum = select(Floats(static_cast<float>(k)) < moving.sizes, sum + moving.vertices[k], sum);
  }
  const Points middle{divide(sum.x, moving.sizes), divide(sum.y, moving.sizes)};
  Floats crossings(0);
  Points from = fixed.vertices[0] - middle;
  for (std::size_t k = 1; k <= fixed.most; ++k) {
    const Points to = fixed.vertices[k] - middle;
    // As in `holds`, only the sign bits count.
    const Ints crosses = (as_ints(cross(motion, from)) ^ as_ints(cross(motion, to))) &
                         (as_ints(cross(from, to)) ^ as_ints(cross(from - motion, to - motion)));
    crossings = crossings + select(to_floats(crosses) < Floats(0), Floats(1), Floats(0));
    from = to;
  }
  return crossings;
}

inline Manifolds concave_manifolds(const RingPairs& pairs) {
  const Rings& a = pairs.a;
  const Rings& b = pairs.b;
  const DeepestVertex of_a = deepest_vertex(a, b);
  const DeepestVertex of_b = deepest_vertex(b, a);
  const Mask b_is_deeper = of_b.way_out.depth >= of_a.way_out.depth;

  // The way out of the deepest vertex suits a shallow overlap, and that of the hulls a deep one.
  const Pushes local =
      push_along(a, b, select(b_is_deeper, of_b.way_out.normal, -of_a.way_out.normal));
  const Pushes whole = push_along(a, b, least_overlap(a, b).normal);
  const Pushes push{select(local.depth <= whole.depth, local.normal, whole.normal),
                    min(local.depth, whole.depth)};

  // No push is shorter than a vertex is deep. A depth that is mere rounding gives no direction.
  const Floats least_depth = max(of_a.way_out.depth, of_b.way_out.depth);
  const Floats excess = select(least_depth > min(pairs.a_size, pairs.b_size) * deep_share,
                               Floats(most_deep_excess), Floats(most_shallow_excess));
  const Mask is_short = (push.depth <= least_depth * excess) &
                        (least_depth > max(pairs.a_size, pairs.b_size) * 0x1p-20F);

  // The middle of the smaller ring may leave the larger one, but may not pass through it.
  const Points motion = without_minus_zero(push.normal * push.depth);
  const Mask keeps_its_side = select(pairs.b_size <= pairs.a_size, edges_crossed(b, motion, a),
                                     edges_crossed(a, -motion, b)) <= Floats(1);
  return {select(b_is_deeper, of_b.vertex, of_a.vertex), push, is_short & keeps_its_side};
}

GRAZE_FLATTEN inline void concave_contacts(const RingContact* contacts, std::size_t count) {
  measure_rings(contacts, count, [](const RingPairs& pairs) { return concave_manifolds(pairs); });
}

}  // namespace
}  // namespace graze::detail
