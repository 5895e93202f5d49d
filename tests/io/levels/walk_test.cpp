// A scripted character on a real map.

#include <gtest/gtest.h>

#include <cstdlib>

#include "graze/graze.hpp"
#include "graze/io.hpp"

namespace graze {
namespace {

// The map has steps, slopes, a gap, a row of bumps and a cliff, and then a pit that the game
// bridges with bodies of its own, as the test does with a ferry. Its y grows downward.
TEST(RealMaps, AScriptedCharacterCrossesOne) {
  const char* root = std::getenv("GRAZE_TEST_DATA");
  if (root == nullptr || *root == '\0') GTEST_SKIP() << "GRAZE_TEST_DATA is not set";
  const io::Level level = io::load_level(std::filesystem::path(root) / "maps/phaser/level.tmx",
                                         {.map_layers = {"Ground"}});

  for (const Shape& shape :
       std::vector<Shape>{Box{-14, -50, 14, 0}, Capsule{{0, -36}, {0, -14}, 14}}) {
    World world;
    io::add_scene(world, level.scene);
    const BodyId ferry = world.add_body(world.add_shape(Box{0, 0, 128, 16}),
                                        {.position = {1344, 384}, .is_kinematic = true});
    const BodyId hero =
        world.add_body(world.add_shape(shape), {.position = {100, 250}, .is_kinematic = true});
    Move move;
    float fall = 0;
    int jumps = 0;
    for (int frame = 0; frame < 1500 && move.position.x < 2940; ++frame) {
      const bool sails =
          move.floor.body == ferry && move.position.x > 1400 && world.body(ferry).position.x < 2050;
      world.set_velocity(ferry, {sails ? 5.0F : 0.0F, 0});
      world.step(1);

      const Vec2 ahead{move.position.x + 8, move.position.y};
      const bool is_at_gap = !world.cast_ray({ahead, {ahead.x, ahead.y + 200}}, {.ignore = hero});
      const bool leaps = move.on_floor && (move.on_wall || is_at_gap);
      jumps += leaps ? 1 : 0;
      if (move.on_floor || move.on_ceiling) fall = leaps ? -15.0F : 0.0F;
      fall += 0.5F;
      move = world.move_and_slide(
          hero, {sails ? 0.0F : 4.0F, fall},
          {.up = {0, -1}, .max_slope = 50, .snap = 8, .previous_floor = move.floor});
      ASSERT_LT(move.position.y, 600) << "it fell at x = " << move.position.x;
      for (const Contact& contact : world.contacts()) {
        ASSERT_TRUE(contact.b != hero || contact.depth < 0.01F) << "frame " << frame;
      }
    }
    EXPECT_GE(move.position.x, 2940);
    EXPECT_TRUE(move.on_floor);
    EXPECT_LE(jumps, 4) << "it caught on something";
  }
}

}  // namespace
}  // namespace graze
