#pragma once

// Any shape against any other: they touch if their edges do, or if one holds the other.

#include "shapes/lanes/strip_search.hpp"

namespace graze::detail {
namespace {

/// Those of up to `max_small_outline` edges that reach a box.
class ClippedEdges {
 public:
  ClippedEdges(const EdgeColumns& from, Range range, float radius, const Box& box) {
    const Boxes window = splat(box);
    std::size_t kept = 0;
    any_vector(range, [&, from](Padded at) {
      const Segments edges = read(from, at);
      const Boxes reached = grown(box_around(edges), Floats(radius));
      const unsigned lanes = bits(overlap(reached, window)) & at.live();
      compress(columns_[0] + kept, edges.a.x, lanes);
      compress(columns_[1] + kept, edges.a.y, lanes);
      compress(columns_[2] + kept, edges.b.x, lanes);
      compress(columns_[3] + kept, edges.b.y, lanes);
      kept += count_lanes(lanes);
      return false;
    });
    count_ = kept;
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] EdgeColumns edges() const {
    return {columns_[0], columns_[1], columns_[2], columns_[3]};
  }

 private:
  float columns_[4][max_small_outline + max_width];
  std::size_t count_;
};

inline Verdict edge_touches(const Capsule& edge, const Segments& others, float reach) {
  const Segments one{splat(edge.a), splat(edge.b)};
  if (reach == 0) return segments_meet(one, others);
  const bool is_circle = edge.a.x == edge.b.x && edge.a.y == edge.b.y;
  if (is_circle) return near_segment(one.a, others, reach_of(Floats(reach)));
  return capsules_touch(one, others, reach_of(Floats(reach)));
}

/// Takes one of `few` at a time against vectors of `many`, and finds the first two that touch.
inline bool find_touching_edges(const ClippedEdges& few, float few_radius, const ClippedEdges& many,
                                float many_radius, Capsule& of_few, Capsule& of_many) {
  for (std::size_t i = 0; i < few.count(); ++i) {
    const Capsule edge = capsule_at(few.edges(), i, few_radius);
    const bool touches = any_vector({0, many.count()}, [&](Padded at) {
      const Verdict touch = edge_touches(edge, read(many.edges(), at), few_radius + many_radius);
      return any_lane(~bits(touch.no) & at.live(), [&](std::size_t lane) {
        of_few = edge;
        of_many = capsule_at(many.edges(), at.item(lane), many_radius);
        return has_lane(bits(touch.yes), lane) || exact::touch(of_few, of_many);
      });
    });
    if (touches) return true;
  }
  return false;
}

/// Placed edges, and a box around them and their radius.
struct BoundedRun {
  const Run& run;
  float radius;
  Box bounds;
};

GRAZE_NOINLINE GRAZE_FLATTEN inline bool runs_meet(const BoundedRun& a, const BoundedRun& b,
                                                   Witness& witness) {
  for (std::size_t i = 0; i < a.run.count; i += max_small_outline) {
    const Range a_block{i, fewer(i + max_small_outline, a.run.count)};
    const ClippedEdges of_a(a.run.edges, a_block, a.radius, b.bounds);
    for (std::size_t j = 0; j < b.run.count && of_a.count() != 0; j += max_small_outline) {
      const Range b_block{j, fewer(j + max_small_outline, b.run.count)};
      const ClippedEdges of_b(b.run.edges, b_block, b.radius, a.bounds);
      const bool meet =
          of_a.count() <= of_b.count()
              ? find_touching_edges(of_a, a.radius, of_b, b.radius, witness.of_a, witness.of_b)
              : find_touching_edges(of_b, b.radius, of_a, a.radius, witness.of_b, witness.of_a);
      if (meet) return true;
    }
  }
  return false;
}

inline BoundedRun bounded(const Outline& outline, const Run& run) {
  const float r = outline.radius;
  if (outline.index == nullptr) return {.run = run, .radius = r, .bounds = outline.bounds};
  const Box core = bounds_of(run);
  return {.run = run,
          .radius = r,
          .bounds = {core.min_x - r, core.min_y - r, core.max_x + r, core.max_y + r}};
}

/// Each run of `a` that reaches `b` makes a search of `b`, so `a` should be the smaller.
inline bool edges_meet(const Outline& a, const Outline& b, Witness& witness) {
  return any_run_in(a, splat(b.bounds), [&](const Run& a_run) {
    const BoundedRun of_a = bounded(a, a_run);
    return any_run_in(b, splat(of_a.bounds), [&](const Run& b_run) {
      return runs_meet(of_a, bounded(b, b_run), witness);
    });
  });
}

inline bool box_holds(const Box& outer, const Box& inner) {
  return (outer.min_x <= inner.min_x) & (inner.max_x <= outer.max_x) &
         (outer.min_y <= inner.min_y) & (inner.max_y <= outer.max_y);
}

inline bool find_held_vertex(const Outline& outer, const Outline& inner, Vec2& vertex) {
  if (!outer.solid) return false;
  const auto holds_start = [&](const EdgeColumns& edges, std::size_t i) {
    vertex = {edges.ax[i], edges.ay[i]};
    return box_holds(outer.bounds, {vertex.x, vertex.y, vertex.x, vertex.y}) &&
           outline_contains(outer, vertex);
  };
  if (inner.index != nullptr) {
    return any_run_in(inner, splat(outer.bounds),
                      [&](const Run& run) { return run.starts_ring && holds_start(run.edges, 0); });
  }
  for (std::size_t ring = 0; ring < inner.anchor_count; ++ring) {
    if (holds_start(inner.edges, inner.anchors[ring])) return true;
  }
  return false;
}

/// Where no edges touch, each ring or path lies wholly inside or outside, so one vertex tells.
inline bool holds_a_piece(const Outline& outer, const Outline& inner, Witness& witness) {
  // A single piece fits only if its box does. The box of an outline with an index may be loose.
  if (inner.anchor_count == 1 && inner.index == nullptr && !box_holds(outer.bounds, inner.bounds)) {
    return false;
  }
  Vec2 vertex;
  if (!find_held_vertex(outer, inner, vertex)) return false;
  witness = {.of_a = {vertex, vertex, 0}, .of_b = {vertex, vertex, 0}};
  return true;
}

GRAZE_NOINLINE inline bool find_touch(const Outline& a, const Outline& b, Witness& witness) {
  if (a.edge_count > b.edge_count) {
    const bool touch = find_touch(b, a, witness);
    witness = {.of_a = witness.of_b, .of_b = witness.of_a};
    return touch;
  }
  // A large shape that lies in a small one is found at its first ring, before any edge is tested.
  return holds_a_piece(a, b, witness) || edges_meet(a, b, witness) || holds_a_piece(b, a, witness);
}

/// Returns false if the smaller outline reaches over many edges of the larger.
GRAZE_NOINLINE GRAZE_FLATTEN inline bool try_outline_on_strips(const Outline& smaller,
                                                               const Outline& larger, bool& touch) {
  if (smaller.index != nullptr || !has_upright_strips(larger)) return false;
  const Range range =
      strips_across(larger, smaller.bounds.min_x, smaller.bounds.max_x, larger.radius).range;
  const std::size_t count = range.end - range.begin;
  if (count > max_small_outline) return false;
  alignas(64) float columns[4][max_small_outline + max_width];
  for (std::size_t i = 0; i < count; i += width) {
    store_edges({columns[0], columns[1], columns[2], columns[3]}, i,
                placed_strip_edges(larger, Whole{range.begin + i}));
  }
  const Run of_larger{.edges = {columns[0], columns[1], columns[2], columns[3]},
                      .count = count,
                      .starts_ring = false};
  const Run of_smaller = run_of(smaller, {0, smaller.edge_count});
  Witness witness;
  touch = runs_meet({.run = of_smaller, .radius = smaller.radius, .bounds = smaller.bounds},
                    {.run = of_larger, .radius = larger.radius, .bounds = larger.bounds}, witness);
  // The larger is one ring or path, and has edges outside these strips. So it cannot lie inside the
  // smaller, and only the other way round is tested.
  for (std::size_t ring = 0; !touch && ring < smaller.anchor_count; ++ring) {
    const std::size_t first = smaller.anchors[ring];
    touch = holds_by_strips(larger, {smaller.edges.ax[first], smaller.edges.ay[first]});
  }
  return true;
}

inline bool outlines_touch(const Outline& a, const Outline& b) {
  const Outline& smaller = a.edge_count <= b.edge_count ? a : b;
  const Outline& larger = a.edge_count <= b.edge_count ? b : a;
  if (bool touch; larger.index != nullptr && try_outline_on_strips(smaller, larger, touch))
    return touch;
  Witness witness;
  return find_touch(smaller, larger, witness);
}

}  // namespace
}  // namespace graze::detail
