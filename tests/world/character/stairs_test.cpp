// Steps, lips and ledges.

#include "world/character/hero.hpp"

namespace graze::test {
namespace {

using Stairs = EachHero;
INSTANTIATE_TEST_SUITE_P(Mover, Stairs, every_hero());

TEST_P(Stairs, AreWalkedUpAndDownAtFullSpeed) {
  for (const float riser : {0.25F, 3.0F, 4.0F, 8.0F}) {
    for (const float speed : {6.0F, 77.0F, 400.0F}) {
      SCOPED_TRACE(testing::Message() << riser << " at " << speed);
      world = World();
      add_ground();
      for (float i = 0; i < 5; ++i) fixed(Box{9 * i, riser * i, 120 - 9 * i, riser * (i + 1)});
      land({-20, 0});
      hero.options = {.snap = riser, .step_height = riser};
      float highest = 0;
      while (at().x < 140) {
        const float x = at().x;
        const Move& move = frame(speed);
        ASSERT_TRUE(move.on_floor && !move.on_wall) << at();
        ASSERT_NEAR(at().x, x + speed * frame_time, 1e-3) << at();
        highest = std::max(highest, at().y);
      }
      EXPECT_NEAR(highest, 5 * riser, 1e-3);
      EXPECT_NEAR(at().y, 0, 1e-3);
    }
  }
}

TEST_P(Stairs, HoldABodyThatStopsHalfwayUpAStep) {
  add_ground();
  fixed(Box{0, 0, 50, 5});
  land({-8, 0});
  hero.options.step_height = 5;
  while (at().y < 0.1F) frame(20);
  const Vec2 stop = at();
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(frame().on_floor && !hero.move.on_wall);
  EXPECT_NEAR(at().x, stop.x, 1e-4);
  EXPECT_NEAR(at().y, stop.y, 1e-3);
}

TEST_P(Stairs, ThatAreTooHighOrTooSteepAreWalls) {
  const std::vector<Shape> walls{
      Box{0, 0, 50, 4.1F}, Box{0, 0, 50, 7},
      Box{0, 0, 50, 60},   Polygon({{0, 0}, {30, 0}, {30, 60}}),
      Circle{30, {30, 0}}, Chain{{{{0, 0}, {1, 3}, {2.5F, 6}, {4.5F, 9}, {9, 15}}}}};
  for (const Shape& wall : walls) {
    for (const float speed : {10.0F, 90.0F, 900.0F}) {
      world = World();
      add_ground();
      fixed(wall);
      land({-8, 0});
      hero.options.step_height = 4;
      for (int i = 0; i < 60; ++i) {
        ASSERT_TRUE(frame(speed).on_floor) << &wall - walls.data() << " at " << speed;
        ASSERT_NEAR(at().y, 0, 1e-3) << &wall - walls.data() << " at " << speed;
      }
      EXPECT_TRUE(hero.move.on_wall);
    }
  }
}

TEST_P(Stairs, DoNotLeadIntoAGapThatIsTooLow) {
  for (const float spare : {-0.5F, 0.0F}) {
    world = World();
    add_ground();
    fixed(Box{0, 0, 90, 3});
    fixed(Box{0, 3 + height() + spare, 90, 90});
    land({-20, 0});
    hero.options.step_height = 4;
    for (int i = 0; i < 40; ++i) frame(90);
    EXPECT_EQ(at().x > 0, spare == 0) << at();
  }
}

TEST_P(Stairs, AreNotClimbedInMidAir) {
  fixed(Box{0, -50, 50, 0});
  spawn({-6, -3.5F});
  hero.options.step_height = 8;
  for (int i = 0; i < 30; ++i) frame(60);
  EXPECT_LT(at().y, -20);
}

TEST_P(Stairs, AreFollowedDownWithSnapAlone) {
  fixed(Box{-32, -16, 0, 0});
  fixed(Box{0, -16, 32, -3});
  spawn({});
  for (int i = 0; i < 12; ++i) {
    ASSERT_TRUE(world.move_and_slide(hero.id, {1, -0.25F}, {.snap = 8}).on_floor) << i;
  }
  EXPECT_EQ(world.body(hero.id).position, (Vec2{12, -3}));
}

TEST_P(Stairs, TheEndOfAOneWayLedgeIsNoWall) {
  fixed(Box{0, -4, 50, 0}, {0, 1});
  for (float y = -24; y < 0; y += 0.5F) {
    spawn({-8, y});
    const Move move = world.move_and_slide(hero.id, {10, 0.4F});
    ASSERT_FALSE(move.on_wall) << y;
    ASSERT_NEAR(move.position.x, 2, 1e-4) << y;
    world.remove_body(hero.id);
  }
}

TEST(Mover, KeepsAPointOnItsSideOfAThinWall) {
  World world;
  add(world, Capsule{{46, -200}, {-46, 200}, 0}, {.is_static = true});
  add(world, Capsule{{6.15905857F, 0}, {6.15905857F, -7}, 6}, {.is_static = true});
  const BodyId id = add(world, Point{}, {{0.159058094F, 0.308445215F}});
  for (const Vec2 motion : {Vec2{-1, -2}, Vec2{-2, 0}}) {
    const Vec2 at = world.move_and_slide(id, motion).position;
    EXPECT_GT(200.0 * at.x + 46.0 * at.y, 0) << at;
  }
}

}  // namespace
}  // namespace graze::test
