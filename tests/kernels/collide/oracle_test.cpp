// The library against rational arithmetic, on every instruction set.

#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

bool touches_at_start(const ItemPair& pair) {
  return oracle::touch(pair.a.placed(), pair.b.placed());
}

bool touches_ever(const ItemPair& pair) {
  if (pair.a.motion == pair.b.motion) return touches_at_start(pair);
  return oracle::touch({pair.a.placed(), pair.a.motion, pair.b.placed(), pair.b.motion});
}

// Compares what `run` gives on each instruction set with the oracle, and returns the hits.
template <class Run>
std::size_t expect_right(const std::vector<ItemPair>& pairs, Run run) {
  std::vector<bool> ever;
  std::vector<bool> at_start;
  for (const ItemPair& pair : pairs) {
    ever.push_back(touches_ever(pair));
    at_start.push_back(ever.back() && (pair.a.motion == pair.b.motion || touches_at_start(pair)));
  }
  for (const Isa isa : supported_isas()) {
    const Times times = run(isa);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const float t = times[i];
      if (at_start[i] ? t == 0 : ever[i] ? t >= 0 && t <= 1 : t == miss) continue;
      ADD_FAILURE() << name(isa) << " gives t = " << t << " for pair " << i << ", a "
                    << (ever[i] ? "hit" : "miss") << describe(pairs[i]);
      break;
    }
  }
  return static_cast<std::size_t>(std::count(ever.begin(), ever.end(), true));
}

std::size_t expect_right_in_world(Call call, const std::vector<ItemPair>& pairs) {
  return expect_right(pairs, [&](Isa isa) { return run_in_world(call, pairs, {.isa = isa}); });
}

// A sample that nearly always hits, or nearly never does, would prove little.
void expect_a_mixture(std::size_t hits, std::size_t count) {
  EXPECT_GT(hits, count / 25);
  EXPECT_LT(hits, count - count / 25);
}

// Calls `visit` for every two kinds, in both orders.
template <class Visit>
void for_each_two_kinds(Visit visit) {
  for (const Kind a : kinds) {
    for (const Kind b : kinds) visit(a, b);
  }
}

class Oracle : public testing::TestWithParam<std::size_t> {
 protected:
  Sampler sampler{fields[GetParam()], 100 + GetParam()};
};

// Labels: slow
TEST_P(Oracle, AgreesWithEveryBatchKernel) {
  for (const Kernel kernel : kernels) {
    SCOPED_TRACE(name_of(kernel));
    const std::size_t rounds = kernel == Kernel::points ? 12 : 4;
    std::size_t hits = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
      const std::vector<ItemPair> pairs = sample_batch(kernel, sampler, 150);
      hits += expect_right(pairs, [&](Isa isa) { return run_batch(kernel, pairs, {isa}); });
    }
    expect_a_mixture(hits, rounds * 150);
  }
}

// Labels: slow
TEST_P(Oracle, AgreesOnEveryPairOfKinds) {
  std::size_t hits = 0;
  std::size_t count = 0;
  for_each_two_kinds([&](Kind a, Kind b) {
    std::vector<ItemPair> pairs(a == Kind::large || b == Kind::large ? 6 : 20);
    for (ItemPair& pair : pairs) pair = {sampler.item(a), sampler.item(b)};
    hits += expect_right_in_world(Call::collide, pairs);
    count += pairs.size();
  });
  expect_a_mixture(hits, count);
}

// Labels: slow
TEST_P(Oracle, AgreesOnSweepsAgainstEveryKind) {
  std::vector<ItemPair> pairs;
  for (const Kind kind : kinds) {
    for (std::size_t i = 0; i < 48; ++i) {
      // Half are circles, which have kernels of their own. Nothing large is swept against its like.
      const Kind other = i % 2 == 0 ? Kind::circle : kinds[i / 2 % (kinds.size() - 1)];
      ItemPair pair{sampler.item(other), sampler.item(kind)};
      pair.a.motion = sampler.motion();
      pair.b.motion = sampler.motion();
      if (kind != Kind::large && sampler.random().one_in(2)) std::swap(pair.a, pair.b);
      pairs.push_back(pair);
    }
  }
  expect_a_mixture(expect_right_in_world(Call::sweep, pairs), pairs.size());
}

INSTANTIATE_TEST_SUITE_P(Fields, Oracle, testing::Range<std::size_t>(0, fields.size()),
                         [](const auto& test) { return fields[test.param].name; });

// Slides the second item along x to the last float at which the pair hits, and adds both that pair
// and the miss next to it. A pair that misses to begin with adds nothing.
void add_knife_edge(ItemPair pair, float reach, std::vector<ItemPair>& pairs) {
  if (!touches_ever(pair)) return;
  float& x = pair.b.transform.position.x;
  float hit = x;
  float apart = x + reach;
  for (int step = 0; step < 40; ++step) {
    x = hit + (apart - hit) / 2;
    if (x == hit || x == apart) break;
    (touches_ever(pair) ? hit : apart) = x;
  }
  for (const float side : {hit, apart}) {
    x = side;
    pairs.push_back(pair);
  }
}

Item turned(Sampler& sampler, Kind kind) {
  Item item = sampler.item(kind);
  if (kind != Kind::box && item.transform.position != Vec2{}) {
    item.transform.angle = sampler.random().real(0, 360);
  }
  return item;
}

// Labels: soak
TEST(OracleAtOneUlp, AgreesWhereEveryPairOfKindsParts) {
  std::vector<ItemPair> pairs;
  Sampler sampler(fields[1], 6);
  for_each_two_kinds([&](Kind a, Kind b) {
    const std::size_t enough = pairs.size() + (a == Kind::large || b == Kind::large ? 2 : 6);
    for (int tries = 0; tries < 40 && pairs.size() < enough; ++tries) {
      add_knife_edge({turned(sampler, a), turned(sampler, b)}, 32, pairs);
    }
  });
  ASSERT_GT(pairs.size(), 500U);
  EXPECT_EQ(expect_right_in_world(Call::collide, pairs), pairs.size() / 2);
}

// Labels: soak
TEST(OracleAtOneUlp, AgreesWhereASweepOnlyGrazes) {
  std::vector<ItemPair> pairs;
  Sampler sampler(fields[1], 7);
  for (const Kind kind : kinds) {
    for (int i = 0; i < (kind == Kind::large ? 10 : 60); ++i) {
      ItemPair pair{sampler.item(Kind::circle), turned(sampler, kind)};
      pair.a.motion = {sampler.random().real(-2, 2), sampler.random().real(-2, 2)};
      pair.b.motion = sampler.motion();
      add_knife_edge(pair, 32, pairs);
    }
  }
  ASSERT_GT(pairs.size(), 400U);
  EXPECT_EQ(expect_right_in_world(Call::sweep, pairs), pairs.size() / 2);
}

// Labels: slow
TEST(OracleInACrowd, AgreesOnPairsAndQueries) {
  const Crowd crowd(600, 8);
  std::vector<Shape> placed;
  std::vector<Box> boxes;
  for (std::size_t i = 0; i < crowd.bodies.size(); ++i) {
    placed.push_back(crowd.placed(i));
    boxes.push_back(bounds(placed.back()));
  }
  const auto touches = [&](const Shape& shape, const Box& box, std::uint32_t i) {
    const bool near = box.min_x <= boxes[i].max_x + 1 && boxes[i].min_x <= box.max_x + 1 &&
                      box.min_y <= boxes[i].max_y + 1 && boxes[i].min_y <= box.max_y + 1;
    return near && crowd.bodies[i].enabled && oracle::touch(shape, placed[i]);
  };
  Pairs right;
  for (std::uint32_t i = 0; i < placed.size(); ++i) {
    for (std::uint32_t j = i + 1; j < placed.size(); ++j) {
      const Body& a = crowd.bodies[i];
      const Body& b = crowd.bodies[j];
      const bool allowed = a.enabled && !(a.is_static && b.is_static) && (a.layer & b.mask) != 0 &&
                           (b.layer & a.mask) != 0;
      if (allowed && touches(placed[i], boxes[i], j)) right.push_back({i, j});
    }
  }
  ASSERT_GT(right.size(), 100U);
  for (const Options& options : every_isa_and_method()) {
    World world(options);
    crowd.add_to(world);
    EXPECT_TRUE(same_pairs(pairs_of(world), right)) << describe(options);
  }

  World world;
  const std::vector<BodyId> ids = crowd.add_to(world);
  Sampler sampler(fields[0], 9);
  for (int query = 0; query < 400; ++query) {
    const Vec2 at = sampler.point(150);
    const auto side = static_cast<float>(query % 2 * sampler.random().between(0, 20));
    const Box box{at.x, at.y, at.x + side, at.y + side};
    const std::uint32_t mask = sampler.random().pick({UINT32_MAX, UINT32_MAX, 1U, 2U});
    std::vector<BodyId> there;
    for (std::uint32_t i = 0; i < ids.size(); ++i) {
      if ((crowd.bodies[i].layer & mask) != 0 && touches(box, box, i)) there.push_back(ids[i]);
    }
    const auto found = query % 2 == 0 ? world.query_point(at, mask) : world.query_box(box, mask);
    ASSERT_EQ(std::vector<BodyId>(found.begin(), found.end()), there) << describe(box);
  }
}

// Contacts and times are rounded. Shapes here are about 10 across and at most 130 from the origin.
constexpr double tolerance = 1e-3;

// Labels: soak
TEST(OracleOnMotion, ASweepStopsAtTheFirstContact) {
  Sampler sampler(fields[0], 10);
  int late_hits = 0;
  for (int i = 0; i < 3300; ++i) {
    ItemPair pair{sampler.item(Kind::circle), sampler.item(kinds[i % kinds.size()])};
    pair.a.motion = sampler.motion();
    pair.b.motion = sampler.motion();
    const float t = run_in_world(Call::sweep, {&pair, 1})[0];
    if (t == 0 || t == miss) continue;
    ++late_hits;
    const Shape other = pair.b.placed();
    oracle::Sweep sweep{pair.a.placed(), pair.a.motion, other, pair.b.motion, 0, t};
    ASSERT_GT(oracle::gap(sweep), -tolerance) << "late: " << t << describe(pair);
    sweep.from = t;
    ASSERT_LT(oracle::gap(sweep), tolerance) << "early: " << t << describe(pair);
  }
  EXPECT_GT(late_hits, 200);
}

template <class Check>
void check_contact(const ItemPair& pair, Check check) {
  World world;
  add(world, pair.a.shape, body_of(pair.a));
  add(world, pair.b.shape, body_of(pair.b));
  SCOPED_TRACE(describe(pair));
  const std::span<const Contact> contacts = world.contacts();
  ASSERT_EQ(contacts.size(), touches_at_start(pair) ? 1U : 0U);
  if (!contacts.empty()) check(contacts[0], pair.a.placed(), pair.b.placed());
}

// Labels: soak
TEST(OracleOnMotion, AContactLiesOnBothShapes) {
  Sampler sampler(fields[0], 11);
  for_each_two_kinds([&](Kind first, Kind second) {
    for (int i = 0; i < 12 && !HasFailure(); ++i) {
      check_contact({sampler.item(first), sampler.item(second)},
                    [](const Contact& contact, const Shape& a, const Shape& b) {
                      EXPECT_NEAR(std::hypot(contact.normal.x, contact.normal.y), 1, 1e-6);
                      EXPECT_TRUE(contact.depth >= 0 && std::isfinite(contact.depth));
                      EXPECT_LT(oracle::gap(Point{contact.point}, a), tolerance) << contact.point;
                      EXPECT_LT(oracle::gap(Point{contact.point}, b), tolerance) << contact.point;
                    });
    }
  });
}

void expect_shortest_push(const Contact& contact, const Shape& a, const Shape& b) {
  const auto touch_after = [&](Vec2 direction, double distance) {
    const auto length = static_cast<float>(distance);
    return oracle::touch(a, place(b, {{direction.x * length, direction.y * length}}));
  };
  EXPECT_FALSE(touch_after(contact.normal, contact.depth + tolerance))
      << contact.normal << " by " << contact.depth;
  if (contact.depth < 2 * tolerance) return;
  for (int i = 0; i < 16; ++i) {
    const float angle = static_cast<float>(i) * std::numbers::pi_v<float> / 8;
    EXPECT_TRUE(touch_after({std::cos(angle), std::sin(angle)}, contact.depth - tolerance))
        << contact.normal << " by " << contact.depth;
  }
}

// Labels: soak
TEST(OracleOnMotion, TheDepthOfConvexShapesIsTheShortestPush) {
  Sampler sampler(fields[0], 12);
  const auto convex_item = [&]() -> Item {
    Random& random = sampler.random();
    if (random.one_in(4)) {
      return {Polygon({{-2, -1}, {3, -2}, {4, 1}, {0, 3}, {-3, 1}}),
              {sampler.point(4), random.real(0, 360), {random.pick({1.0F, -1.0F}), 1}}};
    }
    return sampler.item(
        random.pick({Kind::point, Kind::circle, Kind::box, Kind::turned_box, Kind::capsule}));
  };
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    check_contact({convex_item(), convex_item()}, expect_shortest_push);
  }
}

}  // namespace
}  // namespace graze::test
