// What a step does at seams, corners and squeezes, and with bodies that are not plain.

#include <algorithm>
#include <cmath>

#include "world/step/support.hpp"

namespace graze::test {
namespace {

using Tiles = std::vector<Shape>;

/// One of the eight ways to mirror a scene and turn it by quarters.
struct Symmetry {
  int number;

  [[nodiscard]] Transform transform() const {
    return {.angle = 90.0F * static_cast<float>(number % 4),
            .scale = {number < 4 ? 1.0F : -1.0F, 1}};
  }
  [[nodiscard]] Shape of(const Shape& shape) const { return place(shape, transform()); }
  [[nodiscard]] Vec2 of(Vec2 v) const { return std::get<Point>(of(Point{v})).at; }
};

testing::AssertionResult is_near(Vec2 found, Vec2 right, float tolerance = 1e-3F) {
  if (std::hypot(found.x - right.x, found.y - right.y) <= tolerance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << found << " is not " << right;
}

/// Steps one body among some tiles, in every symmetry and with the tiles in both orders.
void expect_course(Tiles tiles, const Shape& shape, const Body& start, const Body& end,
                   int steps = 1) {
  for (int variant = 0; variant < 16; ++variant) {
    const Symmetry symmetry{variant / 2};
    std::reverse(tiles.begin(), tiles.end());
    World world;
    for (const Shape& tile : tiles) add(world, symmetry.of(tile), {.is_static = true});
    const BodyId id = add(world, symmetry.of(shape),
                          {.position = symmetry.of(start.position),
                           .velocity = symmetry.of(start.velocity),
                           .restitution = start.restitution});
    for (int i = 0; i < steps; ++i) world.step(1);
    SCOPED_TRACE(describe(shape) + " in variant " + std::to_string(variant));
    ASSERT_TRUE(is_near(world.body(id).position, symmetry.of(end.position)));
    ASSERT_TRUE(is_near(world.body(id).velocity, symmetry.of(end.velocity), 1e-5F));
  }
}

const Tiles two_tiles{Box{0, -16, 16, 0}, Box{16, -16, 32, 0}};

/// Each rests on y = 0 when its position does.
const std::vector<Shape> standers{Box{0, 0, 12, 12},
                                  Box{0, 0, 16, 16},
                                  Point{},
                                  Circle{4, {0, 4}},
                                  Capsule{{0, 2}, {5, 2}, 2},
                                  Capsule{{0, 0}, {5, 0}, 0},
                                  Polygon({{0, 0}, {3, 5}, {-2, 4}}),
                                  Polygon({{0, 0}, {8, 0}, {8, 2}, {2, 2}, {2, 8}, {0, 8}})};

TEST(StepAtSeams, AShapeSlidesAcross) {
  for (const Shape& shape : standers) {
    expect_course(two_tiles, shape, {.position = {4, 0}, .velocity = {1, 0}},
                  {.position = {20, 0}, .velocity = {1, 0}}, 16);
  }
}

TEST(StepAtSeams, AShapeBouncesAsFromOneSlab) {
  for (const Shape& shape : standers) {
    for (const float x : {4.0F, 11.0F, 14.0F, 16.0F}) {
      for (const float sideways : {0.0F, 1.0F, -7.0F}) {
        expect_course(two_tiles, shape, {.position = {x - sideways, 5}, .velocity = {sideways, -5}},
                      {.position = {x + sideways, 5}, .velocity = {sideways, 5}}, 2);
      }
    }
  }
}

TEST(StepAtSeams, AShapeThatStartsOnOrInThemLeavesStraightUp) {
  expect_course(two_tiles, Box{0, 0, 4, 4}, {.position = {14, 0.5F}, .velocity = {0, -5}},
                {.position = {14, 4.5F}, .velocity = {0, 5}});
  expect_course(two_tiles, Circle{4}, {.position = {18, 3}, .velocity = {0, -2}},
                {.position = {18, 6}, .velocity = {0, 2}});
  expect_course({Box{4, 0, 8, 4}, Box{8, 0, 12, 4}}, Point{},
                {.position = {8, 4}, .velocity = {0, -5}},
                {.position = {8, 9}, .velocity = {0, 5}});
  const Polygon parts =
      Polygon::from_parts({{{{0, 0}, {4, 0}, {4, 4}, {0, 4}}}, {{{4, 0}, {8, 0}, {8, 4}, {4, 4}}}});
  expect_course({parts}, Circle{0.25F}, {.position = {3.5F, 3}}, {.position = {3.5F, 4.25F}}, 3);
}

TEST(StepInCorners, APointComesBackOut) {
  expect_course({Box{28, 24, 32, 28}, Box{24, 28, 28, 32}, Box{28, 28, 32, 32}}, Point{},
                {.position = {27, 26}, .velocity = {2, 4}},
                {.position = {27, 26}, .velocity = {-2, -4}});
}

TEST(StepInCorners, ABallThatMeetsTwoCornersAtOnceComesBackWithItsSpeed) {
  World world;
  for (const Box tile : {Box{-10, -5, 0, 0}, Box{2, -5, 12, 0}})
    add(world, tile, {.is_static = true});
  const BodyId id = add(world, Circle{2}, {.position = {1, 5}, .velocity = {0, -1}});
  for (int i = 0; i < 6; ++i) world.step(1);
  EXPECT_NEAR(length_of(world.body(id).velocity), 1, 1e-6);
  EXPECT_GT(world.body(id).velocity.y, 0.4F);
}

TEST(StepInCorners, AShapeGoesDownACorridorThatItFits) {
  for (const float room : {1.0F, 1.00002F}) {
    for (const Shape& shape : std::vector<Shape>{
             Circle{1}, Box{-1, -1, 1, 1}, Polygon({{-1, -1}, {1, -1}, {0, 0}, {1, 1}, {-1, 1}})}) {
      expect_course({Box{-10, -5, 500, -room}, Box{-10, room, 500, 5}}, shape,
                    {.velocity = {1, 1.0F / 60}}, {.position = {60, 0}, .velocity = {1, 0}}, 60);
    }
  }
}

TEST(StepAtSpeed, NoShapePassesAThinWall) {
  for (const Shape& shape : standers) {
    for (const float speed : {20.0F, 3e4F, 1e10F}) {
      World world;
      add(world, Capsule{{30, -50}, {30, 50}, 0}, {.is_static = true});
      add(world, Box{-21, -50, -20, 50}, {.is_static = true});
      const BodyId id = add(world, shape, {.velocity = {speed, 0}});
      for (int i = 0; i < 5; ++i) {
        world.step(1);
        const Box box = bounds(place(shape, {world.body(id).position}));
        ASSERT_TRUE(box.min_x > -20.001F && box.max_x < 30.001F) << describe(shape) << speed;
      }
      EXPECT_EQ(std::abs(world.body(id).velocity.x), speed);
    }
  }
}

TEST(StepInOrder, ABlowIsHandedAlong) {
  for (const Shape& shape : std::vector<Shape>{Circle{1}, Box{-1, -1, 1, 1}}) {
    World world;
    const std::array ids{add(world, shape, {.velocity = {5, 0}}), add(world, shape, {{3, 0}}),
                         add(world, shape, {{5.5F, 0}})};
    for (int i = 0; i < 6; ++i) world.step(1);
    EXPECT_TRUE(is_near(world.body(ids[0]).position, {1, 0}));
    EXPECT_TRUE(is_near(world.body(ids[1]).position, {3.5F, 0}));
    EXPECT_TRUE(is_near(world.body(ids[2]).position, {34, 0}));
  }
}

TEST(StepInOrder, ARowThatTouchesHandsItToTheLast) {
  World world;
  std::vector<BodyId> ids{add(world, Circle{1}, {.position = {-3, 0}, .velocity = {4, 0}})};
  for (int i = 0; i < 30; ++i) ids.push_back(add(world, Circle{1}, {{2.0F * i, 0}}));
  world.step(1);
  for (const BodyId id : ids) {
    EXPECT_EQ(world.body(id).velocity, (id == ids.back() ? Vec2{4, 0} : Vec2{}));
  }
}

TEST(StepInOrder, TwoBodiesThatAreStruckAtOnceTakeTheBlowInTurn) {
  World world;
  const BodyId cue = add(world, Circle{1}, {.position = {-5, 0}, .velocity = {5, 0}});
  const BodyId upper = add(world, Circle{1}, {{0, 1}});
  const BodyId lower = add(world, Circle{1}, {{0, -1}});
  world.step(1);
  const float root = std::sqrt(3.0F);
  EXPECT_TRUE(is_near(world.body(upper).velocity, {3.75F, 1.25F * root}));
  EXPECT_TRUE(is_near(world.body(lower).velocity, {1.875F, -0.625F * root}));
  EXPECT_TRUE(is_near(world.body(cue).velocity, {-0.625F, -0.625F * root}));
}

TEST(StepInOrder, ABodyWaitsRatherThanPassThrough) {
  for (const float speed : {15.0F, 1e5F}) {
    World world;
    add(world, Box{5, -9, 6, 9}, {.is_static = true});
    const BodyId heavy = add(world, Box{-3, -9, -2, 9}, {.mass = 1e12F});
    const BodyId ball = add(world, Circle{1}, {.velocity = {speed, 0}});
    for (int i = 0; i < 20; ++i) {
      world.step(1);
      ASSERT_GE(world.body(ball).position.x, world.body(heavy).position.x - 1.001F);
      ASSERT_LE(world.body(ball).position.x, 4.001F);
    }
    EXPECT_NEAR(std::abs(world.body(ball).velocity.x), speed, speed * 1e-4F);
  }
}

TEST(StepInOrder, ARowOfUnequalMassesInAPipeKeepsItsOrder) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    World world;
    for (const float x : {-4.0F, 44.0F}) add(world, Box{x, -9, x + 1, 9}, {.is_static = true});
    for (const float y : {-2.0F, 1.0F}) add(world, Box{-9, y, 49, y + 1}, {.is_static = true});
    std::vector<BodyId> ids;
    ids.reserve(12);
    for (int i = 0; i < 12; ++i) {
      ids.push_back(add(world, random.pick<Shape>({Circle{1}, Box{-1, -1, 1, 1}}),
                        {.position = {3.5F * i, 0},
                         .velocity = {random.real(-40, 40), 0},
                         .mass = random.pick({1.0F, 3.0F, 10.0F}),
                         .restitution = random.pick({0.0F, 0.5F, 1.0F, 1.0F})}));
    }
    for (int frame = 0; frame < 400; ++frame) {
      world.step(frame_time);
      float least = -2;
      for (const BodyId id : ids) {
        ASSERT_GE(world.body(id).position.x, least - 1) << seed << ", frame " << frame;
        least = world.body(id).position.x + 2;
      }
      ASSERT_LE(least, 45.001F) << seed;
    }
  }
}

TEST(StepUnderPressure, AStrongForceDrivesNoBodyThroughAnother) {
  for (const float gravity : {0.5F, 1.0F, 2.0F, 4.0F}) {
    for (float height = 10; height < 200; height += 7) {
      World world;
      add(world, Box{-50, -50, 50, 0}, {.is_static = true});
      const std::array ids{add(world, Box{-9, -2, 9, 2}, {.position = {0, 2}, .restitution = 0}),
                           add(world, Box{-2, -2, 2, 2}, {.position = {0, 6}, .restitution = 0})};
      for (int frame = 0; frame < 40; ++frame) {
        if (frame == 10) world.set_position(ids[1], {0, height});
        for (const BodyId id : ids)
          world.set_velocity(id, {0, world.body(id).velocity.y - gravity});
        world.step(1);
        ASSERT_GT(world.body(ids[1]).position.y, world.body(ids[0]).position.y)
            << gravity << " from " << height;
      }
    }
  }
}

TEST(StepUnderPressure, NothingIsSqueezedThroughAWall) {
  for (const bool is_kinematic : {false, true}) {
    World world;
    add(world, Box{20, -50, 22, 50}, {.is_static = true});
    const BodyId small = add(world, Box{-4, -4, 4, 4}, {.position = {10, 0}, .restitution = 0});
    const BodyId ram = add(world, Box{-10, -10, 0, 10},
                           {.mass = 1000, .restitution = 0, .is_kinematic = is_kinematic});
    for (int i = 0; i < 60; ++i) {
      world.set_velocity(ram, {1, 0});
      world.step(1);
      ASSERT_LE(world.body(small).position.x, 16);
      if (i >= 13 && !is_kinematic) {
        ASSERT_EQ(world.body(small).position, (Vec2{16, 0}));
      }
    }
    EXPECT_NEAR(world.body(ram).position.x, is_kinematic ? 60 : 12, is_kinematic ? 1e-3 : 1);
  }
}

TEST(StepUnderPressure, APushedCrateKeepsMoving) {
  World world;
  add(world, Box{-50, -9, 500, -1}, {.is_static = true});
  const BodyId pusher =
      add(world, Box{-1, -1, 1, 1}, {.velocity = {0.7F, 0}, .is_kinematic = true});
  std::vector<BodyId> crates;
  for (const float x : {3.0F, 6.0F, 9.0F}) {
    crates.push_back(add(world, Box{-1, -1, 1, 1}, {.position = {x, 0}, .restitution = 0}));
  }
  for (int i = 0; i < 100; ++i) {
    for (const BodyId id : crates) world.set_velocity(id, {0, -0.3F});
    world.step(1);
  }
  EXPECT_NEAR(world.body(pusher).position.x, 70, 1e-3);
  EXPECT_TRUE(is_near(world.body(crates.back()).position, {76, 0}, 0.05F));
}

TEST(StepUnderPressure, ARestingBodyGainsNoHeight) {
  for (const float floor : {0.0F, -7.3F, 1000.1F}) {
    for (const float speed : {0.0F, 60.0F}) {
      for (const Shape& shape : std::vector<Shape>{Box{-4, -4, 4, 4}, Circle{4}}) {
        World world;
        add(world, Box{-50, floor - 9, 5000, floor}, {.is_static = true});
        const BodyId id = add(world, shape, {.position = {0, floor + 4}, .velocity = {speed, 0}});
        for (int i = 0; i < 3600; ++i) {
          const Vec2 velocity = world.body(id).velocity;
          world.set_velocity(id, {velocity.x, velocity.y - 10});
          world.step(1.0F / 60);
          ASSERT_NEAR(world.body(id).position.y - floor - 4, 0.249F, 0.25F) << floor << ' ' << i;
        }
      }
    }
  }
}

TEST(StepUnderPressure, APushAddsNoSpeedAndCrossesNoWall) {
  World world;
  add(world, Capsule{{1.01F, -9}, {1.01F, 9}, 0}, {.is_static = true});
  const BodyId small = add(world, Circle{1});
  const BodyId large = add(world, Circle{6}, {.position = {-5.5F, 0}, .mass = 100});
  for (int i = 0; i < 1000; ++i) world.step(1);
  EXPECT_NEAR(world.body(small).position.x, 0.01F, 1e-4);
  EXPECT_NEAR(world.body(large).position.x, -6.99F, 1e-3);
  EXPECT_EQ(world.body(small).velocity, Vec2{});
  EXPECT_EQ(world.body(large).velocity, Vec2{});
}

TEST(StepWithRoles, ASensorIsPassedAndReported) {
  for (const bool is_static : {false, true}) {
    World world;
    add(world, Box{30, -9, 31, 9}, {.is_static = true});
    const BodyId ball = add(world, Circle{1}, {.velocity = {69, 0}});
    const BodyId coin =
        add(world, Circle{1}, {.position = {-5, 0}, .is_static = is_static, .is_sensor = true});
    add(world, Circle{1}, {.position = {-20, 0}, .is_static = is_static, .is_sensor = true});
    world.step(1);
    EXPECT_TRUE(is_near(world.body(ball).position, {-11, 0}));
    EXPECT_EQ(world.body(coin).position, (Vec2{-5, 0}));
    Pairs began;
    for (const BodyPair pair : world.events().began) began.push_back({pair.a.index, pair.b.index});
    EXPECT_EQ(began, (Pairs{{0, 1}, {1, 2}}));
  }
}

TEST(StepWithRoles, NothingStopsAKinematicBodyOrASensor) {
  World world;
  add(world, Box{3, -9, 4, 9}, {.is_static = true});
  const BodyId bat = add(world, Box{-1, -1, 1, 1}, {.velocity = {10, 0}, .is_kinematic = true});
  const BodyId ball = add(world, Circle{1}, {.position = {7, 0}, .mass = 1e6F});
  const BodyId probe = add(world, Circle{1}, {.velocity = {20, 0}, .is_sensor = true});
  world.step(1);
  EXPECT_EQ(world.body(bat).position, (Vec2{10, 0}));
  EXPECT_EQ(world.body(probe).position, (Vec2{20, 0}));
  EXPECT_EQ(world.body(ball).velocity, (Vec2{20, 0}));
  EXPECT_TRUE(is_near(world.body(ball).position, {17, 0}));
}

TEST(StepWithRoles, AOneWayBodyIsSolidFromOneSide) {
  for (const bool is_static : {false, true}) {
    for (const Shape& shape : standers) {
      World world;
      for (const Shape& tile : two_tiles) {
        add(world, tile, {.is_static = is_static, .is_kinematic = true, .one_way = {0, 3}});
      }
      const BodyId id =
          add(world, shape, {.position = {14, -40}, .velocity = {0, 10}, .restitution = 0});
      for (int i = 0; i < 5; ++i) world.step(1);
      EXPECT_TRUE(is_near(world.body(id).position, {14, 10})) << describe(shape);
      for (int i = 0; i < 3; ++i) {
        world.set_velocity(id, {0, -7});
        world.step(1);
      }
      EXPECT_TRUE(is_near(world.body(id).position, {14, 0})) << describe(shape) << is_static;

      // What has not got all the way through falls back, and catches on no seam.
      if (!is_static) continue;
      world.set_position(id, {4, -1});
      world.set_velocity(id, {6, -0.5F});
      for (int i = 0; i < 6; ++i) world.step(1);
      EXPECT_EQ(world.body(id).position, (Vec2{40, -4})) << describe(shape);
    }
  }
}

/// Circles on a lattice, with a few boxes, sensors, kinematic bodies and walls among them.
std::vector<BodyId> add_lattice_gas(World& world, int side, float speed) {
  Random random(7);
  const ShapeId circle = world.add_shape(Circle{0.5F});
  const ShapeId box = world.add_shape(Box{-0.4F, -0.4F, 0.4F, 0.4F});
  std::vector<BodyId> ids;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Body body{.position = {1.25F * column, 1.25F * row},
                      .velocity = {random.real(-speed, speed), random.real(-speed, speed)},
                      .mass = random.pick({1.0F, 4.0F}),
                      .is_static = random.one_in(100),
                      .is_sensor = random.one_in(100),
                      .is_kinematic = random.one_in(200)};
      ids.push_back(world.add_body(random.one_in(50) ? box : circle, body));
    }
  }
  return ids;
}

// Labels: threads
TEST(StepInAGas, BodiesFarAwayAndThreadsChangeNoBit) {
  const auto run = [](int idle_bodies, int threads) {
    World world({.threads = threads});
    const std::vector<BodyId> ids = add_lattice_gas(world, 48, 0.35F);
    const ShapeId idle = world.add_shape(Circle{0.5F});
    for (int i = 0; i < idle_bodies; ++i) world.add_body(idle, {{2.0F * i, -500}});
    world.events();
    Hash hash;
    for (int frame = 0; frame < 3; ++frame) {
      world.step(1);
      for (const BodyId id : ids) hash << world.body(id).position << world.body(id).velocity;
      for (const BodyPair pair : world.events().began) hash << pair.a.index << pair.b.index;
    }
    return hash.value();
  };
  const std::uint64_t right = run(0, 1);
  EXPECT_EQ(run(8000, 1), right);
  EXPECT_EQ(run(8000, 3), right);
}

// Each of the two blows is a first impact of its own, and only their sequels meet.
TEST(StepInAGas, BodiesThatAreStruckApartStillMeetEachOther) {
  World world;
  const ShapeId ball = world.add_shape(Circle{1});
  std::vector<std::array<BodyId, 2>> struck;
  for (int row = 0; row < 40; ++row) {
    const float y = 5.0F * row;
    world.add_body(ball, {.position = {-10.5F, y}, .velocity = {8, 0}});
    world.add_body(ball, {.position = {10.5F, y}, .velocity = {-8, 0}});
    struck.push_back({world.add_body(ball, {{-6.5F, y}}), world.add_body(ball, {{6.5F, y}})});
    for (int idle = 0; idle < 10; ++idle) world.add_body(ball, {{50.0F + 3 * idle, y}});
  }
  world.step(1);
  for (const auto [left, right] : struck) {
    EXPECT_NEAR(world.body(left).position.x, -1.5, 1e-3);
    EXPECT_EQ(world.body(right).velocity, (Vec2{8, 0}));
  }
}

TEST(StepAfterABlow, ABodyMeetsWhatLiesOnItsNewCourse) {
  for (const bool is_static : {false, true}) {
    World world;
    for (int i = 0; i < 100; ++i) add(world, Circle{1}, {{3.0F * i, -50}});
    add(world, Circle{1}, {.position = {-2, 0}, .velocity = {10, 0}});
    const BodyId struck = add(world, Circle{1});
    add(world, Circle{1}, {.position = {10.5F, 0}, .is_static = is_static});
    world.step(1);
    EXPECT_TRUE(is_near(world.body(struck).position, {is_static ? 7 : 8.5F, 0}));
  }
}

TEST(StepAfterAPush, AnEarlierViewOfContactsIsAsItWas) {
  World world;
  add(world, Circle{1});
  const BodyId id = add(world, Circle{1}, {{1.5F, 0}});
  const std::span<const Contact> contacts = world.contacts();
  world.set_position(id, {0.5F, 0});
  world.step(1);
  EXPECT_EQ(contacts[0].depth, 0.5F);
}

TEST(StepPhases, AreAllAccountedFor) {
  World world;
  Crowd(200, 1).add_to(world);
  world.step(0.1F);
  EXPECT_GT(world.stats().contact_seconds, 0);
  EXPECT_GT(world.stats().response_seconds, 0);
  world.contacts();
  EXPECT_EQ(world.stats().response_seconds, 0);
}

}  // namespace
}  // namespace graze::test
