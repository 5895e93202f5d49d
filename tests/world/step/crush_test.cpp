// Bodies with nowhere to go, and bodies at rest.

#include "world/step/support.hpp"

namespace graze::test {
namespace {

TEST(Crushes, NeverThrowAndGiveNoSpeedFarAboveTheCrushers) {
  Random random(14);
  for (int trial = 0; trial < 210; ++trial) {
    World world;
    const float down = random.pick({-1.0F, 1.0F});
    add(world, Box{-5000, 0, 5000, 2 * down}, {.is_static = true});
    const float speed = random.pick({4.0F, 15.0F, 60.0F});
    const float gravity = random.pick({0.0F, 1.0F}) * down;
    const Body start{.position = {0, -1.01F * down},
                     .velocity = {random.real(0, 4), 0},
                     .restitution = random.pick({0.0F, 0.5F, 1.0F})};
    std::vector<BodyId> ids{add(world, unit_shapes[trial % unit_shapes.size()], start)};
    if (random.one_in(3)) {
      ids.push_back(add(world, Circle{0.5F},
                        {.position = {0.1F, -2.6F * down}, .restitution = start.restitution}));
    }
    add(world, unit_shapes[random.below(unit_shapes.size())],
        {.position = {random.real(-1, 1), -6.5F * down},
         .angle = random.pick({0.0F, 2.0F, 45.0F}),
         .scale = {3, 3},
         .velocity = {0, speed * down},
         .is_kinematic = true});
    // A fall adds speed too, and so does each bounce of an elastic body in a closing gap.
    const float limit =
        4 * speed + 25 * std::abs(gravity) + start.restitution * std::sqrt(4 * speed / frame_time);
    for (int frame = 0; frame < 8 / (speed * frame_time); ++frame) {
      for (const BodyId id : ids) accelerate(world, id, {0, gravity});
      world.step(frame_time);
      for (const BodyId id : ids) {
        ASSERT_LT(length_of(world.body(id).velocity), limit) << trial << ", frame " << frame;
        ASSERT_LT(world.body(id).position.y * down, 0) << trial;
      }
      ASSERT_LT(deepest_overlaps(world).with_statics, 1e-4F) << trial;
    }
  }
}

TEST(Crushes, ABoxUnderARoundPressKeepsASaneSpeed) {
  World world;
  add(world, Box{-500, -16, 500, 0}, {.is_static = true});
  const BodyId box = add(world, Box{-8, -8, 8, 8}, {.position = {0, 8}, .velocity = {10, 0}});
  add(world, Circle{16}, {.position = {0, 40}, .velocity = {0, -30}, .is_kinematic = true});
  for (int frame = 0; frame < 180; ++frame) {
    world.step(frame_time);
    ASSERT_GE(world.body(box).position.y, 8);
    ASSERT_LT(length_of(world.body(box).velocity), 4 * 30) << frame;
  }
}

TEST(Crushes, ABallIsSqueezedOutAtAboutTheSpeedOfThePress) {
  World world;
  add(world, Box{-500, -16, 500, 0}, {.is_static = true});
  const BodyId ball =
      add(world, Circle{8}, {.position = {0, 8}, .velocity = {30, 0}, .restitution = 0.5F});
  add(world, Circle{16}, {.position = {2, 40}, .velocity = {0, -120}, .is_kinematic = true});
  for (int frame = 0; frame < 40; ++frame) {
    accelerate(world, ball, {0, -10});
    world.step(frame_time);
    ASSERT_LT(length_of(world.body(ball).velocity), 3 * 120) << frame;
  }
  EXPECT_GT(world.body(ball).position.x, 24);
}

TEST(Crushes, ABodyIsNotPushedOutOfOneKinematicBodyThroughAnother) {
  for (const Shape& shape : unit_shapes) {
    for (const float side : {-1.0F, 1.0F}) {
      World world;
      const auto add_wall = [&] {
        add(world, Capsule{{9.5F * side, -30}, {9.5F * side, 30}, 0}, {.is_kinematic = true});
      };
      if (side < 0) add_wall();
      add(world, Circle{10}, {.is_kinematic = true});
      if (side > 0) add_wall();
      const BodyId id = add(world, shape, {.position = {8 * side, 0}});
      for (int frame = 0; frame < 60; ++frame) {
        world.step(frame_time);
        ASSERT_LT(world.body(id).position.x * side, 9) << describe(shape) << frame;
      }
    }
  }
}

TEST(Resting, ATurnedBoxDoesNotCreepOverTilesFarFromTheOrigin) {
  Random random(15);
  for (int trial = 0; trial < 40; ++trial) {
    World world;
    const ShapeId tile = world.add_shape(Box{0, -16, 16, 0});
    for (int i = -3; i < 5; ++i)
      world.add_body(tile, {.position = {10000.0F + 16 * i, 10000}, .is_static = true});
    const float x = 10000 + random.real(0, 16);
    const BodyId id = add(
        world, Box{-10, -5, 10, 5},
        {.position = {x, 10006}, .angle = random.pick({-1.5F, 0.2F, 20.0F}) / 4, .restitution = 0});
    for (int frame = 0; frame < 300; ++frame) {
      accelerate(world, id, {0, -15});
      world.step(frame_time);
    }
    EXPECT_EQ(world.body(id).position.x, x) << trial;
  }
}

TEST(Resting, ABodyThatIsShovedAlongBeginsToTouchOnce) {
  for (const Shape& shape : unit_shapes) {
    World world;
    add(world, Box{-4, -30, 0, 30}, {.velocity = {37, 0}, .is_kinematic = true});
    add(world, shape, {.position = {12, 0}, .scale = {8, 8}, .restitution = 0});
    std::size_t began = 0;
    for (int frame = 0; frame < 600; ++frame) {
      world.step(frame_time);
      const Events events = world.events();
      began += events.began.size();
      ASSERT_TRUE(events.ended.empty()) << describe(shape) << frame;
    }
    EXPECT_EQ(began, 1U) << describe(shape);
  }
}

TEST(StepOutsideTheRegion, AWallHoldsAndRaisesNoEvents) {
  for (const float restitution : {0.0F, 1.0F}) {
    World world;
    world.set_active_region(Box{-10, -10, 10, 10});
    add(world, Box{110, -5, 111, 5}, {.is_static = true});
    const BodyId id = add(world, Circle{1},
                          {.position = {100, 0}, .velocity = {20, 0}, .restitution = restitution});
    world.step(1);
    EXPECT_EQ(world.body(id).position, (Vec2{109 - 11 * restitution, 0}));
    EXPECT_TRUE(world.events().began.empty() && world.hits().empty());
  }
}

TEST(StepThatThrows, RaisesNoEventsAndForgetsNothing) {
  const auto play = [](bool throws) {
    World world;
    const BodyId left = add(world, Circle{1}, {.position = {-2, 0}, .velocity = {3, 0}});
    add(world, Circle{1}, {.position = {2, 0}, .velocity = {-3, 0}});
    const BodyId far = add(world, Circle{1}, {.position = {0x1p40F, 0}, .velocity = {1e6F, 0}});
    if (throws) {
      EXPECT_THROW(world.step(1), Error);
      EXPECT_TRUE(world.events().began.empty() && world.hits().empty());
    }
    world.remove_body(far);
    world.step(1);
    EXPECT_EQ(world.events().began.size(), 1U);
    return world.body(left).position;
  };
  EXPECT_EQ(play(true), play(false));
}

}  // namespace
}  // namespace graze::test
