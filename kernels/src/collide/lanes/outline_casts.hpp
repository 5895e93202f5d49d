#pragma once

// The filter of a cast. Shapes that start apart first touch where a vertex of one comes within
// reach of an edge of the other. The lanes find a time before which that cannot happen, so that
// only the few earliest vertices and edges are left for the exact code. docs/kernels.md derives the
// margins.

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
  BoxApproach(const Box& box, float reach, Vec2 way) {
    const Boxes mover = splat(box);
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

/// A time before which a moving vertex cannot come within reach of an edge.
class VertexApproach {
 public:
  VertexApproach(float reach, Vec2 way)
      : reach_(reach * (1 + slack) + tiny_length),
        speed_(sqrt(length_squared(splat(way))) + tiny_length),
        inverse_speed_squared_(divide(Floats(1), speed_ * speed_)) {}

  /// `a` and `b` are the edge's ends as seen from the vertex, which moves along `way`.
  Floats operator()(Points a, Points b, Points way) const {
    const Floats reach = reach_ + (taxicab_length(a) + taxicab_length(b)) * (2 * slack);
    const Floats scaled_reach = reach * speed_;

    // The edge must reach into the strip that the vertex sweeps, and not lie wholly behind it.
    const Floats a_across = cross(way, a);
    const Floats b_across = cross(way, b);
    const Floats a_along = dot(way, a);
    const Floats b_along = dot(way, b);
    const Floats outside =
        max(max(min(a_across, b_across), -max(a_across, b_across)), -max(a_along, b_along));
    const Floats until_abreast = (min(a_along, b_along) - scaled_reach) * inverse_speed_squared_;

    // The vertex must also come within reach of the edge's line.
    const Points edge = b - a;
    const Floats length = sqrt(length_squared(edge)) + tiny_length;
    const Floats area = cross(edge, a);
    const Floats drift = cross(edge, way);
    const Floats closing = select(area < Floats(0), -drift, drift) + length * speed_ * slack;
    const Floats until_near = divide(abs(area) - reach * length, max(closing, Floats(tiny)));

    return select(outside > scaled_reach, Floats(infinity), max(until_abreast, until_near));
  }

 private:
  Floats reach_;
  Floats speed_;
  Floats inverse_speed_squared_;
};

/// One side of a cast: a run of at most `fan_out` edges.
struct CastSide {
  const Run& run;
  /// In a ring each edge ends where another starts, but a path's last vertex starts none.
  bool has_loose_ends;
  bool is_caster;
  /// Its motion as the other side sees it.
  Vec2 way;
};

/// The earliest times of all the vertices and edges of two runs. Each row takes one edge of the
/// shorter run, and has a lane for each edge of the longer.
class ApproachTable {
 public:
  ApproachTable(const CastSide& few, const CastSide& many, const VertexApproach& earliest)
      : few_(few), many_(many), earliest_(earliest) {
    for (std::size_t i = 0; i < few.run.count; ++i) {
      const Capsule edge = capsule_at(few.run.edges, i, 0);
      add_vertex_row(i, End::start, edge.a);
      // An edge of no length is a vertex, which has just been set against everything.
      if (edge.a.x == edge.b.x && edge.a.y == edge.b.y) continue;
      if (few.has_loose_ends) add_vertex_row(i, End::finish, edge.b);
      add_edge_row(i, End::start, edge);
      if (many.has_loose_ends) add_edge_row(i, End::finish, edge);
    }
  }

  /// Visits the earliest approach first, since its time usually rules out all the others. Returns
  /// the new limit.
  float visit_within(float limit, ApproachVisitor visitor) {
    const float lowest = least(lowest_);
    if (lowest > limit) return limit;
    const auto visit_up_to = [&](const float& bound) {
      for (std::size_t row = 0; row < row_count_; ++row) {
        any_vector({0, many_.run.count}, [&](Padded at) {
          for_each_key_within(at(times_[row]), at, bound, [&](std::size_t lane) {
            if (times_[row][lane] > limit) return;
            times_[row][lane] = infinity;
            limit = visitor.visit(visitor.owner, approach_at(rows_[row], lane));
          });
          return false;
        });
      }
    };
    visit_up_to(lowest);
    visit_up_to(limit);
    return limit;
  }

 private:
  enum class End : std::uint8_t { start, finish };

  struct Row {
    std::uint8_t edge;
    /// Whether the vertex is an end of that edge, or of the edge in each lane.
    bool has_own_vertex;
    End end;
  };

  template <class TimesOf>
  void add_row(Row row, TimesOf times_of) {
    any_vector({0, many_.run.count}, [&](Padded at) {
      const Mask is_live = to_floats(counting_from(at.first)) < to_floats(splat(at.end));
      const Floats times = select(is_live, times_of(read(many_.run.edges, at)), Floats(infinity));
      at.write(times_[row_count_], times);
      lowest_ = min(lowest_, times);
      return false;
    });
    rows_[row_count_++] = row;
  }

  void add_vertex_row(std::size_t i, End end, Vec2 vertex) {
    add_row({.edge = static_cast<std::uint8_t>(i), .has_own_vertex = true, .end = end},
            [&, p = splat(vertex)](const Segments& edges) {
              return earliest_(edges.a - p, edges.b - p, splat(few_.way));
            });
  }

  void add_edge_row(std::size_t i, End end, const Capsule& edge) {
    add_row({.edge = static_cast<std::uint8_t>(i), .has_own_vertex = false, .end = end},
            [&](const Segments& edges) {
              const Points p = end == End::start ? edges.a : edges.b;
              return earliest_(splat(edge.a) - p, splat(edge.b) - p, splat(many_.way));
            });
  }

  [[nodiscard]] Approach approach_at(Row row, std::size_t lane) const {
    const Capsule own = capsule_at(few_.run.edges, row.edge, 0);
    const Capsule other = capsule_at(many_.run.edges, lane, 0);
    const Capsule& with_vertex = row.has_own_vertex ? own : other;
    const Capsule& edge = row.has_own_vertex ? other : own;
    return {.vertex = row.end == End::start ? with_vertex.a : with_vertex.b,
            .a = edge.a,
            .b = edge.b,
            .is_casters_vertex = row.has_own_vertex == few_.is_caster};
  }

  static constexpr std::size_t max_rows = 4 * fan_out;
  alignas(64) float times_[max_rows][fan_out];
  Floats lowest_ = Floats(infinity);
  Row rows_[max_rows];
  std::size_t row_count_ = 0;
  const CastSide& few_;
  const CastSide& many_;
  const VertexApproach& earliest_;
};

/// Returns the new limit.
GRAZE_NOINLINE GRAZE_FLATTEN inline float pair_runs(const CastSide& a, const CastSide& b,
                                                    float reach, float limit,
                                                    ApproachVisitor visitor) {
  const bool a_is_shorter = a.run.count <= b.run.count;
  const VertexApproach earliest(reach, a.way);
  ApproachTable table(a_is_shorter ? a : b, a_is_shorter ? b : a, earliest);
  return table.visit_within(limit, visitor);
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
  const BoxApproach of_target_bounds(target.bounds, caster.radius, back);
  runs_nearest_first(caster, of_target_bounds, limit, [&](const Run& of_caster) {
    runs_nearest_first(target, BoxApproach(bounds_of(of_caster), reach, way), limit,
                       [&](const Run& of_target) { return search(of_caster, of_target); });
    return limit;
  });
}

}  // namespace
}  // namespace graze::detail
