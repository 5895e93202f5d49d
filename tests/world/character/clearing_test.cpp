// What a character remembers of its surroundings changes no answer.

#include "world/character/playground.hpp"

namespace graze::test {
namespace {

std::uint64_t hash_of(const Move& move) {
  Hash hash;
  hash << move;
  return hash.value();
}

/// Changes something that a clearing could depend on, or something that comes into one.
void meddle(World& world, Hero& hero, std::vector<BodyId>& props, Random& random) {
  const Vec2 at = hero.move.position;
  const Vec2 near{at.x + random.real(-40, 40), at.y + random.real(-2, 30)};
  Body body = world.body(hero.id);
  switch (random.below(10)) {
    case 0:
    case 1:
      props.push_back(add(world, hero_shapes[random.below(4)],
                          {.position = near,
                           .layer = random.pick({1U, 2U}),
                           .is_static = random.one_in(2),
                           .is_sensor = random.one_in(3),
                           .is_kinematic = true,
                           .one_way = {0, random.pick({0.0F, 0.0F, 1.0F})}}));
      break;
    case 2:
      if (!props.empty()) world.set_position(props[random.below(props.size())], near);
      break;
    case 3:
      if (!props.empty()) world.set_enabled(props[random.below(props.size())], random.one_in(2));
      break;
    case 4:
      if (hero.move.on_floor) world.set_enabled(hero.move.floor.body, false);
      break;
    case 5:
      // The new shape may get the index of the old one.
      for (int i = 0; i < 2; ++i) {
        const ShapeId old = world.shape(hero.id);
        world.set_shape(hero.id, world.add_shape(hero_shapes[random.below(4)]));
        world.remove_shape(old);
      }
      break;
    case 6:
      body.scale = body.scale == Vec2{1, 1} ? Vec2{0.5F, 0.5F} : Vec2{1, 1};
      world.set_body(hero.id, body);
      break;
    case 7:
      world.set_angle(hero.id, random.pick({0.0F, 0.0F, 20.0F}));
      break;
    case 8:
      hero.options.mask = random.pick({1U, 3U});
      break;
    default:
      hero.options.max_slope = random.pick({45.0F, 45.0F, 20.0F});
      hero.options.up = random.pick({Vec2{0, 1}, Vec2{0, 1}, Vec2{0.1F, 1}, Vec2{}});
      hero.options.snap = random.pick({0.0F, 8.0F});
  }
}

/// Returns a hash for each frame. A restore makes the World forget its clearings.
std::vector<std::uint64_t> play_meddled(std::uint64_t seed, Vec2 origin, bool forgets) {
  Playground level(seed, origin);
  World& world = level.world;
  Random random(seed);
  const Vec2 start{origin.x + random.real(20, 600), origin.y + 100};
  Hero hero{add(world, hero_shapes[seed % 4], {.position = start, .is_kinematic = true})};
  hero.move.position = start;
  std::vector<BodyId> props;
  std::vector<std::uint64_t> hashes;
  float speed = 0;
  for (int frame = 0; frame < 400; ++frame) {
    if (random.one_in(30)) speed = random.real(-1, 1) * random.pick({0.0F, 30.0F, 200.0F});
    if (random.one_in(20)) meddle(world, hero, props, random);
    if (seed % 3 == 0) level.step();
    if (forgets) world.restore(world.snapshot());
    hero.options.drop_through = random.one_in(60);
    hero.frame(world, speed, random.one_in(60) ? 330 : 0);
    Hash hash;
    hash << hero.move;
    const Events events = world.events();
    for (const auto& pairs : {events.began, events.ended}) {
      for (const auto [a, b] : pairs) hash << a.index << b.index;
    }
    hashes.push_back(hash.value());
  }
  return hashes;
}

void compare_plays(std::uint64_t seeds) {
  // The slop changes many times across the first level.
  for (const Vec2 origin : {Vec2{-320, 0}, Vec2{20'000.3F, -9'000.7F}}) {
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      const std::vector<std::uint64_t> kept = play_meddled(seed, origin, false);
      const std::vector<std::uint64_t> forgotten = play_meddled(seed, origin, true);
      const auto frame = std::mismatch(kept.begin(), kept.end(), forgotten.begin()).first;
      ASSERT_TRUE(frame == kept.end()) << "seed " << seed << ", frame " << frame - kept.begin();
    }
  }
}

TEST(Clearing, ChangesNoMoveOrEvent) { compare_plays(12); }
// Labels: soak
TEST(Clearing, ChangesNoMoveOrEventInManyLevels) { compare_plays(150); }

/// Hills, beams and blocks of every kind of shape, which cross each other.
void add_rubble(World& world, Random& random, float scale) {
  for (int i = 0; i < 60; ++i) {
    std::vector<Vec2> line;
    const float roughness = random.pick({0.0F, 1e-5F, 1e-2F, 9.0F});
    for (float x = -60; x <= 60; x += 20) line.push_back({x, random.real(-1, 1) * roughness});
    const Shape chain = Chain{{line}, random.pick({0.0F, 2.0F})};
    line.insert(line.end(), {{60, -30}, {-60, -30}});
    const std::array<Shape, 5> shapes{chain, Polygon(line), Box{-50, -5, 50, 0},
                                      Capsule{{-50, 0}, {50, 0}, 3}, Circle{20}};
    add(world, shapes[random.below(shapes.size())],
        {.position = {scale * 20 * std::round(random.real(-20, 20)),
                      scale * 50 * std::round(random.real(-6, 6))},
         .angle = random.pick({0.0F, 0.0F, 0.001F, 30.0F, 90.0F}),
         .scale = {scale, scale},
         .is_static = true,
         .one_way = {0, random.pick({0.0F, 0.0F, 1.0F})}});
  }
}

// `test_move` uses no clearing.
TEST(Clearing, ChangesNoMoveAmongRubble) {
  std::vector<Shape> shapes = hero_shapes;
  shapes.insert(shapes.end(),
                {Capsule{{0, 0}, {0, 20}, 0}, Capsule{{0, 0}, {9, 20}, 3}, Circle{5}});
  std::size_t walks = 0;
  for (std::uint64_t seed = 0; seed < 70; ++seed) {
    Random random(seed);
    World world;
    const float scale = random.pick({1.0F, 0.013F, 70.0F});
    add_rubble(world, random, scale);
    const BodyId id =
        add(world, shapes[seed % shapes.size()],
            {.position = {0, 320 * scale}, .scale = {scale, scale}, .is_kinematic = true});
    const MoveOptions options{.up = {random.pick({0.0F, 0.0F, 0.2F}), 1},
                              .max_slope = random.pick({45.0F, 80.0F}),
                              .snap = scale * random.pick({0.0F, 4.0F})};
    Vec2 motion;
    for (int frame = 0; frame < 300; ++frame) {
      if (frame % 50 == 0) motion.x = scale * random.real(-3, 3);
      const Move expected = world.test_move(id, motion, options);
      ASSERT_EQ(hash_of(world.move_and_slide(id, motion, options)), hash_of(expected))
          << "seed " << seed << ", frame " << frame;
      motion.y = (expected.on_floor ? 0 : motion.y) - 0.2F * scale;
      walks += std::size_t{expected.on_floor};
    }
  }
  EXPECT_GT(walks, 3000U);
}

class Clearings : public EachHero {};
INSTANTIATE_TEST_SUITE_P(Mover, Clearings, every_hero());

TEST_P(Clearings, HoldOnFloorsOfOverlappingAndTinyPieces) {
  Random random(GetParam());
  for (float x = -100; x < 300; x += random.pick({0.5F, 1.0F, 9.0F})) {
    fixed(Box{x, -4, x + random.pick({1.0F, 9.0F, 40.0F}), random.one_in(30) ? 1e-5F : 0});
  }
  land({0, 1});
  for (int i = 0; i < 600; ++i) {
    const Vec2 motion{i % 200 < 130 ? 1.3F : -2.1F, -1};
    const Move expected = world.test_move(hero.id, motion);
    ASSERT_EQ(hash_of(world.move_and_slide(hero.id, motion)), hash_of(expected)) << i;
    ASSERT_TRUE(expected.on_floor) << i;
  }
}

TEST_P(Clearings, DoNotOutlastARestoreThatFreesTheIdOfTheirShape) {
  add_ground();
  spawn({0, 52});
  const Snapshot before = world.snapshot();
  for (const float radius : {2.0F, 45.0F}) {
    world.restore(before);
    world.set_shape(hero.id, world.add_shape(Circle{radius}));
    for (int i = 0; i < 10; ++i) hero.move = world.move_and_slide(hero.id, {0, -1});
    EXPECT_EQ(at().y, std::max(radius, 42.0F));
  }
}

}  // namespace
}  // namespace graze::test
