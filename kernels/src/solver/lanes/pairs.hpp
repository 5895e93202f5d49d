#pragma once

// Measures pairs of moving convex bodies, with one pair in each lane.

#include "lanes/geometry.hpp"

#include "collide/convex.hpp"
#include "solver/lanes/solver_data.hpp"

namespace graze::detail {
namespace {

/// A StepBody in each lane. Each of its records is loaded where it is needed.
template <class IndexOf>
struct BodyLanes {
  const StepBodies& all;
  IndexOf index_of;

  template <class Field>
  [[nodiscard]] Records from(Field StepBody::*field) const {
    return load_records([&](std::size_t lane) {
      return reinterpret_cast<const float*>(&(all.bodies[index_of(lane)].*field));
    });
  }

  /// Lanes with fewer vertices than others repeat their last one.
  void load_shape(Floats first_chunks, Floats vertex_counts, Floats radius,
                  Convex<Points>& shape) const {
    shape.radius = radius;
    shape.count = 1;
    shape.vertices[0] = {Floats(0), Floats(0)};
    if (!any(to_floats(as_ints(first_chunks)) > Floats(0))) return;

    const Floats counts = to_floats(as_ints(vertex_counts));
    shape.count = static_cast<std::size_t>(greatest(counts));
    for (std::uint32_t i = 0; i < shape.count; i += VertexChunk::size) {
      const Mask has_chunk = counts > Floats(static_cast<float>(i));
      const Ints wanted = as_ints(first_chunks) + splat(std::size_t{i / VertexChunk::size});
      std::uint32_t chunks[width];
      store(chunks, as_ints(select(has_chunk, as_floats(wanted), first_chunks)));
      const Records x = load_records([&](std::size_t lane) { return all.chunks[chunks[lane]].x; });
      const Records y = load_records([&](std::size_t lane) { return all.chunks[chunks[lane]].y; });
      const Points last = shape.vertices[i == 0 ? 0 : i - 1];
      shape.vertices[i] = select(has_chunk, Points{x.a, y.a}, last);
      shape.vertices[i + 1] = select(has_chunk, Points{x.b, y.b}, last);
      shape.vertices[i + 2] = select(has_chunk, Points{x.c, y.c}, last);
      shape.vertices[i + 3] = select(has_chunk, Points{x.d, y.d}, last);
    }
    shape.find_faces();
  }
};

template <class IndexOf>
inline BodyLanes<IndexOf> body_lanes(const StepBodies& all, IndexOf index_of) {
  return {all, index_of};
}

/// How two bodies lie and move, as seen from the first. If either has had an impact, they are
/// taken at the end of the step, since the planes of its first trajectory no longer hold.
struct PairLanes {
  template <class A, class B>
  PairLanes(const A& of_a, const B& of_b) {
    const Records state_a = of_a.from(&StepBody::position);
    const Records state_b = of_b.from(&StepBody::position);
    const Records size_a = of_a.from(&StepBody::duration);
    const Records size_b = of_b.from(&StepBody::duration);
    const Points whole_motion{state_b.c * size_b.a - state_a.c * size_a.a,
                              state_b.d * size_b.a - state_a.d * size_a.a};
    velocity = {state_b.c - state_a.c, state_b.d - state_a.d};
    skipped = select(min(size_a.a, size_b.a) > Floats(0), splat(Vec2{}), whole_motion);
    offset = Points{state_b.a - state_a.a, state_b.b - state_a.b} + skipped;
    motion = whole_motion - skipped;
    thinner = min(size_a.c, size_b.c);
    thicker = max(size_a.c, size_b.c);
    slop = max(size_a.d, size_b.d);

    const Records rules_a = of_a.from(&StepBody::margin);
    const Records rules_b = of_b.from(&StepBody::margin);
    margin = rules_a.a + rules_b.a;
    has_loner = min(rules_a.a, rules_b.a) <= Floats(0);
    restitution = min(rules_a.b, rules_b.b);
    rest_speed = rules_a.c + rules_b.c;
    mass_a = rules_a.d;
    mass_b = rules_b.d;

    const Records rest_a = of_a.from(&StepBody::force);
    const Records rest_b = of_b.from(&StepBody::force);
    force = {rest_a.a + rest_b.a, rest_a.b + rest_b.b};
    of_a.load_shape(rest_a.c, rest_a.d, size_a.b, a);
    of_b.load_shape(rest_b.c, rest_b.d, size_b.b, b);
    start = separation(a, b, offset);
  }

  [[nodiscard]] Floats fast_distance() const { return (thinner + thicker) * fast_share; }
  [[nodiscard]] Mask are_fast() const {
    return length_squared(motion) > fast_distance() * fast_distance();
  }
  [[nodiscard]] Mask bounce_along(Points normal) const {
    return (restitution > Floats(0)) & (-dot(normal, velocity) > rest_speed);
  }

  Convex<Points> a, b;
  Points offset, motion, velocity;
  /// The motion that is already part of the offset.
  Points skipped;
  /// The sum of the two directions.
  Points force;
  Floats thinner, thicker, slop, margin, restitution, rest_speed, mass_a, mass_b;
  /// Whether either was not in a crowd.
  Mask has_loner;
  Separation<Points> start;
};

GRAZE_FLATTEN inline void classify_pairs(const StepBodies& bodies, const Pair* pairs, Range range,
                                         PairFinding* findings) {
  any_vector(range, [&](Padded padded) {
    const Tail at{padded.first, fewer(width, range.end - padded.first)};
    // Candidates come in the order of the plane, which is no order at all in memory.
    for (std::size_t i = at.first + 16; i < fewer(at.first + 16 + width, range.end); ++i) {
      prefetch(bodies.bodies + pairs[i].a);
      prefetch(bodies.bodies + pairs[i].b);
    }
    const PairLanes pair(
        body_lanes(bodies, [&](std::size_t lane) { return pairs[at.item(lane)].a; }),
        body_lanes(bodies, [&](std::size_t lane) { return pairs[at.item(lane)].b; }));
    // It errs toward a hit, which is then measured more finely.
    const Floats slop = pair.slop + taxicab_length(pair.motion) * 0x1p-20F;
    const ConvexImpact<Points> impact =
        time_of_impact(pair.a, pair.b, pair.offset, pair.motion, pair.start, slop, slop);
    const Mask meet = impact.t <= Floats(1);
    const Mask are_abrupt =
        pair.are_fast() & (-dot(impact.normal, pair.velocity) > pair.rest_speed);
    const auto bit = [](Mask is_so, PairFinding value) {
      return select(is_so, Floats(value), Floats(0));
    };
    std::uint32_t found[width];
    store(found,
          truncate(bit(meet | (pair.start.distance <= pair.margin + pair.slop), comes_close) +
                   bit(meet & (are_abrupt | pair.bounce_along(impact.normal)), has_impact) +
                   bit(pair.start.distance < pair.slop * -8.0F, starts_inside)));
    for (std::size_t lane = 0; lane < at.count; ++lane)
      findings[at.first + lane] = static_cast<PairFinding>(found[lane]);
    return false;
  });
}

inline Points centre_of(const Convex<Points>& shape) {
  Boxes box{shape.vertices[0], shape.vertices[0]};
  for (std::size_t i = 1; i < shape.count; ++i) {
    box = joined(box, {shape.vertices[i], shape.vertices[i]});
  }
  return {(box.min.x + box.max.x) * 0.5F, (box.min.y + box.max.y) * 0.5F};
}

/// A point of its own for each body, spread evenly over a square.
template <class IndexOf>
inline Points scattered(IndexOf index_of) {
  float xs[width];
  float ys[width];
  for (std::size_t lane = 0; lane < width; ++lane) {
    xs[lane] = static_cast<float>(index_of(lane) * 0xC13FA9A9U >> 8U);
    ys[lane] = static_cast<float>(index_of(lane) * 0x91E10DA6U >> 8U);
  }
  return {load(xs), load(ys)};
}

/// Bodies that lie on top of each other part along the line between their centres. The shortest way
/// out would be the same for all of a heap, and would string it out in a line.
template <class IndexOfA, class IndexOfB>
inline Points normal_in_heap(const PairLanes& pair, Floats depth, Points normal, IndexOfA a,
                             IndexOfB b) {
  const Mask is_deep = depth > pair.thinner * 0.25F + pair.slop;
  if (!any(is_deep)) return normal;
  const Points line = centre_of(pair.b) + pair.offset - centre_of(pair.a);
  const Floats length = taxicab_length(line);
  const Points way = select(length > pair.slop, line, scattered(b) - scattered(a));
  return select(is_deep & (length < pair.thinner), normalized(way), normal);
}

/// Of two bodies that rest against each other, the one that lies further along the steady force
/// counts as heavier by this much either way. The weight of a crowd then never builds up beyond
/// that of a few layers, so a crowd is about as firm however deep it is.
constexpr float depth_bias = 0.25F;

/// A light body that is backed by a wall cannot stop a heavy one in a few passes. So where an
/// overlap outlasts a step, the masses count as more and more alike. This goes from 0 to 1 with its
/// depth.
inline Floats jam_of(Floats depth, Floats thickness) {
  const Floats beyond_usual = max(depth - thickness * 0.03F, Floats(0));
  return min(divide(beyond_usual, thickness * 0.12F + 0x1p-126F), Floats(1));
}

/// The blocks name their bodies, and hold the impulses of the last step.
GRAZE_FLATTEN inline void measure_contacts(const StepBodies& bodies, const std::uint32_t* body_of,
                                           ContactBlock* blocks, Range range) {
  const Floats zero(0);
  for (std::size_t first = range.begin * max_width; first < range.end * max_width; first += width) {
    ContactBlock& block = blocks[first / max_width];
    const std::size_t i = first % max_width;
    std::uint32_t indices[2][width];
    for (std::size_t lane = 0; lane < width; ++lane) {
      indices[0][lane] = body_of[block.a[i + lane]];
      indices[1][lane] = body_of[block.b[i + lane]];
    }
    const auto a = [&](std::size_t lane) { return indices[0][lane]; };
    const auto b = [&](std::size_t lane) { return indices[1][lane]; };
    const PairLanes pair(body_lanes(bodies, a), body_lanes(bodies, b));
    const Mask is_spare = to_floats(load(block.a + i) - load(block.b + i)) == zero;

    // The plane of the impact, or of the nearest approach, deflects no body that would miss. In a
    // crowd the bodies will not keep their trajectories anyway.
    Separation<Points> plane = pair.start;
    const Mask keep_trajectory = pair.has_loner | pair.are_fast();
    const Mask looks_ahead =
        keep_trajectory & (plane.distance + dot(plane.normal, pair.motion) < zero);
    if (any(looks_ahead)) {
      const Points way = select(looks_ahead, pair.motion, splat(Vec2{}));
      // Bodies that only graze each other miss.
      const ConvexImpact<Points> impact = time_of_impact(pair.a, pair.b, pair.offset, way,
                                                         pair.start, -pair.slop, pair.slop * 0.5F);
      plane.normal = select(looks_ahead, impact.normal, plane.normal);
      plane.distance =
          select(looks_ahead, gap_along(pair.a, pair.b, pair.offset, plane.normal), plane.distance);
    }
    const Floats depth = select(is_spare, zero, -pair.start.distance);
    const Points normal = normal_in_heap(pair, depth, plane.normal, a, b);

    const Floats push_share = select(pair.rest_speed > zero, Floats(pressed_push_share), Floats(1));
    const Floats push = min(depth * push_share, pair.thicker * longest_push_share);
    const Floats impulse = load(block.impulse + i);
    const Floats lean = select(impulse > zero, dot(normal, pair.force) * (depth_bias / 2), zero);
    const Floats mass_ratio = divide(pair.mass_a, pair.mass_b);
    const Floats one(1);

    store(block.normal_x + i, normal.x);
    store(block.normal_y + i, normal.y);
    const Floats gap = select(depth > pair.slop, -push, max(plane.distance, zero));
    store(block.gap + i, select(is_spare, Floats(infinity), gap - dot(normal, pair.skipped)));
    // A pair that has still to bounce keeps its speed for that, until the next step.
    store(block.speed + i, select(pair.bounce_along(normal), Floats(infinity), zero));
    const Floats share = divide(one + lean, (one + lean) + mass_ratio * (one - lean));
    const Floats evenness = select(impulse > zero, jam_of(depth, pair.thinner), zero);
    store(block.share + i, share + (Floats(0.5F) - share) * evenness);
  }
}

}  // namespace
}  // namespace graze::detail
