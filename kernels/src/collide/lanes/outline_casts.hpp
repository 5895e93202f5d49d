#pragma once

// The filter of a cast. Shapes that start apart first touch where a vertex of one comes within
// reach of an edge of the other. The lanes find a time before which the boxes of two edges cannot
// meet, and only the edges that pass are left for the exact code.

#include <cmath>

#include "lanes/filters.hpp"
#include "shapes/lanes/outline_runs.hpp"

namespace graze::detail {
namespace {

/// The square root of `tiny`, and so more than a length can lose to underflow.
constexpr float tiny_length = 0x1p-60F;

/// A time before which a moving box cannot come within reach of each of some other boxes.
class BoxApproach {
 public:
  BoxApproach(const Boxes& mover, float reach, Vec2 way) {
    const Floats size =
        taxicab_length(mover.min) + taxicab_length(mover.max) + taxicab_length(splat(way)) + reach;
    mover_ = grown(mover, size * slack + reach + 2 * tiny_length);
    inverse_ = {inverse_of(way.x), inverse_of(way.y)};
  }

  Floats operator()(const Boxes& boxes) const {
    const Points low = boxes.min - mover_.max;
    const Points high = boxes.max - mover_.min;
    const Boxes times = box_around(
        {{low.x * inverse_.x, low.y * inverse_.y}, {high.x * inverse_.x, high.y * inverse_.y}});
    const Floats enter = max(max(times.min.x, times.min.y), Floats(0));
    return select(enter <= min(times.max.x, times.max.y), enter, Floats(infinity));
  }

 private:
  static Floats inverse_of(float speed) {
    return Floats(1 / (std::fabs(speed) < tiny_length ? tiny_length : speed));
  }

  Boxes mover_;
  Points inverse_;
};

inline bool has_length(const Capsule& edge) { return edge.a.x != edge.b.x || edge.a.y != edge.b.y; }

/// One side of a cast: a run of at most `fan_out` edges.
struct CastSide {
  const Run& run;
  /// In a ring each edge ends where another starts, but a path's last vertex starts none.
  bool has_loose_ends;
  bool is_caster;
  /// Its motion as the other side sees it.
  Vec2 way;
};

/// Takes one edge of the shorter run at a time, with a lane for each edge of the longer. Returns
/// the new limit.
GRAZE_NOINLINE GRAZE_FLATTEN inline float pair_runs(const CastSide& a, const CastSide& b,
                                                    float reach, float limit,
                                                    ApproachVisitor visitor) {
  const CastSide& few = a.run.count <= b.run.count ? a : b;
  const CastSide& many = a.run.count <= b.run.count ? b : a;
  const auto visit_ends = [&](const CastSide& side, const Capsule& own, const Capsule& other) {
    limit = visitor.visit(visitor.owner, {own.a, other.a, other.b, side.is_caster});
    if (side.has_loose_ends && has_length(own)) {
      limit = visitor.visit(visitor.owner, {own.b, other.a, other.b, side.is_caster});
    }
  };
  for (std::size_t i = 0; i < few.run.count; ++i) {
    const Capsule edge = capsule_at(few.run.edges, i, 0);
    const BoxApproach earliest(box_around(read(few.run.edges, Only{i})), reach, few.way);
    any_vector({0, many.run.count}, [&](Padded at) {
      const Floats times = earliest(box_around(read(many.run.edges, at)));
      for_each_key_within(times, at, limit, [&](std::size_t j) {
        const Capsule other = capsule_at(many.run.edges, j, 0);
        visit_ends(few, edge, other);
        // An edge of no length is a vertex, which has just been set against the other edge.
        if (has_length(edge)) visit_ends(many, other, edge);
      });
      return false;
    });
  }
  return limit;
}

inline void find_approaches(const Outline& caster, const Outline& target, Vec2 way, float limit,
                            ApproachVisitor visitor) {
  const Vec2 back{-way.x, -way.y};
  const float reach = caster.radius + target.radius;
  const auto search = [&](const Run& of_caster, const Run& of_target) {
    limit = pair_runs(
        {.run = of_caster, .has_loose_ends = !caster.solid, .is_caster = true, .way = way},
        {.run = of_target, .has_loose_ends = !target.solid, .is_caster = false, .way = back}, reach,
        limit, visitor);
    return limit;
  };

  if (caster.edge_count <= fan_out && target.edge_count <= fan_out) {
    search(run_of(caster, {0, caster.edge_count}), run_of(target, {0, target.edge_count}));
    return;
  }
  const BoxApproach of_target_bounds(splat(target.bounds), caster.radius, back);
  runs_nearest_first(caster, of_target_bounds, limit, [&](const Run& of_caster) {
    runs_nearest_first(target, BoxApproach(splat(bounds_of(of_caster)), reach, way), limit,
                       [&](const Run& of_target) { return search(of_caster, of_target); });
    return limit;
  });
}

}  // namespace
}  // namespace graze::detail
