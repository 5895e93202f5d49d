// Bodies that are attached to others.

#include <algorithm>
#include <array>
#include <cmath>

#include "support/expect.hpp"
#include "support/random_calls.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

class Families : public testing::Test {
 protected:
  World world;
  BodyId knight = add(world, Circle{2}, {.position = {10, 0}});
  BodyId arm = add(world, Box{0, -1, 4, 1});
  BodyId sword = add(world, Capsule{{0, 0}, {3, 0}, 0.5F}, {.is_sensor = true});

  void SetUp() override {
    world.attach(sword, arm, {.position = {4, 0}, .angle = 90});
    world.attach(arm, knight, {.position = {1, 0}});
  }
  Vec2 at(BodyId id) const { return world.body(id).position; }
  void scale(BodyId id, Vec2 by) {
    Body body = world.body(id);
    body.scale = by;
    world.set_body(id, body);
  }
  bool sword_covers(Vec2 point) {
    const std::span<const BodyId> found = world.query_point(point);
    return std::find(found.begin(), found.end(), sword) != found.end();
  }
};

TEST_F(Families, FollowAsTheRootMovesTurnsAndMirrors) {
  EXPECT_EQ(world.parent(sword), arm);
  EXPECT_EQ(world.parent(knight), std::nullopt);
  EXPECT_TRUE(sword_covers({15, 3}));
  world.set_position(knight, {0, 20});
  EXPECT_TRUE(sword_covers({5, 23}));
  scale(knight, {-2, 2});
  EXPECT_EQ(at(sword), (Vec2{-10, 20}));
  EXPECT_TRUE(sword_covers({-10, 26.9F}));
  world.set_angle(knight, 90);
  EXPECT_EQ(at(sword), (Vec2{0, 10}));
  EXPECT_TRUE(sword_covers({-6.9F, 10}));
  EXPECT_FALSE(sword_covers({6.9F, 10}));
}

TEST_F(Families, FollowBulkSettersStepsAndMoves) {
  // A child may be in the list, with the position that it had.
  world.set_positions(std::array{knight, sword}, std::array{0.0F, 15.0F}, std::array{1.0F, 0.0F});
  EXPECT_EQ(at(sword), (Vec2{5, 1}));
  world.set_velocities(std::array{knight, sword}, std::array{8.0F, 99.0F}, std::array{0.0F, 0.0F});
  EXPECT_EQ(world.body(sword).velocity, (Vec2{8, 0}));
  world.step(0.5F);
  EXPECT_EQ(at(sword), (Vec2{9, 1}));
  world.move_and_slide(knight, {0, 6});
  EXPECT_EQ(at(sword), (Vec2{9, 7}));
  EXPECT_TRUE(sword_covers({9, 10}));
}

TEST_F(Families, PairWithOthersButNotAmongThemselves) {
  EXPECT_EQ(pairs_of(world), Pairs{});
  world.step(1);
  EXPECT_EQ(at(knight), (Vec2{10, 0}));
  EXPECT_TRUE(world.sweep(1).empty());
  EXPECT_TRUE(world.events().began.empty());
  add(world, Circle{1}, {.position = {15, 4}});
  EXPECT_EQ(pairs_of(world), (Pairs{{2, 3}}));
  world.detach(arm);
  EXPECT_EQ(pairs_of(world), (Pairs{{0, 1}, {2, 3}}));
  world.attach(knight, sword, {.position = {0, 4}});
  EXPECT_EQ(pairs_of(world), (Pairs{{2, 3}}));
}

TEST_F(Families, AChildPushesAndIsNotPushed) {
  world.set_body(knight, {.position = {10, 0}, .is_kinematic = true});
  const BodyId ball =
      add(world, Circle{1}, {.position = {13, 5}, .velocity = {0, -10}, .mass = 1000});
  world.step(0.5F);
  EXPECT_NEAR(world.body(ball).velocity.y, 10, 0.01);
  EXPECT_EQ(at(arm), (Vec2{11, 0}));
  EXPECT_EQ(world.body(arm).velocity, Vec2{});
}

TEST_F(Families, TheChildOfADynamicRootIsAHitbox) {
  const BodyId ball = add(world, Circle{0.25F}, {.position = {13, 5}, .velocity = {0, -10}});
  world.step(1);
  EXPECT_EQ(at(ball), (Vec2{13, -5}));
  ASSERT_EQ(world.hits().size(), 1U);
  EXPECT_EQ(world.hits()[0].a, arm);
  EXPECT_NEAR(world.hits()[0].t, 0.375, 1e-4);
}

TEST(FamiliesInARoom, KeepTheirEnergy) {
  World world;
  add(world, Chain{{{{-3, -3}, {30, -3}, {30, 30}, {-3, 30}, {-3, -3}}}, 0}, {.is_static = true});
  std::vector<BodyId> roots;
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column) {
      const Vec2 velocity{float((row * 7 + column * 3) % 5 - 2) / 10, float(column % 3 - 1) / 10};
      roots.push_back(add(world, Circle{0.75F},
                          {.position = {3 * float(column), 3 * float(row)}, .velocity = velocity}));
      if (column % 2 == 0)
        world.attach(add(world, Circle{0.4F}), roots.back(), {.position = {0.8F, 0}});
    }
  }
  const auto energy = [&] {
    double sum = 0;
    for (const BodyId root : roots) {
      const Vec2 velocity = world.body(root).velocity;
      sum += velocity.x * velocity.x + velocity.y * velocity.y;
    }
    return sum;
  };
  const double before = energy();
  for (int frame = 0; frame < 300; ++frame) world.step(1);
  EXPECT_NEAR(energy() / before, 1, 0.001);
}

TEST_F(Families, ADetachedBodyHasItsOwnFlagsAndGoesOnFromWhereItWas) {
  world.set_velocity(knight, {0, 2});
  EXPECT_FALSE(world.body(sword).is_kinematic);
  world.detach(sword);
  world.detach(sword);
  world.set_velocity(knight, {});
  world.step(1);
  EXPECT_EQ(at(sword), (Vec2{15, 2}));
  EXPECT_FALSE(world.body(sword).is_kinematic);
}

TEST_F(Families, AChildIsEnabledOrStaticOnlyWhileItsParentIs) {
  world.set_enabled(knight, false);
  EXPECT_FALSE(sword_covers({15, 3}));
  EXPECT_TRUE(world.body(sword).enabled);
  world.set_enabled(sword, false);
  world.set_enabled(knight, true);
  EXPECT_FALSE(sword_covers({15, 3}));
  world.set_enabled(sword, true);
  EXPECT_TRUE(sword_covers({15, 3}));

  const BodyId rail = add(world, Circle{1}, {.is_static = true});
  add(world, Circle{1}, {.position = {10, 50}, .is_static = true});
  world.attach(rail, knight, {.position = {0, 50}});
  EXPECT_EQ(pairs_of(world), (Pairs{{3, 4}}));
  world.set_body(knight, {.position = {10, 0}, .is_static = true});
  EXPECT_EQ(pairs_of(world), Pairs{});
}

TEST_F(Families, AreRemovedWithTheirParents) {
  const Snapshot whole = world.snapshot();
  world.remove_body(arm);
  EXPECT_FALSE(world.contains(sword));
  EXPECT_EQ(world.body_count(), 1U);
  // The new bodies at those indices belong to no family.
  for (int i = 0; i < 2; ++i) world.add_body(world.shape(knight), {.position = {10, 0}});
  EXPECT_EQ(pairs_of(world).size(), 3U);
  for (const auto& listed : {std::array{knight, sword}, std::array{arm, knight}}) {
    world.restore(whole);
    world.remove_bodies(listed);
    EXPECT_EQ(world.body_count(), 0U);
  }
}

TEST_F(Families, ABadCallSaysWhyAndChangesNothing) {
  const BodyId gone = world.add_body(world.shape(arm));
  world.remove_body(gone);
  const std::vector<std::byte> before = world.snapshot().bytes();
  const std::uint64_t bodies = hash_bodies(world);
  EXPECT_TRUE(refused([&] { world.attach(knight, sword); }, "which is attached to it"));
  EXPECT_TRUE(refused([&] { world.attach(arm, arm); }, "itself"));
  EXPECT_TRUE(refused([&] { world.attach(arm, gone); }, "removed"));
  EXPECT_TRUE(refused([&] { world.attach(gone, arm); }, "removed"));
  EXPECT_TRUE(refused([&] { world.detach(gone); }, "removed"));
  EXPECT_TRUE(refused([&] { world.attach(arm, knight, {.angle = NAN}); }, "angle"));
  EXPECT_TRUE(refused([&] { world.attach(arm, knight, {.scale = {1, 2}}); }, "index 2"));
  EXPECT_TRUE(refused([&] { scale(knight, {4e11F, 4e11F}); }, "index 1"));
  EXPECT_TRUE(refused([&] { world.set_position(arm, {}); }, "is attached"));
  EXPECT_TRUE(refused(
      [&] {
        world.set_angles(std::array{knight, arm}, std::array{5.0F, 5.0F});
      },
      "is attached"));
  EXPECT_TRUE(refused([&] { world.set_body(arm, {}); }, "is attached"));
  EXPECT_TRUE(refused([&] { world.move_and_slide(arm, {0, 1}); }, "is attached"));
  EXPECT_EQ(hash_bodies(world), bodies);
  EXPECT_EQ(world.snapshot().bytes(), before);
}

TEST_F(Families, MayBeVeryDeep) {
  BodyId last = knight;
  for (int i = 0; i < 20000; ++i) {
    const BodyId link = world.add_body(world.shape(knight));
    world.attach(link, std::exchange(last, link), {.position = {0, 5}});
  }
  world.set_position(knight, {});
  World loaded;
  loaded.restore(Snapshot::from_bytes(world.snapshot().bytes()));
  EXPECT_EQ(loaded.body(last).position, (Vec2{0, 100000}));
  loaded.remove_body(knight);
  EXPECT_EQ(loaded.body_count(), 0U);
}

// The World keeps its pairs from call to call, and must notice every change of family.
TEST(RandomFamilies, PairExactlyAsTheirShapesAndRootsSay) {
  World world;
  Random random(5);
  std::vector<BodyId> ids;
  int relatives_touching = 0;
  for (int round = 0; round < 100; ++round) {
    for (int i = 0; i < 8; ++i) make_random_call(world, random.next());
    world.set_active_region(std::nullopt);
    world.get_body_ids(ids);
    std::vector<std::pair<Body, BodyId>> bodies;
    for (BodyId root : ids) {
      Body body = world.body(root);
      while (const std::optional<BodyId> parent = world.parent(root)) {
        root = *parent;
        body.is_static = body.is_static && world.body(root).is_static;
      }
      bodies.emplace_back(body, root);
    }
    Pairs right;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      for (std::size_t j = i + 1; j < ids.size(); ++j) {
        const auto& [a, root_a] = bodies[i];
        const auto& [b, root_b] = bodies[j];
        const bool meet = (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
        if (!meet || (a.is_static && b.is_static) || !world.touching(ids[i], ids[j])) continue;
        if (root_a == root_b) ++relatives_touching;
        if (root_a != root_b) right.push_back({ids[i].index, ids[j].index});
      }
    }
    ASSERT_TRUE(same_pairs(pairs_of(world), right)) << "round " << round;
  }
  EXPECT_GT(relatives_touching, 20);
}

}  // namespace
}  // namespace graze::test
