// World::move_and_slide.

#include <cmath>
#include <numbers>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

constexpr Body ground{.is_static = true};
constexpr Body ledge{.is_static = true, .one_way = {0, 1}};

/// Each is 8 wide and 12 high, and stands on its position.
const std::vector<Shape> characters{Box{-4, 0, 4, 12}, Capsule{{0, 4}, {0, 8}, 4},
                                    Polygon({{-4, 0}, {4, 0}, {4, 10}, {0, 12}, {-4, 10}}),
                                    Polygon({{-4, 0}, {0, 3}, {4, 0}, {4, 12}, {-4, 12}})};

testing::AssertionResult ends_at(const Move& move, Vec2 right) {
  if (std::hypot(move.position.x - right.x, move.position.y - right.y) <= 1e-3F) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it ends at " << move.position << ", not " << right;
}

/// A row of tiles whose tops are at y = 0, from x = -64 to 64.
std::vector<BodyId> add_floor(World& world, const Body& body = ground) {
  std::vector<BodyId> tiles;
  for (float x = -64; x < 64; x += 16) tiles.push_back(add(world, Box{x, -16, x + 16, 0}, body));
  return tiles;
}

Polygon slope_of(float degrees) {
  const float rise = 100 * std::tan(degrees * std::numbers::pi_v<float> / 180);
  return Polygon({{0, 0}, {100, 0}, {100, rise}});
}

class EachCharacter : public testing::TestWithParam<std::size_t> {
 protected:
  BodyId add_character(Vec2 position) {
    return add(world, characters[GetParam()], {.position = position, .is_kinematic = true});
  }
  World world;
};

INSTANTIATE_TEST_SUITE_P(Mover, EachCharacter, testing::Range<std::size_t>(0, 4));

TEST_P(EachCharacter, WalksOverSeamsAtFullSpeed) {
  add_floor(world);
  const BodyId id = add_character({-60, 0});
  for (int i = 1; i <= 120; ++i) {
    const Move move = world.move_and_slide(id, {1, -5});
    ASSERT_TRUE(ends_at(move, {i - 60.0F, 0}));
    ASSERT_TRUE(move.on_floor && !move.on_wall && !move.on_ceiling) << i;
    ASSERT_EQ(move.position, world.body(id).position);
  }
}

TEST_P(EachCharacter, TellsFloorsWallsAndCeilingsApart) {
  const std::vector<BodyId> tiles = add_floor(world);
  const BodyId wall = add(world, Box{30, 0, 40, 60}, ground);
  const BodyId roof = add(world, Box{-64, 40, 30, 50}, ground);
  const BodyId id = add_character({4, 10});

  Move move = world.move_and_slide(id, {40, -100});
  EXPECT_TRUE(ends_at(move, {26, 0}));
  EXPECT_TRUE(move.on_floor && move.on_wall && !move.on_ceiling);
  EXPECT_EQ(move.floor.body, tiles[5]);
  ASSERT_EQ(move.hits.size(), 2U);
  EXPECT_TRUE(move.hits[0].body == tiles[4] && move.hits[0].normal.y > 0.9999F);
  EXPECT_NEAR(move.hits[0].position.x, 8, 1e-3);
  EXPECT_TRUE(move.hits[1].body == wall && move.hits[1].normal.x < -0.9999F);

  move = world.move_and_slide(id, {-10, 50});
  EXPECT_TRUE(ends_at(move, {16, 28}));
  EXPECT_TRUE(!move.on_floor && !move.on_wall && move.on_ceiling);
  EXPECT_TRUE(move.hits.size() == 1 && move.hits[0].body == roof);
  EXPECT_FALSE(world.contains(move.floor.body));
}

TEST_P(EachCharacter, GoesThroughAGapThatItFitsExactly) {
  add_floor(world);
  add(world, Box{0, 12, 30, 30}, ground);
  const BodyId id = add_character({-20, 0});
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {70, -1}), {50, 0}));
  add(world, Box{72, -99, 90, 50}, ground);
  world.move_and_slide(id, {99, 0});
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {1, -60}), {68, -60}));
}

TEST_P(EachCharacter, StandsStillOnAGentleSlopeAndSlidesDownASteepOne) {
  for (const float degrees : {10.0F, 30.0F, 45.0F, 46.0F, 70.0F}) {
    world = World();
    add(world, slope_of(degrees), ground);
    const BodyId id = add_character({50, 300});
    const Move move = world.move_and_slide(id, {0, -295});
    EXPECT_EQ(move.on_floor, degrees <= 45) << degrees;
    EXPECT_EQ(move.position.x == 50, degrees <= 45) << degrees;
    for (int i = 0; i < 100 && move.on_floor; ++i) {
      ASSERT_EQ(world.move_and_slide(id, {0, -3}).position.x, 50) << degrees;
    }
  }
}

TEST_P(EachCharacter, ClimbsOnlyAGentleSlope) {
  for (const float max_slope : {45.0F, 65.0F}) {
    world = World();
    add_floor(world);
    add(world, slope_of(60), ground);
    const BodyId id = add_character({-20, 0});
    Move move;
    for (int i = 0; i < 30; ++i) move = world.move_and_slide(id, {2, -1}, {.max_slope = max_slope});
    EXPECT_TRUE(move.on_floor);
    EXPECT_EQ(move.on_wall, max_slope < 60);
    EXPECT_NEAR(max_slope < 60 ? move.position.y : move.position.x - 40, 0, 1e-3);
  }
}

TEST_P(EachCharacter, SnapsOverAHillButNotOffACliffOrIntoAJump) {
  add_floor(world);
  add(world, Polygon({{-30, 0}, {0, 0}, {0, 20}}), ground);
  add(world, Polygon({{0, 0}, {30, 0}, {0, 20}}), ground);
  const BodyId id = add_character({-50, 0});
  const MoveOptions options{.snap = 4};
  for (int i = 1; i <= 50; ++i) {
    const Move move = world.move_and_slide(id, {2, 0}, options);
    ASSERT_TRUE(move.on_floor) << i;
    ASSERT_NEAR(move.position.x, 2 * i - 50, 1e-3);
  }
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {0, 1}, options), {50, 1}));
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {0, -0.5F}, options), {50, 0.5F}));
  world.move_and_slide(id, {0, -1}, options);
  const Move move = world.move_and_slide(id, {30, 0}, options);
  EXPECT_TRUE(ends_at(move, {80, 0}));
  EXPECT_FALSE(move.on_floor);
}

TEST_P(EachCharacter, CanJumpOutFromBetweenTwoSteepSlopes) {
  add(world, Polygon({{0, 0}, {20, 0}, {20, 60}}), ground);
  add(world, Polygon({{0, 0}, {-20, 0}, {-20, 60}}), ground);
  EXPECT_TRUE(world.move_and_slide(add_character({3, 70}), {0, -200}).on_floor);
}

TEST_P(EachCharacter, JumpsThroughALedgeAndDropsThroughIt) {
  add_floor(world, ledge);
  const BodyId id = add_character({0, -40});
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {0, 38}), {0, -2}));
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {30, -1}), {30, -3}));
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {0, 10}), {30, 7}));
  for (int i = 1; i <= 9; ++i) {
    const Move move = world.move_and_slide(id, {-7, -9});
    EXPECT_TRUE(move.on_floor && ends_at(move, {30.0F - 7 * i, 0}));
  }
  EXPECT_FALSE(world.move_and_slide(id, {0, -1}, {.drop_through = true}).on_floor);
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {0, -50}), {-33, -51}));
}

TEST_P(EachCharacter, RidesAPlatformAnyWay) {
  for (const Vec2 one_way : {Vec2{}, Vec2{0, 1}}) {
    world = World();
    const BodyId platform =
        add(world, Box{-20, -2, 20, 0}, {.is_kinematic = true, .one_way = one_way});
    const BodyId id = add_character({5, 3});
    Move move = world.move_and_slide(id, {0, -5});
    Random random(1);
    for (int i = 0; i < 200; ++i) {
      world.set_velocity(platform, {random.real(-9, 9), random.real(-9, 9)});
      world.step(1);
      move = world.move_and_slide(id, {0, -0.1F}, {.previous_floor = move.floor});
      const Vec2 at = world.body(platform).position;
      ASSERT_EQ(move.floor.body, platform) << i;
      ASSERT_TRUE(ends_at(move, {at.x + 5, at.y}));
    }
  }
}

TEST_P(EachCharacter, IsNotCarriedThroughAWall) {
  const BodyId platform = add(world, Box{-50, -2, 50, 0}, {.is_kinematic = true});
  add(world, Box{10, 1, 11, 30}, ground);
  const BodyId id = add_character({});
  const Floor floor = world.move_and_slide(id, {}).floor;
  world.set_position(platform, {30, 0});
  const Move move = world.move_and_slide(id, {}, {.previous_floor = floor});
  EXPECT_TRUE(ends_at(move, {6, 0}));
  EXPECT_TRUE(move.on_wall && move.on_floor);
}

TEST_P(EachCharacter, IsLiftedByARisingLedge) {
  add(world, Box{-20, -2, 20, 1}, {.is_kinematic = true, .one_way = {0, 1}});
  const BodyId id = add_character({});
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {0, 0.1F}, {.max_lift = 2}), {0, 0.1F}));
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {0, -1}, {.max_lift = 2}), {0, 1}));
}

TEST_P(EachCharacter, LeavesAnOverlapByTheShortestWay) {
  add_floor(world);
  add(world, Box{32, 0, 48, 16}, ground);
  add(world, Box{-64, -99, 64, -16}, ground);
  const BodyId id = add_character({});
  for (const auto& [from, to] : {std::pair<Vec2, Vec2>{{-3.9F, -1}, {-3.9F, 0}},
                                 {{28.5F, -0.25F}, {28, 0}},
                                 {{-24, -30}, {-24, 0}}}) {
    world.set_position(id, from);
    EXPECT_TRUE(ends_at(world.move_and_slide(id, {}), to));
  }
}

TEST_P(EachCharacter, IsNotCrushedThroughAFloor) {
  add(world, Capsule{{-99, 0}, {99, 0}, 0}, ground);
  const BodyId press = add(world, Box{-90, 12, 90, 50}, {.is_kinematic = true});
  const BodyId id = add_character({});
  for (float drop = 0; drop < 30; ++drop) {
    world.set_position(press, {0, -drop});
    ASSERT_GE(world.move_and_slide(id, {0, -1}).position.y, -1e-3F) << drop;
  }
}

TEST_P(EachCharacter, CollectsWhatItPasses) {
  add_floor(world);
  const BodyId id = add_character({-50, 30});
  const Body coin{.is_static = true, .is_sensor = true};
  const BodyId on_the_path = add(world, Circle{1, {0, 3}}, coin);
  add(world, Circle{1, {0, 22}}, coin);
  EXPECT_TRUE(ends_at(world.move_and_slide(id, {100, -150}), {50, 0}));
  std::vector<BodyId> coins;
  for (const BodyPair pair : world.events().began) {
    if (pair.a == id) coins.push_back(pair.b);
  }
  EXPECT_EQ(coins, std::vector{on_the_path});
}

TEST_P(EachCharacter, WorksWithAnyUp) {
  for (const float angle : {90.0F, 180.0F, 33.0F}) {
    const auto turned = [&](Vec2 v) {
      return std::get<Point>(place(Point{v}, {.angle = angle})).at;
    };
    world = World();
    add_floor(world, {.angle = angle, .is_static = true});
    const BodyId id = add(world, characters[GetParam()], {turned({-50, 5}), angle});
    for (int i = 1; i <= 10; ++i) {
      const Move move = world.move_and_slide(id, turned({9, -6}), {.up = turned({0, 2})});
      ASSERT_TRUE(ends_at(move, turned({9.0F * i - 50, 0}))) << angle;
      ASSERT_TRUE(move.on_floor && !move.on_wall) << angle;
    }
  }
}

TEST(Mover, SeesOnlyWallsFromAbove) {
  World world;
  add(world, slope_of(45), ground);
  const Move move = world.move_and_slide(add(world, Point{}, {{50, 60}}), {0, -30}, {.up = {}});
  EXPECT_TRUE(ends_at(move, {40, 40}));
  EXPECT_TRUE(move.on_wall && !move.on_floor);
}

TEST(Mover, StopsAnUprightBoxExactlyFlush) {
  Random random(2);
  for (int i = 0; i < 400; ++i) {
    const float wall = random.real(-900, 900);
    const float side = random.real(1, 9);
    World world;
    add(world, Box{wall, -50, wall + 5, 50}, ground);
    // A slope within reach takes the move off the path for boxes.
    if (i % 2 == 0) add(world, Polygon({{wall - 9, 9}, {wall - 8, 9}, {wall - 8, 10}}), ground);
    const BodyId id = add(world, Box{-1, -1, side, 1}, {{wall - random.real(10, 30), 0}});
    const float x = world.move_and_slide(id, {random.real(80, 200), 9}).position.x;
    ASSERT_LE(x + side, wall);
    ASSERT_TRUE(x + side == wall || std::nextafter(x, INFINITY) + side > wall) << i;
  }
}

TEST(Mover, HeedsLayersAndLeavesOtherBodiesAlone) {
  World world;
  add(world, Box{5, -9, 6, 9}, {.layer = 2, .is_static = true});
  add(world, Box{7, -9, 8, 9}, {.enabled = false});
  const BodyId crate = add(world, Box{10, -9, 20, 9}, {.velocity = {-1, 0}});
  const BodyId id = add(world, Box{-1, -1, 1, 1}, {.velocity = {3, 3}, .mask = 1});
  EXPECT_EQ(world.move_and_slide(id, {50, 0}).position, (Vec2{9, 0}));
  EXPECT_EQ(world.body(id).velocity, (Vec2{3, 3}));
  EXPECT_EQ(world.body(crate).position, Vec2{});
  EXPECT_EQ(pairs_of(world), (Pairs{{crate.index, id.index}}));

  const BodyId ghost = add(world, Circle{1}, {.is_sensor = true});
  EXPECT_EQ(world.move_and_slide(ghost, {50, 0}).position, (Vec2{50, 0}));
  world.set_enabled(id, false);
  EXPECT_EQ(world.move_and_slide(id, {-5, 0}).position, (Vec2{9, 0}));
}

// The tiles around a box are remembered from move to move, which must never show.
TEST(Mover, SeesEveryChangeToTheTilesAroundIt) {
  World world;
  const std::vector<BodyId> tiles = add_floor(world);
  const BodyId id = add(world, characters[0], {.is_kinematic = true});
  const auto fall = [&] {
    world.set_position(id, {8, 0});
    return world.move_and_slide(id, {1, -3});
  };
  EXPECT_EQ(fall().floor.body, tiles[4]);
  world.set_position(tiles[4], {0, -1});
  EXPECT_EQ(fall().position.y, -1);
  EXPECT_EQ(fall().floor.body_position, (Vec2{0, -1}));
  world.set_enabled(tiles[4], false);
  EXPECT_EQ(fall().position.y, -3);
  world.set_enabled(tiles[4], true);
  EXPECT_EQ(fall().position.y, -1);
  world.remove_body(tiles[4]);
  EXPECT_EQ(fall().position.y, -3);
  const BodyId patch = add(world, Box{0, -16, 16, 0}, ground);
  EXPECT_EQ(fall().floor.body, patch);
  world.set_body(id, {.mask = 2, .is_kinematic = true});
  EXPECT_EQ(fall().position.y, -3);
  world.set_body(id, {.is_kinematic = true});
  EXPECT_EQ(fall().position.y, 0);
  world.set_body(patch, {.position = {0, -2}, .is_kinematic = true});
  EXPECT_EQ(fall().position.y, -2);
}

// The finer floors have more tiles near the box than are remembered.
TEST(Mover, NamesTheTilesUnderAWalkingBox) {
  for (const float tile : {16.0F, 2.0F, 1.0F}) {
    World world;
    const ShapeId shape = world.add_shape(Box{0, -1, tile, 0});
    for (float x = 0; x < 256; x += tile)
      world.add_body(shape, {.position = {x, 0}, .is_static = true});
    const BodyId id = add(world, characters[0], {.position = {10.25F, 0}, .is_kinematic = true});
    for (float x = 10.25F; x < 240; x += 2.5F) {
      const Move move = world.move_and_slide(id, {2.5F, -1});
      ASSERT_EQ(move.position, (Vec2{x + 2.5F, 0}));
      ASSERT_EQ(move.hits.size(), 1U);
      ASSERT_EQ(move.hits[0].body.index, static_cast<std::uint32_t>(x / tile));
      ASSERT_EQ(move.floor.body.index, static_cast<std::uint32_t>((x + 2.5F) / tile));
    }
  }
}

// Changing any static body makes a World forget what it remembers.
TEST(Mover, GivesTheSameMovesWhetherOrNotItRemembers) {
  const auto run = [](float up, bool forgets) {
    Random random(4);
    World world;
    for (int column = -40; column < 40; ++column) {
      const float x = 7.3F * column;
      const float height = random.pick({0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 1e-5F, 5.0F, -5.0F});
      add(world, Box{x, -9 * up, x + random.pick({7.3F, 7.3F, 9.0F, 3.0F}), height * up}, ground);
      if (random.one_in(8)) add(world, Box{x, 11 * up, x + 2, 15 * up}, ground);
    }
    const BodyId remote = add(world, Box{0, 900, 1, 901}, ground);
    const BodyId id = add(world, Box{-3, 0, 5, 12 * up}, {.layer = 2, .mask = 1});
    Hash hash;
    for (int frame = 0; frame < 6000; ++frame) {
      if (frame % 50 == 0) {
        world.set_body(id, {.position = {random.real(-250, 250), 16 * up},
                            .scale = {random.pick({1.0F, -1.0F}), 1},
                            .layer = 2,
                            .mask = 1});
      }
      if (forgets) world.set_position(remote, {static_cast<float>(frame % 2), 1});
      const Vec2 motion{random.real(-0.5F, 1.5F) * (frame % 100 < 50 ? 1 : -1),
                        random.pick({-3.0F, -3.0F, -0.1F, -0.1F, -20.0F, 0.0F, 1.0F}) * up};
      const Move move =
          world.move_and_slide(id, motion, {.up = {0, up}, .snap = random.pick({0.0F, 6.0F})});
      hash << move.position << move.floor.body.index << std::uint32_t{move.on_wall};
      for (const MoveHit& hit : move.hits) hash << hit.body.index << hit.normal << hit.position;
    }
    return hash.value();
  };
  for (const float up : {1.0F, -1.0F}) EXPECT_EQ(run(up, false), run(up, true)) << up;
}

TEST(Mover, RefusesBadInput) {
  World world;
  const BodyId id = add(world, Box{0, 0, 1, 1}, {{0x1p40F, 0}});
  const auto refuses = [&](Vec2 motion, const MoveOptions& options, const char* word) {
    return refused([&] { world.move_and_slide(id, motion, options); }, word);
  };
  for (const float bad : bad_numbers) {
    EXPECT_TRUE(refuses({0, bad}, {}, "motion"));
    EXPECT_TRUE(refuses({}, {.up = {bad, 0}}, "up"));
    EXPECT_TRUE(refuses({}, {.max_slope = bad}, "max_slope"));
    EXPECT_TRUE(refuses({}, {.snap = bad}, "snap"));
    EXPECT_TRUE(refuses({}, {.previous_floor = {.body_position = {bad, 0}}}, "previous_floor"));
    EXPECT_TRUE(refuses({}, {.max_lift = bad}, "max_lift"));
    EXPECT_TRUE(refuses({}, {.step_height = bad}, "step_height"));
  }
  EXPECT_TRUE(refuses({}, {.max_slope = 90}, "max_slope"));
  EXPECT_TRUE(refuses({}, {.snap = -1}, "negative"));
  EXPECT_TRUE(refuses({0x1p39F, 0}, {}, "position"));
  EXPECT_EQ(world.body(id).position, (Vec2{0x1p40F, 0}));
  world.remove_body(id);
  EXPECT_TRUE(refuses({}, {}, ""));
}

}  // namespace
}  // namespace graze::test
