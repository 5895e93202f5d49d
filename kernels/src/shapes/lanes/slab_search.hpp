#pragma once

// Point in polygon by a slab tree, which counts the edges to the right of a point with one binary
// search in each node above the point's slab. It takes O(log^2 n) steps however the polygon winds.

#include "shapes/lanes/crossing_count.hpp"

namespace graze::detail {
namespace {

/// The first index of a range that fails a test, given that all those before it pass.
template <class Test>
inline std::size_t first_to_fail(Range range, Test test) {
  if (range.begin == range.end) return range.end;
  // The loop's length does not depend on the answers, so it needs no branch that could be missed.
  std::size_t first = range.begin;
  for (std::size_t count = range.end - range.begin; count > 1; count -= count / 2) {
    first += test(first + count / 2) ? count / 2 : 0;
  }
  return test(first) ? first + 1 : first;
}

inline bool lies_on_a_span(const SlabTreeView& tree, Vec2 point) {
  const std::size_t after = first_to_fail({0, tree.span_count}, [&](std::size_t i) {
    const FloorSpan& span = tree.spans[i];
    return span.y < point.y || (span.y == point.y && span.min_x <= point.x);
  });
  return after != 0 && tree.spans[after - 1].y == point.y && point.x <= tree.spans[after - 1].max_x;
}

/// The lanes whose edges lie to the right of the point. position_in(lane) is an index of `listed`.
template <class PositionIn>
inline unsigned listed_edges_crossed(const SlabTreeView& tree, unsigned live,
                                     PositionIn position_in, CrossingCount& count) {
  const auto edge_in = [&](std::size_t lane) -> const RisingEdge& {
    return tree.edges[tree.listed[position_in(lane)]];
  };
  const Records edges = load_records([&](std::size_t lane) { return &edge_in(lane).low.x; });
  return count.lanes_crossed({{edges.a, edges.b}, {edges.c, edges.d}}, live, [&](std::size_t lane) {
    return Capsule{edge_in(lane).low, edge_in(lane).high, 0};
  });
}

/// Runs one binary search in each lane, so that their cache misses overlap. Each range of `listed`
/// is in order, and not empty.
template <class At>
inline void count_ordered_edges(const SlabTreeView& tree, const Range* ranges, At at,
                                CrossingCount& count) {
  // In each lane, the last edge that is not crossed is one of the `size` from `first` on, if any
  // is.
  std::size_t first[width];
  std::size_t size[width];
  std::size_t longest = 0;
  for (std::size_t lane = 0; lane < width; ++lane) {
    first[lane] = ranges[at.item(lane)].begin;
    size[lane] = ranges[at.item(lane)].end - first[lane];
    longest = size[lane] > longest ? size[lane] : longest;
  }
  for (; longest > 1; longest -= longest / 2) {
    const auto middle_of = [&](std::size_t lane) { return first[lane] + size[lane] / 2; };
    const unsigned crossed = listed_edges_crossed(tree, at.live(), middle_of, count);
    GRAZE_UNROLL(16)
    for (std::size_t lane = 0; lane < width; ++lane) {
      const std::size_t half = size[lane] / 2;
      first[lane] += half * std::size_t{!has_lane(crossed, lane)};
      size[lane] -= half;
    }
  }
  const unsigned crossed = listed_edges_crossed(
      tree, at.live(), [&](std::size_t lane) { return first[lane]; }, count);
  for_each_lane(at.live(), [&](std::size_t lane) {
    count.add(ranges[at.item(lane)].end - first[lane] - std::size_t{!has_lane(crossed, lane)});
  });
}

inline bool slab_tree_contains(const SlabTreeView& tree, Vec2 point) {
  const std::size_t floors_below =
      first_to_fail({0, tree.slab_count}, [&](std::size_t i) { return tree.floors[i] <= point.y; });
  if (floors_below == 0) return false;
  const std::size_t slab = floors_below - 1;
  if (tree.floors[slab] == point.y && lies_on_a_span(tree, point)) return true;

  CrossingCount count(point);
  Range ordered[32];
  std::size_t searches = 0;
  for (std::size_t node = tree.first_leaf + slab; node != 0; node /= 2) {
    ordered[searches] = {tree.nodes[node].first, tree.nodes[node].first_stray};
    searches += std::size_t{ordered[searches].begin != ordered[searches].end};
    for_each_vector({tree.nodes[node].first_stray, tree.nodes[node + 1].first}, [&](auto at) {
      const auto position_in = [&](std::size_t lane) { return at.item(lane); };
      count.add(count_lanes(listed_edges_crossed(tree, at.live(), position_in, count)));
    });
  }
  for_each_vector({0, searches}, [&](auto at) { count_ordered_edges(tree, ordered, at, count); });
  return count.is_inside();
}

}  // namespace
}  // namespace graze::detail
