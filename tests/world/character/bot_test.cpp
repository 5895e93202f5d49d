// A seeded bot runs and jumps through random levels.

#include <iomanip>

#include "world/character/playground.hpp"

namespace graze::test {
namespace {

class Bot : public EachHero {
 protected:
  void play(std::uint64_t seed, Vec2 origin, int frames) {
    Playground level(seed, origin);
    Random random(seed);
    const float tolerance = 0x1p-18F * (std::fabs(origin.x) + 1024);
    const Vec2 start{origin.x + random.real(20, 600), origin.y + 200};
    hero = {add(level.world, hero_shapes[GetParam()], {.position = start, .is_kinematic = true})};
    hero.move.position = start;
    hero.options = {.snap = 2 * Playground::riser, .step_height = Playground::riser};
    float speed = 0;
    for (int i = 0; i < frames; ++i) {
      if (random.one_in(40))
        speed = random.real(-1, 1) * random.pick({0.0F, 20.0F, 240.0F, 240.0F});
      const float jump = random.one_in(hero.move.on_wall ? 5 : 90) ? 330 : 0;
      hero.options.drop_through = random.one_in(60);
      const Move before = hero.move;
      const bool is_on_ground =
          before.on_floor && level.world.body(before.floor.body).one_way == Vec2{};
      level.step();
      hero.frame(level.world, speed, jump);

      const char* fault = find_fault(level, before.position, tolerance);
      if (is_on_ground && jump == 0 && !level.is_near_obstacle(before.position)) {
        ++walks;
        const float stride = at().x - before.position.x;
        if (std::fabs(stride - speed * frame_time) > tolerance) fault = "it changes its pace";
        if (!hero.move.on_floor) fault = "it leaves the floor";
      }
      ASSERT_TRUE(fault == nullptr)
          << fault << ": " << std::setprecision(9) << "seed " << seed << ", frame " << i
          << ": from " << before.position << " at " << speed << " to " << at();
    }
  }

  const char* find_fault(Playground& level, Vec2 from, float tolerance) {
    if (hero.move.crushed && at() != from) return "it is moved while it is crushed";
    if (std::hypot(at().x - from.x, at().y - from.y) > 20) return "it is thrown";
    for (const Contact& contact : level.world.contacts()) {
      if (contact.b != hero.id || contact.depth <= tolerance) continue;
      const Body other = level.world.body(contact.a);
      if (other.one_way == Vec2{} && (other.is_static || !hero.move.crushed)) return "it is inside";
    }
    const Vec2 local{at().x - level.origin.x, at().y - level.origin.y};
    const bool is_in_level = local.x > 0 && local.x < Playground::tile * Playground::columns;
    return is_in_level && local.y > -80 ? nullptr : "it has crossed a wall";
  }

  void play_levels(std::uint64_t levels, int frames) {
    for (const Vec2 origin : {Vec2{-320, 0}, Vec2{20'000.3F, -9'000.7F}}) {
      for (std::uint64_t seed = 1; seed <= levels; ++seed) play(seed, origin, frames);
    }
    EXPECT_GT(walks, levels * frames / 4);
  }

  std::uint64_t walks = 0;
};
INSTANTIATE_TEST_SUITE_P(Mover, Bot, every_hero());

TEST_P(Bot, PlaysAFewLevels) { play_levels(4, 500); }
// Labels: soak
TEST_P(Bot, PlaysAHundredThousandFrames) { play_levels(100, 1000); }

}  // namespace
}  // namespace graze::test
