#pragma once

// Finding the edges of a large outline that lie over or under a small shape, by its strips.

#include <cmath>

#include "shapes/lanes/containment.hpp"
#include "spatial/lanes/cell_axis.hpp"

namespace graze::detail {
namespace {

inline bool has_upright_strips(const Outline& outline) {
  return outline.index != nullptr && outline.index->strips.starts != nullptr &&
         only_moves(outline.pose);
}

/// The edges of some neighbouring strips. An edge that crosses several is there once for each.
struct StripEdges {
  Range range;
  bool is_one_strip;
};

/// The strips with all the edges that, once placed, may come within `reach` of an interval of x.
/// The margin allows for eight roundings. There are six: one each in an end, the reach and a placed
/// edge, and three here.
inline StripEdges strips_across(const Outline& outline, float left, float right, float reach) {
  const EdgeStripsView& strips = outline.index->strips;
  const float shift = outline.pose.position.x;
  const float farther_end = -left > right ? -left : right;
  const float margin = (farther_end + std::fabs(shift) + reach) * slack + tiny;
  const std::uint32_t first = cell_at(strips.axis, left - shift - (reach + margin));
  const std::uint32_t last = cell_at(strips.axis, right - shift + (reach + margin));
  return {.range = {strips.starts[first], strips.starts[last + 1]}, .is_one_strip = first == last};
}

inline Segments placed_strip_edges(const Outline& outline, Whole at) {
  const Segments local = read(outline.index->strips.edges, at);
  const Points position = splat(outline.pose.position);
  return {local.a + position, local.b + position};
}

/// Counts the edges that a ray from a point toward +y crosses. Where two strips meet, an edge could
/// be counted twice, so there the tree answers.
inline bool holds_by_strips(const Outline& outline, Vec2 point) {
  if (!outline.solid) return false;
  const StripEdges strip = strips_across(outline, point.x, point.x, 0);
  if (!strip.is_one_strip || strip.range.end - strip.range.begin > max_small_outline) {
    return outline_contains(outline, point);
  }
  // A ray toward +y is one toward +x with the two coordinates exchanged.
  const auto exchanged = [](Points p) { return Points{p.y, p.x}; };
  const Vec2 shift = outline.pose.position;
  CrossingCount count({point.y, point.x});
  any_vector(strip.range, [&](Padded at) {
    const Segments edges = placed_strip_edges(outline, at);
    const auto edge_in = [&](std::size_t lane) {
      const Capsule local = capsule_at(outline.index->strips.edges, at.item(lane), 0);
      return Capsule{{local.a.y + shift.y, local.a.x + shift.x},
                     {local.b.y + shift.y, local.b.x + shift.x},
                     0};
    };
    count.add(count_lanes(
        count.lanes_crossed({exchanged(edges.a), exchanged(edges.b)}, at.live(), edge_in)));
    return false;
  });
  return count.is_inside();
}

/// Returns false for a close call, and for a circle that reaches over many edges.
GRAZE_FLATTEN inline bool try_circle_on_strips(const Circle& circle, const Outline& outline,
                                               bool& touch) {
  if (!has_upright_strips(outline)) return false;
  const float reach = circle.radius + outline.radius;
  const Range range = strips_across(outline, circle.centre.x, circle.centre.x, reach).range;
  if (range.end - range.begin > max_small_outline) return false;
  unsigned near = 0;
  unsigned maybe_near = 0;
  any_vector(range, [&](Padded at) {
    const Verdict verdict = near_segment(splat(circle.centre), placed_strip_edges(outline, at),
                                         reach_of(Floats(reach)));
    near |= bits(verdict.yes) & at.live();
    maybe_near |= ~bits(verdict.no) & at.live();
    return false;
  });
  if (near == 0 && maybe_near != 0) return false;
  touch = near != 0 || holds_by_strips(outline, circle.centre);
  return true;
}

}  // namespace
}  // namespace graze::detail
