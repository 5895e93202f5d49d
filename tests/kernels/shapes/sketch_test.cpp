// Sketches against the exact test of one pair, which cast_test.cpp checks against the oracle.

#include "collide/overlap.hpp"
#include "collide/sketch_filter.hpp"
#include "support/expect.hpp"
#include "support/placed_items.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

/// Two bodies whose shapes have been used often enough to be sketched.
class SketchedPair {
 public:
  explicit SketchedPair(const ItemPair& pair) {
    for (const Shape& shape : {pair.a.shape, pair.b.shape}) {
      const ShapeId id = store_.add(shape);
      while (store_.at(id).bodies_until_sketch != 0) store_.expect_body(id.index);
    }
    move(0, pair.a.transform);
    move(1, pair.b.transform);
  }

  void move(std::uint32_t body, const Transform& transform) {
    const auto shape = detail::PlacedShape::of(store_, body, detail::pose_of(transform));
    forms_[body] = shape.form;
    origins_[body] = {transform.position.x, transform.position.y, shape.radius, body};
    placements_[body] = {shape.pose, transform.angle, body};
  }

  [[nodiscard]] bool is_sketched() const { return verdict() != detail::lacks_a_sketch; }
  [[nodiscard]] bool touch() const {
    return detail::overlap(detail::kernels_for(Isa::best), bodies()[0], bodies()[1]);
  }
  [[nodiscard]] int verdict() const {
    return agreed_answer([&](const detail::KernelTable& kernels) {
      const Pair pair{0, 1};
      std::uint8_t hit = 0;
      detail::filter_by_sketches(kernels, bodies(), {&pair, 1}, &hit);
      return hit;
    });
  }

 private:
  [[nodiscard]] detail::PlacedBodies bodies() const {
    return {&store_, forms_.data(), origins_.data(), placements_.data()};
  }

  detail::ShapeStore store_;
  std::array<detail::Form, 2> forms_{};
  std::array<detail::Origin, 2> origins_{};
  std::array<detail::Placement, 2> placements_{};
};

Transform wild_transform(Random& random, Kind kind, float origin, float unit) {
  const bool has_radius = kind == Kind::circle || kind == Kind::capsule || kind == Kind::chain;
  const float size = random.pick({1.0F, 1.0F, 1.0F, -1.0F, 0.1F, 3.0F, 0.0F});
  const float height = has_radius ? size : size * random.pick({1.0F, 1.0F, -1.0F, 2.5F});
  return {{origin + unit * random.real(-6, 6), origin + unit * random.real(-6, 6)},
          random.one_in(4) ? 90 : random.real(0, 360),
          {size, height}};
}

struct Tally {
  std::array<int, 3> verdicts{};

  void check(const SketchedPair& bodies, const ItemPair& pair) {
    const int verdict = bodies.verdict();
    ++verdicts.at(verdict);
    if (verdict == detail::too_close_to_call) return;
    EXPECT_EQ(verdict == 1, bodies.touch()) << describe(pair);
  }
};

// Each trial also halves its way to where the shapes part, which is where a sketch could be wrong.
Tally try_sketches(float origin, float unit, std::uint64_t seed) {
  Sampler sampler({"local", 0, unit}, seed);
  Tally tally;
  for (const Kind a : kinds) {
    for (const Kind b : kinds) {
      if (b == Kind::point || b == Kind::circle) continue;
      ItemPair pair{{sampler.shape(a)}, {sampler.shape(b)}};
      SketchedPair bodies(pair);
      for (int trial = 0; trial < 12 && bodies.is_sketched() && !testing::Test::HasFailure();
           ++trial) {
        pair.a.transform = wild_transform(sampler.random(), a, origin, unit);
        pair.b.transform = wild_transform(sampler.random(), b, origin, unit);
        bodies.move(0, pair.a.transform);
        float step = 16 * unit;
        for (int halving = 0; halving < 9; ++halving) {
          bodies.move(1, pair.b.transform);
          tally.check(bodies, pair);
          pair.b.transform.position.x += bodies.touch() ? step : -step;
          step /= 2;
        }
      }
    }
  }
  return tally;
}

TEST(Sketches, SettleMostPairsAndNoneWrongly) {
  const Tally tally = try_sketches(0, 1, 40);
  EXPECT_GT(tally.verdicts[0], 2000);
  EXPECT_GT(tally.verdicts[1], 500);
}

// Labels: soak
TEST(Sketches, AreNeverWrongWhereRoundingIsCoarse) {
  EXPECT_GT(try_sketches(3000, 0.7F, 41).verdicts[1], 100);
  EXPECT_GT(try_sketches(0, 0x1p30F, 42).verdicts[1], 100);
  EXPECT_GT(try_sketches(0, 0x1p-20F, 43).verdicts[1], 100);
  EXPECT_GT(try_sketches(0x1p23F, 1, 44).verdicts[detail::too_close_to_call], 100);
}

TEST(Sketches, ChangeNoPairOfAWorld) {
  Sampler sampler(fields[0], 45);
  World shared;
  World apart;
  for (const Kind kind : kinds) {
    const Shape shape = sampler.shape(kind);
    const ShapeId id = shared.add_shape(shape);
    for (int i = 0; i < (kind == Kind::large ? 2 : 40); ++i) {
      const Transform transform = wild_transform(sampler.random(), kind, 0, 10);
      const Body body{
          .position = transform.position, .angle = transform.angle, .scale = transform.scale};
      shared.add_body(id, body);
      add(apart, shape, body);
    }
  }
  ASSERT_GT(pairs_of(apart).size(), 500U);
  EXPECT_TRUE(same_pairs(pairs_of(shared), pairs_of(apart)));
}

}  // namespace
}  // namespace graze::test
