#pragma once

// Finding the edges of an outline that lie near something, with one edge a lane.

#include "lanes/filters.hpp"
#include "shapes/lanes/outline_runs.hpp"

namespace graze::detail {
namespace {

/// Tests the vectors of edges that reach a box, given as (run, at, edges, lanes), until one passes.
template <class Test>
inline bool any_edges_in(const Outline& outline, const Boxes& box, Test test) {
  return any_run_in(outline, box, [&](const Run& run) {
    return any_vector({0, run.count}, [&](Padded at) {
      const Segments edges = read(run.edges, at);
      const Boxes reached = grown(box_around(edges), Floats(outline.radius));
      const unsigned lanes = bits(overlap(reached, box)) & at.live();
      return lanes != 0 && test(run, at, edges, lanes);
    });
  });
}

inline void edges_in_box(const Outline& outline, const Box& box, EdgeVisitor visitor) {
  any_edges_in(
      outline, splat(box), [&](const Run& run, Padded at, const Segments&, unsigned lanes) {
        for_each_lane(lanes, [&](std::size_t lane) {
          visitor.visit(visitor.owner, capsule_at(run.edges, at.item(lane), outline.radius));
        });
        return false;
      });
}

/// No more than the squared distance from a point to each box, and finite.
inline Floats least_distance_squared(Points point, const Boxes& boxes) {
  const Points gap = max(max(boxes.min - point, point - boxes.max), splat(Vec2{}));
  return length_squared(gap) * (1 - slack) - tiny;
}

inline void edges_near(const Outline& outline, Vec2 point, float limit, NearEdgeVisitor visitor) {
  const auto key = [p = splat(point)](const Boxes& boxes) {
    return least_distance_squared(p, boxes);
  };
  runs_nearest_first(outline, key, limit, [&](const Run& run) {
    any_vector({0, run.count}, [&](Padded at) {
      for_each_key_within(key(box_around(read(run.edges, at))), at, limit, [&](std::size_t i) {
        const Capsule edge = capsule_at(run.edges, i, 0);
        limit = visitor.visit(visitor.owner, edge.a, edge.b);
      });
      return false;
    });
    return limit;
  });
}

}  // namespace
}  // namespace graze::detail
