#include "collide/buckets.hpp"

#include <array>
#include <utility>

#include "collide/cast.hpp"
#include "collide/overlap.hpp"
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

  /// Keeps the pairs whose candidates pass a test. Every pair is written and only some are counted,
  /// since the test cannot be predicted.
  template <class Test>
  void keep_if(Test test) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const std::uint16_t candidate = candidates_[i];
      pairs_[kept] = pairs_[i];
      candidates_[kept] = candidate;
      kept += std::size_t{test(candidate)};
    }
    size_ = kept;
  }

 private:
  std::array<Pair, max_candidates> pairs_;
  std::array<std::uint16_t, max_candidates> candidates_;
  std::size_t size_ = 0;
};

enum class Routine : std::uint8_t { circles, boxes, capsules, outlines };

/// The first form must not come after the second. The test of outlines suits all shapes, and serves
/// any pair that has nothing quicker.
constexpr Routine routine_for(Form first, Form second) {
  if (second == Form::capsule) return Routine::capsules;
  if (second > Form::box || first == Form::capsule) return Routine::outlines;
  return first == Form::box ? Routine::boxes : Routine::circles;
}

/// The same by table, since branches on forms cannot be predicted.
constexpr auto routine_table = [] {
  std::array<std::array<Routine, form_count>, form_count> table{};
  for (std::size_t a = 0; a < form_count; ++a) {
    for (std::size_t b = a; b < form_count; ++b)
      table[a][b] = table[b][a] = routine_for(static_cast<Form>(a), static_cast<Form>(b));
  }
  return table;
}();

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

  /// A circle against a circle or a box. It touches a box if it holds the box's nearest point.
  void circles(Pairs pairs, std::uint8_t* hits) const {
    Columns<6> in;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Circle a = bodies[pairs[i].a].circle();
      const PlacedShape other = bodies[pairs[i].b];
      const Circle b =
          other.is_circle() ? other.circle() : Circle{0, clamped(a.centre, other.box())};
      in.set(i, {a.centre.x, a.centre.y, a.radius, b.centre.x, b.centre.y, b.radius});
    }
    kernels.circles_overlap({in.of[0], in.of[1], in.of[2]}, {in.of[3], in.of[4], in.of[5]},
                            {0, pairs.size()}, max_placed_coordinate, hits);
  }

  void boxes(Pairs pairs, std::uint8_t* hits) const {
    for (const auto [a, b] : pairs)
      *hits++ = std::uint8_t{overlap(bodies[a].box(), bodies[b].box())};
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

  /// Here the lanes hold the edges of one pair.
  void outlines(Pairs pairs, std::uint8_t* hits) const {
    constexpr std::size_t ahead = 4;
    LatestOutline of_a;
    LatestOutline of_b;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (i + ahead < pairs.size()) prefetch_edges_near(pairs[i + ahead]);
      const auto [a, b] = pairs[i];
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

  /// Where only the time is wanted, a convex pair needs none of a Caster's preparations.
  [[nodiscard]] float time_of_impact(Pair pair, const Vec2* motions) const {
    const PlacedShape a = bodies[pair.a];
    const PlacedShape b = bodies[pair.b];
    const Real2 way = widen(motions[pair.a]) - widen(motions[pair.b]);
    Silhouette caster;
    Silhouette target;
    const bool are_convex = caster.set(kernels, a, way) && target.set(kernels, b, way);
    const float t = are_convex ? try_cast_convex(caster, way, target).t : -1;
    return t >= 0 ? t : cast_shape(kernels, a, motions[pair.a], b, motions[pair.b]).t;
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
};

}  // namespace

void test_candidates(const KernelTable& kernels, const PlacedBodies& bodies,
                     std::span<const Pair> candidates, std::uint8_t* hits) {
  // These are in the order of Routine.
  constexpr std::array routines{&Tests::circles, &Tests::boxes, &Tests::capsules, &Tests::outlines};
  std::array<Bucket, routines.size()> buckets;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto [a, b] = candidates[i];
    bodies.prefetch(a);
    bodies.prefetch(b);
    const auto a_form = static_cast<std::size_t>(bodies.forms[a]);
    const auto b_form = static_cast<std::size_t>(bodies.forms[b]);
    buckets[static_cast<std::size_t>(routine_table[a_form][b_form])].add(
        i, b_form < a_form ? Pair{b, a} : Pair{a, b});
  }

  Bucket& outlines = buckets.back();
  outlines.run(hits,
               [&](auto pairs, auto* out) { filter_by_sketches(kernels, bodies, pairs, out); });
  outlines.keep_if([=](std::size_t candidate) { return hits[candidate] >= too_close_to_call; });

  const Tests tests{kernels, bodies};
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    buckets[i].run(hits, [&](auto pairs, auto* out) { (tests.*routines[i])(pairs, out); });
  }
}

void sweep_candidates(const KernelTable& kernels, const PlacedBodies& bodies, const Vec2* motions,
                      std::span<const Pair> candidates, float* times) {
  for (const auto [a, b] : candidates) {
    bodies.prefetch(a);
    bodies.prefetch(b);
  }
  const Tests tests{kernels, bodies};
  Bucket circles;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto [a, b] = candidates[i];
    if (is_circle(bodies.forms[a]) && is_circle(bodies.forms[b])) {
      circles.add(i, {a, b});
    } else {
      times[i] = tests.time_of_impact({a, b}, motions);
    }
  }
  circles.run(times, [&](auto pairs, auto* out) { tests.swept_circles(pairs, motions, out); });
}

}  // namespace graze::detail
