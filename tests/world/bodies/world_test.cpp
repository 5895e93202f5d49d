#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

using Ids = std::vector<BodyId>;
using Floats = std::vector<float>;

Ids listed(std::span<const BodyId> ids) { return {ids.begin(), ids.end()}; }

// Three balls in a row, of which the first two touch.
class WorldCalls : public testing::Test {
 protected:
  World world;
  ShapeId ball = world.add_shape(Circle{1});
  Ids ids{world.add_body(ball), world.add_body(ball, {.position = {2, 0}}),
          world.add_body(ball, {.position = {9, 0}})};

  std::uint64_t fingerprint() {
    Hash hash;
    hash << static_cast<std::uint32_t>(world.body_count());
    for (const BodyId id : ids) {
      const Body body = world.body(id);
      hash << body.position << body.angle << body.scale << body.velocity << body.mass
           << body.restitution << world.shape(id).index << (body.enabled ? 1U : 0U);
    }
    for (const Pair pair : pairs_of(world)) hash << pair.a << pair.b;
    return hash.value();
  }

  testing::AssertionResult refused_harmlessly(const std::function<void()>& call) {
    const std::uint64_t before = fingerprint();
    testing::AssertionResult result = refused(call);
    if (result && fingerprint() != before) return testing::AssertionFailure() << "it changed";
    return result;
  }
};

TEST(WorldWithNoBodies, AnswersEveryCall) {
  World world;
  world.step(1);
  EXPECT_TRUE(world.collide().empty());
  EXPECT_TRUE(world.contacts().empty());
  EXPECT_TRUE(world.sweep(1).empty());
  EXPECT_TRUE(world.query_point({}).empty());
  EXPECT_FALSE(world.contains({}));
}

TEST_F(WorldCalls, PairsCarryIds) {
  World moved = std::move(world);
  const BodyPairs pairs = moved.collide();
  ASSERT_EQ(pairs.size(), 1U);
  EXPECT_EQ((Ids{pairs[0].a, (*pairs.begin()).b}), (Ids{ids[0], ids[1]}));
  EXPECT_EQ(moved.stats().candidates, 1U);
}

TEST_F(WorldCalls, ABodyReadsBackAsItWasSet) {
  world.set_body(ids[1], {{1, 2}, 400, {-3, 3}, {4, 5}, 6, 0.25F, 7, 8, true, false});
  const Body body = world.body(ids[1]);
  EXPECT_EQ((std::vector{body.position, body.scale, body.velocity}),
            (std::vector<Vec2>{{1, 2}, {-3, 3}, {4, 5}}));
  EXPECT_EQ((Floats{body.angle, body.mass, body.restitution}), (Floats{400, 6, 0.25F}));
  EXPECT_TRUE(body.layer == 7 && body.mask == 8 && body.is_static && !body.enabled);
}

TEST_F(WorldCalls, AFreedIndexComesBackUnderANewGeneration) {
  world.remove_body(ids[0]);
  EXPECT_FALSE(world.contains(ids[0]));
  EXPECT_EQ(world.body_count(), 2U);
  EXPECT_TRUE(world.collide().empty());
  const BodyId fresh = world.add_body(ball, {.position = {9, 1}});
  EXPECT_EQ(fresh.index, ids[0].index);
  EXPECT_FALSE(world.contains(ids[0]));
  ASSERT_EQ(world.collide().size(), 1U);
  EXPECT_EQ(world.collide()[0].a, fresh);
}

TEST_F(WorldCalls, StaleIdsAreRefusedEverywhere) {
  const BodyId stale = world.add_body(ball);
  world.remove_body(stale);
  world.add_body(ball, {.position = {50, 50}});
  const Floats two{5, 5};
  Floats out(2);
  for (const BodyId id : {stale, BodyId{}, BodyId{1000000, 1}}) {
    const Ids both{ids[0], id};
    const std::vector<std::function<void()>> calls{[&] { static_cast<void>(world.body(id)); },
                                                   [&] { static_cast<void>(world.shape(id)); },
                                                   [&] { world.remove_body(id); },
                                                   [&] { world.set_body(id, {}); },
                                                   [&] { world.set_shape(id, ball); },
                                                   [&] { world.set_position(id, {}); },
                                                   [&] { world.set_angle(id, 1); },
                                                   [&] { world.set_velocity(id, {}); },
                                                   [&] { world.set_enabled(id, false); },
                                                   [&] { world.remove_bodies(both); },
                                                   [&] { world.set_positions(both, two, two); },
                                                   [&] { world.set_angles(both, two); },
                                                   [&] { world.set_velocities(both, two, two); },
                                                   [&] { world.set_enabled(both, false); },
                                                   [&] { world.get_positions(both, out, out); },
                                                   [&] { world.get_velocities(both, out, out); }};
    for (std::size_t i = 0; i < calls.size(); ++i) EXPECT_TRUE(refused_harmlessly(calls[i])) << i;
  }
}

TEST_F(WorldCalls, BadBodiesAreRefused) {
  std::vector<Body> bodies{{.angle = bad_numbers[0]},
                           {.scale = {1, 2}},
                           {.mass = 0},
                           {.mass = -1},
                           {.mass = bad_numbers[0]},
                           {.restitution = -0.1F},
                           {.restitution = 1.1F},
                           {.restitution = bad_numbers[0]}};
  for (const float bad : bad_numbers) {
    bodies.insert(bodies.end(),
                  {{.position = {0, bad}}, {.scale = {bad, bad}}, {.velocity = {bad, 0}}});
  }
  for (const Body& bad : bodies) {
    SCOPED_TRACE(&bad - bodies.data());
    Ids added(2);
    EXPECT_TRUE(refused_harmlessly([&] { world.add_body(ball, bad); }));
    EXPECT_TRUE(refused_harmlessly([&] { world.set_body(ids[0], bad); }));
    EXPECT_TRUE(refused_harmlessly([&] {
      world.add_bodies(std::vector{ball, ball}, std::vector{Body{}, bad}, added);
    }));
  }
}

TEST_F(WorldCalls, BadNumbersAreRefused) {
  const Floats good{5, 5, 5};
  for (const float bad : bad_numbers) {
    const Floats spoilt{5, 5, bad};
    const std::vector<std::function<void()>> calls{
        [&] { world.add_shape(Circle{bad}); },
        [&] {
          world.set_position(ids[0], {bad, 0});
        },
        [&] {
          world.set_velocity(ids[0], {0, bad});
        },
        [&] { world.set_angle(ids[0], bad_numbers[0]); },
        [&] { world.set_positions(ids, good, spoilt); },
        [&] { world.set_velocities(ids, spoilt, good); },
        [&] {
          world.set_angles(ids, Floats{5, 5, bad_numbers[1]});
        },
        [&] {
          world.set_active_region(Box{0, 0, bad_numbers[0], 1});
        },
        [&] {
          world.query_point({bad, 0});
        },
        [&] {
          world.query_box({0, 0, 1, bad});
        },
        [&] { world.step(bad_numbers[0]); },
        [&] { world.step(-1); },
        [&] { world.sweep(bad_numbers[1]); }};
    for (std::size_t i = 0; i < calls.size(); ++i) {
      EXPECT_TRUE(refused_harmlessly(calls[i])) << "call " << i << " with " << bad;
    }
  }
}

TEST_F(WorldCalls, BadShapeIdsAndSpansAreRefused) {
  const BodyId stretched = world.add_body(world.add_shape(Box{}), {.scale = {1, 2}});
  Floats two{5, 5};
  Ids none;
  EXPECT_TRUE(refused_harmlessly([&] { world.add_body({}); }));
  EXPECT_TRUE(refused_harmlessly([&] { world.set_shape(ids[0], {7}); }));
  EXPECT_TRUE(refused_harmlessly([&] { world.set_shape(stretched, ball); }));
  EXPECT_TRUE(refused_harmlessly([&] { world.set_positions(ids, two, two); }));
  EXPECT_TRUE(refused_harmlessly([&] { world.get_velocities(ids, two, two); }));
  EXPECT_TRUE(refused_harmlessly([&] { world.remove_bodies(Ids{ids[0], ids[0]}); }));
  EXPECT_TRUE(refused_harmlessly([&] {
    world.add_bodies({&ball, 1}, std::vector<Body>(1), none);
  }));
}

TEST_F(WorldCalls, AStepOutOfRangeIsRefused) {
  world.set_velocity(ids[0], {1, 0});
  world.set_body(ids[2], {.position = {0x1p39F, 0}, .velocity = {0x1p39F, 0}});
  EXPECT_TRUE(refused_harmlessly([&] { world.step(1.5F); }));
  EXPECT_TRUE(refused_harmlessly([&] { world.sweep(1e9F); }));
}

TEST_F(WorldCalls, BulkCallsFollowTheOrderOfTheirIds) {
  const Ids backward{ids[2], ids[0]};
  Floats xs(3);
  Floats ys(3);
  world.set_positions(backward, Floats{3, 30}, Floats{1, 40});
  world.get_positions(ids, xs, ys);
  EXPECT_EQ((std::vector{xs, ys}), (std::vector<Floats>{{30, 2, 3}, {40, 0, 1}}));
  EXPECT_EQ(pairs_of(world), (Pairs{{1, 2}}));
  world.set_velocities(backward, Floats{1, 2}, Floats{3, 4});
  world.get_velocities(ids, xs, ys);
  EXPECT_EQ((std::vector{xs, ys}), (std::vector<Floats>{{2, 0, 1}, {4, 0, 3}}));
  world.set_angles(backward, Floats{10, 20});
  EXPECT_EQ(world.body(ids[0]).angle, 20);
  world.set_enabled(backward, false);
  EXPECT_TRUE(world.collide().empty());
  world.remove_bodies(backward);
  EXPECT_EQ(world.body_count(), 1U);
}

TEST_F(WorldCalls, TheActiveRegionIgnoresBodiesWhollyOutsideIt) {
  world.set_active_region(Box{1, -5, 20, 5});
  EXPECT_EQ(pairs_of(world), (Pairs{{0, 1}}));
  world.set_active_region(Box{1.5F, -5, 20, 5});
  EXPECT_TRUE(world.collide().empty());
  EXPECT_EQ(listed(world.query_point({0, 0})), Ids{ids[0]});
  world.set_velocity(ids[0], {1, 0});
  EXPECT_EQ(world.sweep(1).size(), 1U);
  world.set_body(ids[0], {.is_static = true});
  EXPECT_TRUE(world.collide().empty());
  world.set_active_region(std::nullopt);
  EXPECT_EQ(pairs_of(world), (Pairs{{0, 1}}));
}

TEST_F(WorldCalls, QueriesFollowChangesAndMasks) {
  EXPECT_EQ(listed(world.query_point({1, 0})), (Ids{ids[0], ids[1]}));
  EXPECT_TRUE(world.query_box({9.75F, 0.75F, 11, 2}).empty());
  world.set_body(ids[2], {.position = {1, 1}, .layer = 2, .mask = 0, .is_static = true});
  world.set_enabled(ids[0], false);
  EXPECT_EQ(listed(world.query_point({1, 0})), (Ids{ids[1], ids[2]}));
  EXPECT_EQ(listed(world.query_box({-9, -9, 9, 9}, 2)), Ids{ids[2]});
}

TEST(WorldLimits, PassingMaxPairsLeavesItUsable) {
  World world({.max_pairs = 2});
  const Ids ids{add(world, Circle{1}), add(world, Circle{1}), add(world, Circle{1})};
  EXPECT_TRUE(refused([&] { world.collide(); }, "max_pairs"));
  EXPECT_TRUE(refused([&] { world.step(1); }, "max_pairs"));
  world.remove_body(ids[1]);
  EXPECT_EQ(pairs_of(world), (Pairs{{0, 2}}));
}

// One bullet touches two bodies. It is removed at the first pair, and new bodies take its index and
// make every column grow.
template <class Call>
void expect_loop_survives_changes(Call call) {
  World world;
  const BodyId bullet = add(world, Circle{1});
  for (const float x : {-2.0F, 2.0F}) world.add_body({0}, {.position = {x, 0}});
  int hits = 0;
  Ids seen;
  for (const auto& pair : call(world)) {
    seen.push_back(pair.a);
    if (!world.contains(pair.a) || !world.contains(pair.b)) continue;
    ++hits;
    world.remove_body(pair.a);
    for (int i = 0; i < 1000; ++i) world.add_body({0}, {.position = {100 + 1.5F * i, 0}});
    EXPECT_EQ(world.events().began.size(), 999U);
  }
  EXPECT_EQ(hits, 1);
  EXPECT_EQ(seen, (Ids{bullet, bullet}));
}

TEST(WorldEdits, ALoopOverAViewMayAddAndRemoveBodies) {
  expect_loop_survives_changes([](World& world) { return world.collide(); });
  expect_loop_survives_changes([](World& world) { return world.contacts(); });
  expect_loop_survives_changes([](World& world) { return world.sweep(1); });
}

TEST(WorldEdits, BodiesThatAreAddedTakeTheLowestFreeIndices) {
  World world;
  const std::vector<ShapeId> shapes(3, world.add_shape(Circle{1}));
  std::vector<BodyId> ids(5);
  for (BodyId& id : ids) id = world.add_body(shapes[0]);
  world.remove_bodies(std::array{ids[3], ids[0], ids[4]});
  std::array<BodyId, 3> added;
  world.add_bodies(shapes, std::vector<Body>(3), added);
  EXPECT_EQ(added, (std::array<BodyId, 3>{{{0, 2}, {3, 2}, {4, 2}}}));
}

// These count comparisons, which unlike times are the same on every machine.
TEST(WorldWork, LayersPruneBeforeTheSearch) {
  World world;
  const ShapeId box = world.add_shape(Box{0, 0, 4, 4});
  Random random(1);
  for (int i = 0; i < 5000; ++i) {
    world.add_body(box,
                   {.position = {random.real(0, 100), random.real(0, 100)}, .layer = 2, .mask = 1});
    world.add_body(box, {.layer = 0, .mask = 0});
  }
  world.add_body(box, {.position = {50, 50}, .layer = 1, .mask = 2});
  EXPECT_GT(world.collide().size(), 10U);
  EXPECT_LE(world.stats().tests, 5000U);
}

TEST(WorldWork, FollowsTheChangesAndNotTheWorld) {
  World world;
  const ShapeId box = world.add_shape(Box{0, 0, 1, 1});
  Ids ids;
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x)
      ids.push_back(world.add_body(box, {.position = {1.0F * x, 2.0F * y}}));
  }
  for (int frame = 0; frame < 5; ++frame) {
    world.set_position(ids[250 + 200 * frame], {-9.0F * (frame + 1), 0});
    EXPECT_EQ(world.collide().size(), 9900U - 2 * (frame + 1));
  }
  EXPECT_LT(world.stats().tests, 200U);
}

TEST(WorldWork, AnIndexStaysGoodWhileEveryBodyCrossesTheWorld) {
  // One patch of bodies gets a grid, and two that lie far apart get a tree.
  for (const float apart : {0.0F, 1e6F}) {
    World world;
    const ShapeId ball = world.add_shape(Circle{0.5F});
    Random random(2);
    const auto anywhere = [&] {
      const float shift = random.one_in(2) ? apart : 0;
      return Vec2{shift + random.real(0, 130), shift + random.real(0, 130)};
    };
    Ids ids(4000);
    for (BodyId& id : ids) id = world.add_body(ball, {.position = anywhere()});
    for (int frame = 0; frame < 300; ++frame) {
      for (int i = 0; i < 100; ++i) {
        const BodyId id = ids[random.below(ids.size())];
        world.set_position(id, anywhere());
      }
      world.collide();
    }
    // A new tree of this size takes about 60 tests a query, and a new grid about 20.
    EXPECT_LT(world.stats().tests, 100U * (apart == 0 ? 35 : 100)) << apart;
  }
}

}  // namespace
}  // namespace graze::test
