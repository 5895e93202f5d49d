#include "collide/buckets.hpp"

#include <array>
#include <utility>

#include "collide/convex_cast.hpp"
#include "collide/outline_cast.hpp"
#include "collide/overlap.hpp"
#include "collide/pair_table.hpp"
#include "collide/sketch_filter.hpp"
#include "runtime/dispatch.hpp"

namespace graze::detail {
namespace {

/// Some of the candidates, each with its bodies in the order that its routine takes them.
class Bucket {
 public:
  void add(std::size_t candidate, Pair bodies) {
    candidates_[size_] = static_cast<std::uint16_t>(candidate);
    pairs_[size_++] = bodies;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const Pair> pairs() const { return {pairs_.data(), size_}; }

  /// Has `test` answer for the bucket's pairs, and hands each answer to its candidate.
  template <class Answer, class Test>
  void run(Answer* answers, Test test) const {
    if (size_ == 0) return;
    std::array<Answer, max_candidates> own;
    test(pairs(), own.data());
    for (std::size_t i = 0; i < size_; ++i) answers[candidates_[i]] = own[i];
  }

  /// Keeps the pairs whose candidates pass a test.
  template <class Test>
  void keep_if(Test test) {
    const std::size_t count = std::exchange(size_, 0);
    add_from(*this, count, test);
  }

  /// Adds the pairs of another bucket whose candidates pass a test.
  template <class Test>
  void add_from(const Bucket& other, Test test) {
    add_from(other, other.size_, test);
  }

 private:
  /// Every pair is written and only some are counted, since the test cannot be predicted.
  template <class Test>
  void add_from(const Bucket& from, std::size_t count, Test test) {
    std::size_t size = size_;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint16_t candidate = from.candidates_[i];
      pairs_[size] = from.pairs_[i];
      candidates_[size] = candidate;
      size += std::size_t{test(candidate)};
    }
    size_ = size;
  }

  std::array<Pair, max_candidates> pairs_;
  std::array<std::uint16_t, max_candidates> candidates_;
  std::size_t size_ = 0;
};

/// Deals the candidates into buckets, one for each routine in a column of the pair table.
template <std::size_t Count, class Routine>
void deal(const PlacedBodies& bodies, std::span<const Pair> candidates,
          std::array<Bucket, Count>& buckets, Routine PairRoutines::*column) {
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto [a, b] = candidates[i];
    bodies.prefetch(a);
    bodies.prefetch(b);
    const PairRoutines& routines = routines_for(bodies.forms[a], bodies.forms[b]);
    buckets[static_cast<std::size_t>(routines.*column)].add(
        i, routines.swapped ? Pair{b, a} : Pair{a, b});
  }
}

/// Columns for a batch kernel, filled a row at a time.
template <std::size_t Count>
struct Columns {
  alignas(64) float of[Count][max_candidates];

  void set(std::size_t row, const std::array<float, Count>& values) {
    for (std::size_t column = 0; column < Count; ++column) of[column][row] = values[column];
  }
};

/// The kernels, for pairs of placed bodies.
struct Tests {
  const KernelTable& kernels;
  const PlacedBodies& bodies;
  using Pairs = std::span<const Pair>;

  /// `circle_of(body, other)` gives the circle that stands for the second body of a pair.
  template <class CircleOf>
  void as_circles(Pairs pairs, std::uint8_t* hits, CircleOf circle_of) const {
    Columns<6> in;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Circle a = bodies[pairs[i].a].circle();
      const Circle b = circle_of(bodies[pairs[i].b], a);
      in.set(i, {a.centre.x, a.centre.y, a.radius, b.centre.x, b.centre.y, b.radius});
    }
    kernels.circles_overlap({in.of[0], in.of[1], in.of[2]}, {in.of[3], in.of[4], in.of[5]},
                            {0, pairs.size()}, max_placed_coordinate, hits);
  }

  void circles(Pairs pairs, std::uint8_t* hits) const {
    as_circles(pairs, hits, [](const PlacedShape& b, const Circle&) { return b.circle(); });
  }

  /// A circle touches a box if it holds the box's nearest point.
  void circles_and_boxes(Pairs pairs, std::uint8_t* hits) const {
    as_circles(pairs, hits, [](const PlacedShape& b, const Circle& a) {
      return Circle{0, clamped(a.centre, b.box())};
    });
  }

  void boxes(Pairs pairs, std::uint8_t* hits) const {
    Columns<8> in;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Box a = bodies[pairs[i].a].box();
      const Box b = bodies[pairs[i].b].box();
      in.set(i, {a.min_x, a.min_y, a.max_x, a.max_y, b.min_x, b.min_y, b.max_x, b.max_y});
    }
    kernels.boxes_overlap({in.of[0], in.of[1], in.of[2], in.of[3]},
                          {in.of[4], in.of[5], in.of[6], in.of[7]}, {0, pairs.size()},
                          max_placed_coordinate, hits);
  }

  void capsules(Pairs pairs, std::uint8_t* hits) const {
    Columns<10> in;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Capsule a = bodies[pairs[i].a].capsule();
      const Capsule b = bodies[pairs[i].b].capsule();
      in.set(i, {a.a.x, a.a.y, a.b.x, a.b.y, a.radius, b.a.x, b.a.y, b.b.x, b.b.y, b.radius});
    }
    kernels.capsules_overlap({{in.of[0], in.of[1], in.of[2], in.of[3]}, in.of[4]},
                             {{in.of[5], in.of[6], in.of[7], in.of[8]}, in.of[9]},
                             {0, pairs.size()}, max_placed_coordinate, hits);
  }

  void rings(Pairs pairs, std::uint8_t* hits) const {
    for (std::size_t first = 0; first < pairs.size();) {
      RingPool a;
      RingPool b;
      for (std::size_t i = first; i < pairs.size() && a.has_room() && b.has_room(); ++i) {
        a.add(kernels, bodies[pairs[i].a]);
        b.add(kernels, bodies[pairs[i].b]);
      }
      kernels.rings_overlap(a.columns(), b.columns(), {0, a.count}, hits + first);
      first += a.count;
    }
  }

  /// Here the lanes hold the edges of one pair.
  void outlines(Pairs pairs, std::uint8_t* hits) const {
    constexpr std::size_t ahead = 4;
    LatestOutline of_a;
    LatestOutline of_b;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (i + ahead < pairs.size()) prefetch_edges_near(pairs[i + ahead]);
      auto [a, b] = pairs[i];
      if (is_circle(bodies.forms[b])) std::swap(a, b);
      const Outline& second = of_b.place(*this, b);
      const bool touch = is_circle(bodies.forms[a])
                             ? overlap(kernels, bodies[a].circle(), second)
                             : kernels.outlines_touch(of_a.place(*this, a), second);
      hits[i] = std::uint8_t{touch};
    }
  }

  void swept_circles(Pairs pairs, const Vec2* motions, float* times) const {
    Columns<5> a;
    Columns<5> b;
    const auto row = [&](std::uint32_t body) {
      const Circle c = bodies[body].circle();
      return std::array{c.centre.x, c.centre.y, c.radius, motions[body].x, motions[body].y};
    };
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      a.set(i, row(pairs[i].a));
      b.set(i, row(pairs[i].b));
    }
    kernels.sweep_circles({{a.of[0], a.of[1], a.of[2]}, a.of[3], a.of[4]},
                          {{b.of[0], b.of[1], b.of[2]}, b.of[3], b.of[4]}, {0, pairs.size()},
                          max_placed_coordinate, times);
  }

  void swept_convex(Pairs pairs, const Vec2* motions, float* times) const {
    Silhouette caster;
    Silhouette target;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const auto [a, b] = pairs[i];
      const Real2 way = widen(motions[a]) - widen(motions[b]);
      const bool suits = caster.set(kernels, bodies[a], way) && target.set(kernels, bodies[b], way);
      times[i] = suits ? try_cast_convex(caster, way, target).t : -1;
      if (times[i] < 0) swept_outlines(pairs.subspan(i, 1), motions, times + i);
    }
  }

  void swept_boxes(Pairs pairs, const Vec2* motions, float* times) const {
    for (const auto [a, b] : pairs) {
      *times++ = cast_box(bodies[a].box(), Path(motions[a], motions[b]), bodies[b].box()).t;
    }
  }

  void swept_outlines(Pairs pairs, const Vec2* motions, float* times) const {
    OutlineScratch for_a;
    OutlineScratch for_b;
    for (const auto [a, b] : pairs) {
      *times++ = time_of_impact(kernels, bodies[a].outline(kernels, for_a),
                                Path(motions[a], motions[b]), bodies[b].outline(kernels, for_b));
    }
  }

 private:
  /// A large body is in many pairs that follow each other, and is placed once for all of them.
  struct LatestOutline {
    const Outline& place(const Tests& tests, std::uint32_t next) {
      if (std::exchange(body, next) != next)
        outline = tests.bodies[next].outline(tests.kernels, scratch);
      return outline;
    }

    OutlineScratch scratch;
    Outline outline;
    std::uint32_t body = UINT32_MAX;
  };

  void prefetch_edges_near(Pair pair) const {
    for (const auto [body, other] : {pair, Pair{pair.b, pair.a}}) {
      if (bodies.forms[body] != Form::other) continue;
      const OutlineIndexView* const index = (*bodies.shapes)[bodies.placements[body].shape].index;
      if (index == nullptr) continue;
      prefetch_strip(index->strips, bodies.origins[other].x - bodies.origins[body].x);
    }
  }

  /// Placed rings. To spare the stack, it takes fewer of those with more than 24 vertices.
  struct RingPool {
    static constexpr std::size_t capacity = 32;
    static constexpr std::size_t room = (capacity - 1) * 24 + max_lane_ring;
    float x[room], y[room];
    std::uint32_t offsets[capacity + 1];
    std::size_t count = 0;

    RingPool() { offsets[0] = 0; }
    [[nodiscard]] bool has_room() const {
      return count < capacity && offsets[count] + max_lane_ring <= room;
    }
    void add(const KernelTable& kernels, const PlacedShape& shape) {
      const std::uint32_t start = offsets[count];
      const std::size_t size = shape.ring(kernels, x + start, y + start);
      offsets[++count] = start + static_cast<std::uint32_t>(size);
    }
    [[nodiscard]] RingColumns columns() const { return {x, y, offsets, room}; }
  };
};

/// Answers the pairs that sketches settle, and takes them out of the two slowest buckets. The close
/// calls all go to the test of outlines, since the quick proofs for rings would fail on them too.
void settle_by_sketches(const KernelTable& kernels, const PlacedBodies& bodies, Bucket& rings,
                        Bucket& outlines, std::uint8_t* hits) {
  const auto filter = [&](auto pairs, auto* out) {
    filter_by_sketches(kernels, bodies, pairs, out);
  };
  rings.run(hits, filter);
  outlines.run(hits, filter);
  outlines.keep_if([=](std::size_t candidate) { return hits[candidate] >= too_close_to_call; });
  outlines.add_from(rings,
                    [=](std::size_t candidate) { return hits[candidate] == too_close_to_call; });
  rings.keep_if([=](std::size_t candidate) { return hits[candidate] == lacks_a_sketch; });
}

}  // namespace

void test_candidates(const KernelTable& kernels, const PlacedBodies& bodies,
                     std::span<const Pair> candidates, std::uint8_t* hits) {
  // These are in the order of OverlapRoutine.
  constexpr std::array routines{&Tests::circles, &Tests::circles_and_boxes,
                                &Tests::boxes,   &Tests::capsules,
                                &Tests::rings,   &Tests::outlines};
  std::array<Bucket, routines.size()> buckets;
  deal(bodies, candidates, buckets, &PairRoutines::overlap);
  settle_by_sketches(kernels, bodies, buckets[static_cast<std::size_t>(OverlapRoutine::rings)],
                     buckets[static_cast<std::size_t>(OverlapRoutine::outlines)], hits);
  const Tests tests{kernels, bodies};
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    buckets[i].run(hits, [&](auto pairs, auto* out) { (tests.*routines[i])(pairs, out); });
  }
}

void sweep_candidates(const KernelTable& kernels, const PlacedBodies& bodies, const Vec2* motions,
                      std::span<const Pair> candidates, float* times) {
  // These are in the order of CastRoutine.
  constexpr std::array routines{&Tests::swept_circles, &Tests::swept_boxes, &Tests::swept_convex,
                                &Tests::swept_outlines};
  std::array<Bucket, routines.size()> buckets;
  deal(bodies, candidates, buckets, &PairRoutines::cast);
  const Tests tests{kernels, bodies};
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    buckets[i].run(times,
                   [&](auto pairs, auto* out) { (tests.*routines[i])(pairs, motions, out); });
  }
}

}  // namespace graze::detail
