#include "library/support/expect.hpp"
#include "library/support/worlds.hpp"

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

// Changes one body at random.
void edit(World& world, BodyId& id, const Crowd& source, Random& random) {
  const std::size_t from = random.below(source.bodies.size());
  const Body& body = source.bodies[from];
  if (!world.contains(id)) {
    id = world.add_body(source.shape_ids[from], body);
    return;
  }
  switch (random.below(7)) {
    case 0:
      return world.remove_body(id);
    case 1:
      return world.set_body(id, body);
    case 2:
      return world.set_shape(id, source.shape_ids[from]);
    case 3:
      return world.set_position(id, body.position);
    case 4:
      return world.set_angle(id, body.angle);
    case 5:
      return world.set_positions({&id, 1}, {&body.position.x, 1}, {&body.position.y, 1});
    default:
      return world.set_enabled(id, random.one_in(2));
  }
}

// A new world has no stale caches. Missing bodies become disabled ones, to keep the indices.
World rebuilt(const World& world, const Ids& ids, Crowd crowd) {
  for (Body& body : crowd.bodies) body.enabled = false;
  for (const BodyId id : ids) {
    if (!world.contains(id)) continue;
    crowd.bodies.at(id.index) = world.body(id);
    crowd.shape_ids.at(id.index) = world.shape(id);
  }
  World fresh({.method = Method::naive});
  crowd.add_to(fresh);
  return fresh;
}

TEST(WorldEdits, AnEditedWorldAnswersLikeANewOne) {
  // The second crowd is all circles, for which a world may take shorter ways.
  const std::array circles{Kind::circle};
  for (const Crowd& crowd : {Crowd(300, 1), Crowd(300, 2, circles)}) {
    World world;
    Ids ids = crowd.add_to(world);
    Random random(3);
    for (int round = 0; round < 150; ++round) {
      for (int i = random.pick({1, 1, 30}); i > 0; --i) {
        edit(world, ids[random.below(ids.size())], crowd, random);
      }
      if (random.one_in(5)) world.step(0.25F);
      if (random.one_in(5)) world.sweep(1);
      World fresh = rebuilt(world, ids, crowd);
      const Box area{-40, -40, 60, 60};
      if (random.one_in(2)) {
        ASSERT_EQ(world.query_box(area).size(), fresh.query_box(area).size()) << round;
      }
      ASSERT_TRUE(same_pairs(pairs_of(world), pairs_of(fresh))) << round;
    }
  }
}

}  // namespace
}  // namespace graze::test
