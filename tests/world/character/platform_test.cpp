// Platforms that carry, push and crush.

#include <algorithm>

#include "world/character/hero.hpp"

namespace graze::test {
namespace {

enum class Drive { velocity, position, parent };
constexpr std::array drives{Drive::velocity, Drive::position, Drive::parent};

class Platforms : public EachHero {
 protected:
  void restart(Drive drive) {
    world = World();
    drive_ = drive;
    parent_ = add(world, Point{}, {.is_sensor = true, .is_kinematic = true});
    pieces_.clear();
  }
  void add_piece(const Shape& shape, Vec2 one_way = {}) {
    pieces_.push_back(driven(shape, one_way));
    if (drive_ == Drive::parent) world.attach(pieces_.back(), parent_);
  }
  /// Moves all the pieces by so much, and then the hero.
  const Move& shift(Vec2 by, float jump = 0) {
    for (const BodyId id : drive_ == Drive::parent ? std::vector{parent_} : pieces_) {
      const Vec2 from = world.body(id).position;
      if (drive_ == Drive::velocity) world.set_velocity(id, by);
      if (drive_ != Drive::velocity) world.set_position(id, {from.x + by.x, from.y + by.y});
    }
    world.step(1);
    return frame(0, jump);
  }
  [[nodiscard]] Vec2 offset() const { return world.body(pieces_[0]).position; }

  /// Presses on until the hero is crushed, and then further.
  void expect_crush(Vec2 by) {
    for (int i = 0; i < 40 && !hero.move.crushed; ++i) shift(by);
    const Vec2 spot = at();
    for (int i = 0; i < 30; ++i) {
      ASSERT_TRUE(shift(by).crushed) << i;
      ASSERT_EQ(at(), spot) << i;
    }
    for (int i = 0; i < 40; ++i) {
      shift({-by.x, -by.y});
      ASSERT_NEAR(at().x, spot.x, 1e-3) << i;
    }
    EXPECT_FALSE(hero.move.crushed);
  }

 private:
  Drive drive_ = Drive::velocity;
  BodyId parent_;
  std::vector<BodyId> pieces_;
};
INSTANTIATE_TEST_SUITE_P(Mover, Platforms, every_hero());

TEST_P(Platforms, OfSeveralPiecesCarryTheirRiderAndRaiseNoEvents) {
  for (const Drive drive : drives) {
    for (const Vec2 one_way : {Vec2{}, Vec2{0, 1}}) {
      SCOPED_TRACE(testing::Message() << static_cast<int>(drive) << one_way);
      restart(drive);
      add_piece(Box{-32, -16, 0, 0}, one_way);
      add_piece(Box{0, -16, 32, 0}, one_way);
      land({});
      shift({0, 2});
      static_cast<void>(world.events());
      Random random(1);
      for (int i = 0; i < 100; ++i) {
        ASSERT_TRUE(shift({random.real(-9, 9), random.real(-30, 30)}).on_floor) << i;
        ASSERT_NEAR(at().x, offset().x, 1e-3) << i;
        ASSERT_NEAR(at().y, offset().y, 1e-3) << i;
        const Events events = world.events();
        const auto is_rider = [&](BodyPair pair) { return pair.b == hero.id && pair.a.index != 0; };
        ASSERT_TRUE(std::none_of(events.began.begin(), events.began.end(), is_rider)) << i;
        ASSERT_TRUE(std::none_of(events.ended.begin(), events.ended.end(), is_rider)) << i;
      }
    }
  }
}

TEST_P(Platforms, RaiseNoEventsWhereASeamPassesUnderTheirRider) {
  for (const Drive drive : drives) {
    SCOPED_TRACE(static_cast<int>(drive));
    restart(drive);
    add_piece(Box{-100, -16, -20, 0}, {});
    add_piece(Box{-20, -16, 32, 0}, {});
    land({});
    shift({0, 2});
    static_cast<void>(world.events());
    for (int i = 0; i < 10; ++i) {
      ASSERT_TRUE(shift({25, 3}).on_floor) << i;
      const auto is_rider = [&](BodyPair pair) { return pair.b == hero.id && pair.a.index != 0; };
      const Events events = world.events();
      ASSERT_TRUE(std::none_of(events.began.begin(), events.began.end(), is_rider)) << i;
    }
  }
}

TEST_P(Platforms, DoNotIncludeACrowdThatPressesOnAKinematicBody) {
  fixed(Box{-999, -16, 999, 0});
  land({});
  const Vec2 spot = at();
  const ShapeId circle = world.add_shape(Circle{5});
  std::vector<BodyId> rats;
  for (const float y : {10.0F, 22.0F, 34.0F}) {
    for (float x = 20; x < 260; x += 12) {
      rats.push_back(world.add_body(circle, {.position = {x, y}, .restitution = 0}));
    }
  }
  for (int i = 0; i < 200; ++i) {
    for (const BodyId rat : rats) world.set_velocity(rat, {-40, world.body(rat).velocity.y - 15});
    world.step(frame_time);
    ASSERT_FALSE(frame(0).crushed) << i;
  }
  EXPECT_NEAR(at().x, spot.x, 1e-3);
  EXPECT_NEAR(at().y, spot.y, 1e-3);
}

TEST_P(Platforms, ThatSlopeRaiseNoEventsEither) {
  const BodyId slope = driven(Polygon({{-50, -30}, {50, -30}, {50, 20}}));
  land({0, 20});
  EXPECT_EQ(world.events().began.size(), 1U);
  for (int i = 0; i < 200; ++i) {
    world.set_velocity(slope, i < 50 ? Vec2{} : Vec2{23, 37});
    world.step(frame_time);
    ASSERT_EQ(frame(i % 20 < 10 ? 30.0F : -30.0F).floor.body, slope);
    const Events events = world.events();
    ASSERT_EQ(events.began.size() + events.ended.size(), 0U) << i;
  }
}

TEST_P(Platforms, ThatAreOneWayCatchABodyThatJumpsOnThem) {
  for (const Drive drive : drives) {
    restart(drive);
    add_piece(Box{-30, -4, 30, 0}, {0, 1});
    land({});
    for (int i = 0; i < 60; ++i) shift({0, 200 * frame_time}, i == 5 ? 330 : 0);
    EXPECT_TRUE(hero.move.on_floor);
    EXPECT_NEAR(at().y, offset().y, 1e-3);
  }
}

TEST_P(Platforms, ThatAreOneWayLiftABodyAtTheirEdge) {
  world.set_velocity(driven(Box{-30, -4, 30, 0}, {0, 1}), {0, 4});
  spawn({33, 1});
  world.step(1);
  const Move move = world.move_and_slide(hero.id, {0, -1}, {.max_lift = 5});
  EXPECT_TRUE(move.on_floor);
  EXPECT_NEAR(move.position.x, 33, 1e-3);
  EXPECT_GT(move.position.y, 3);
}

TEST_P(Platforms, ThatRockKeepTheirRider) {
  const BodyId plank = driven(Box{-100, -4, 100, 4});
  land({60, 4});
  hero.options.snap = 0;
  for (float i = 1; i <= 419; ++i) {
    world.set_angle(plank, 20 * std::sin(i * 0.03F));
    ASSERT_TRUE(frame().on_floor) << i;
  }
  EXPECT_NEAR(at().x, 60, 0.5);
}

TEST_P(Platforms, ThatTurnTakeTheirRiderAlong) {
  const BodyId wheel = driven(Circle{100});
  land({0, 100});
  for (float angle = 1; angle <= 20; ++angle) {
    world.set_angle(wheel, angle);
    ASSERT_TRUE(frame().on_floor) << angle;
  }
  EXPECT_NEAR(at().x, -35, 2);
}

TEST_P(Platforms, ThatAreThinAndFastPush) {
  for (const Drive drive : drives) {
    for (const float speed : {1.0F, 10.0F, 45.0F}) {
      restart(drive);
      add_ground();
      fixed(Polygon({{100, 0}, {200, 0}, {200, 20}}));
      fixed(Box{200, 0, 480, 20});
      add_piece(Box{-0.5F, 0, 0, 64});
      land({6.5F, 0});
      for (int i = 0; i < 9; ++i) {
        ASSERT_FALSE(shift({speed, 0}).crushed);
        ASSERT_NEAR(at().x, offset().x + 6, 1e-3) << speed;
      }
    }
  }
}

TEST_P(Platforms, ThatSwingPush) {
  add_ground();
  const BodyId paddle =
      add(world, Box{-1, -200, 1, 0}, {.position = {0, 201}, .angle = -10, .is_static = true});
  land({-10, 0});
  for (float angle = -10; angle <= 10; angle += 5) {
    world.set_angle(paddle, angle);
    ASSERT_FALSE(frame().crushed);
  }
  EXPECT_GT(at().x, 34);
}

TEST_P(Platforms, ThatJumpAcrossTheLevelPushNothing) {
  add_ground();
  const BodyId wall = driven(Box{-104, 0, -100, 64});
  land({});
  world.set_position(wall, {400, 0});
  EXPECT_EQ(frame().position, Vec2{});
}

TEST_P(Platforms, CrushFromAboveFromTheSideAndFromBelow) {
  for (const Drive drive : drives) {
    restart(drive);
    add_ground();
    add_piece(Box{-9, 40, 48, 99});
    land({3, 0});
    expect_crush({0, -1});
    EXPECT_EQ(at(), (Vec2{3, 0}));

    restart(drive);
    add_ground();
    fixed(Capsule{{20, 0}, {20, 99}, 0});
    add_piece(Box{-70, 0, -10, 14});
    land({});
    expect_crush({1, 0});

    restart(drive);
    fixed(Box{-20, 40, 20, 42});
    add_piece(Box{-20, -40, 20, 0});
    land({});
    expect_crush({0, 1});
  }
}

TEST_P(Platforms, CrushBetweenThemselves) {
  add_ground();
  world.set_velocity(driven(Box{-60, 0, -20, 40}), {2, 0});
  world.set_velocity(driven(Box{20, 0, 60, 40}), {-2, 0});
  land({3, 0});
  for (int i = 1; i < 15; ++i) {
    world.step(1);
    ASSERT_EQ(frame().crushed, i > 7) << i;
    ASSERT_TRUE(std::fabs(at().x) <= 3 && at().y == 0) << at();
  }
}

TEST_P(Platforms, CrushABodyThatIsPutUnderThem) {
  add_ground();
  driven(Box{-48, height() - 3, 48, 60});
  spawn({});
  EXPECT_TRUE(frame(60).crushed);
  EXPECT_EQ(at(), Vec2{});
}

TEST_P(Platforms, ThatAreOneWayCrushNothing) {
  restart(Drive::velocity);
  fixed(Box{-20, 40, 20, 42});
  add_piece(Box{-20, -2, 20, 0}, {0, 1});
  land({});
  for (int i = 0; i < 40; ++i) ASSERT_FALSE(shift({0, 1}).crushed);
  EXPECT_LT(at().y, 40 - height());
}

TEST(Mover, IsNotCrushedByOtherCharacters) {
  World world;
  Random random(3);
  std::vector<BodyId> ids;
  ids.reserve(30);
  for (int i = 0; i < 30; ++i) {
    ids.push_back(
        add(world, Circle{6},
            {.position = {random.real(0, 10), random.real(0, 10)}, .is_kinematic = true}));
  }
  for (const BodyId id : ids) world.move_and_slide(id, {});
  for (const BodyId id : ids) EXPECT_FALSE(world.move_and_slide(id, {1, 0}).crushed);
}

TEST(Mover, IsStoppedButRaisesNoEventsOutsideTheActiveRegion) {
  World world;
  world.set_active_region(Box{-10, -10, 10, 10});
  add(world, Box{110, -5, 111, 5}, {.is_static = true});
  const BodyId id = add(world, Circle{1}, {{100, 0}});
  EXPECT_EQ(world.move_and_slide(id, {20, 0}).position.x, 109);
  EXPECT_TRUE(world.events().began.empty());
}

}  // namespace
}  // namespace graze::test
