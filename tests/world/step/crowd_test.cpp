// Bodies that are pressed together, and bodies that are spread thin.

#include "world/step/support.hpp"

namespace graze::test {
namespace {

/// A square of bodies in a closed room of walls with no thickness.
struct Horde {
  Horde(std::span<const Shape> shapes, int side, const Options& options = {}, float restitution = 0)
      : world(options), half(1.3F * static_cast<float>(side)) {
    add(world,
        Chain{{{{-half, -half}, {half, -half}, {half, half}, {-half, half}, {-half, -half}}}},
        {.is_static = true});
    std::vector<ShapeId> shape_ids;
    for (const Shape& shape : shapes) shape_ids.push_back(world.add_shape(shape));
    Random random(11);
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      const Vec2 at{2.6F * (i % side + 0.5F) - half + random.real(-0.2F, 0.2F),
                    2.6F * (row + 0.5F) - half + random.real(-0.2F, 0.2F)};
      ids.push_back(world.add_body(shape_ids[random.below(shapes.size())],
                                   {.position = at, .restitution = restitution}));
    }
    xs.resize(ids.size());
    ys.resize(ids.size());
  }

  void chase(Vec2 goal, float speed, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      world.get_positions(ids, xs, ys);
      for (std::size_t i = 0; i < ids.size(); ++i) {
        const Vec2 way{goal.x - xs[i], goal.y - ys[i]};
        const float scale = speed / (std::sqrt(way.x * way.x + way.y * way.y) + 1e-6F);
        xs[i] = way.x * scale;
        ys[i] = way.y * scale;
      }
      world.set_velocities(ids, xs, ys);
      world.step(frame_time);
    }
  }

  [[nodiscard]] std::uint64_t hash() const {
    Hash hash;
    for (const BodyId id : ids) hash << world.body(id).position << world.body(id).velocity;
    return hash.value();
  }

  World world;
  float half;
  std::vector<BodyId> ids;
  std::vector<float> xs, ys;
};

const auto convex_shapes = std::span(unit_shapes).first(convex_shape_count);

TEST(Crowds, AHordeOfAnyConvexShapeOverlapsLittle) {
  for (const Shape& shape : convex_shapes) {
    for (const float restitution : {0.0F, 1.0F}) {
      Horde horde({&shape, 1}, 16, {}, restitution);
      horde.chase({}, 8, 150);
      EXPECT_GT(horde.world.collide().size(), horde.ids.size()) << describe(shape);
      EXPECT_LT(deepest_overlaps(horde.world).among_movers, 0.15F)
          << describe(shape) << restitution;
    }
  }
}

TEST(Crowds, MoreSubstepsMakeThemFirmer) {
  const auto depth_with = [](int substeps) {
    Horde horde(convex_shapes, 20, {.substeps = substeps});
    horde.chase({}, 16, 120);
    return deepest_overlaps(horde.world).among_movers;
  };
  EXPECT_LT(depth_with(4), depth_with(1) / 2);
  EXPECT_LT(depth_with(16), depth_with(4) / 2);
  for (const int substeps : {0, -1, 65}) EXPECT_THROW(World({.substeps = substeps}), Error);
}

// Labels: soak
TEST(Crowds, NoBodyLeavesAClosedRoomHoweverHardTheyPress) {
  for (const float speed : {10.0F, 100.0F, 3000.0F}) {
    for (const bool are_convex : {true, false}) {
      Horde horde(are_convex ? convex_shapes : std::span(unit_shapes), are_convex ? 10 : 5);
      for (const Vec2 goal : {Vec2{100, 100}, Vec2{-100, 3}, Vec2{0, -100}}) {
        for (int round = 0; round < 8; ++round) {
          horde.chase(goal, speed, 4);
          ASSERT_LT(deepest_overlaps(horde.world).with_statics, 1e-4F) << speed;
          for (const BodyId id : horde.ids) {
            const Vec2 at = horde.world.body(id).position;
            ASSERT_LT(std::max(std::abs(at.x), std::abs(at.y)), horde.half) << speed;
          }
        }
      }
    }
  }
}

// It is large enough to be cut into strips, and has a giant that spans several.
// Labels: threads processor
TEST(Crowds, AreTheSameOnEveryInstructionSetAndWithAnyThreads) {
  const auto play = [](const Options& options) {
    Horde horde(convex_shapes, 100, options);
    horde.world.get_positions(horde.ids, horde.xs, horde.ys);
    for (float& x : horde.xs) x *= 0.7F;
    for (float& y : horde.ys) y *= 0.7F;
    horde.world.set_positions(horde.ids, horde.xs, horde.ys);
    horde.ids.push_back(add(horde.world, Box{-80, -1, 80, 1}, {.angle = 45, .restitution = 0}));
    horde.xs.push_back(0);
    horde.ys.push_back(0);
    horde.chase({}, 8, 4);
    EXPECT_GT(horde.world.stats().candidates, 30000U);
    return horde.hash();
  };
  const std::uint64_t right = play({});
  int threads = 2;
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(play({.isa = isa, .threads = threads++}), right) << name(isa);
  }
}

// Labels: processor old-cpu
TEST(Golden, CrowdsAreTheSameOnEveryPlatform) {
  for (const Isa isa : supported_isas()) {
    Horde horde(convex_shapes, 8, {.isa = isa});
    horde.chase({30, 4}, 12, 60);
    EXPECT_EQ(horde.hash(), 13085455264765209226U) << name(isa);
  }
}

TEST(Crowds, BodiesFromOneSpotSpreadIntoARoundCluster) {
  std::vector<Shape> shapes(convex_shapes.begin(), convex_shapes.end());
  shapes.emplace_back(Box{-0.6F, 0, 0.6F, 2.4F});
  for (const Shape& shape : shapes) {
    World world;
    const ShapeId id = world.add_shape(shape);
    std::vector<BodyId> ids(30);
    for (BodyId& body : ids) body = world.add_body(id, {.position = {100, 100}, .restitution = 0});
    for (int frame = 0; frame < 120; ++frame) world.step(frame_time);
    EXPECT_LT(deepest_overlaps(world).among_movers, 0.01F) << describe(shape);
    for (const BodyId body : ids) {
      EXPECT_LT(distance_between(world.body(body).position, {100, 100}), 12) << describe(shape);
      EXPECT_EQ(world.body(body).velocity, Vec2{});
    }
  }
}

/// Drops some bodies into a bin, with drag, and returns how far any moves in a frame at the end.
float unrest_of_pile(const Shape& shape, int count, float restitution, float down) {
  World world;
  for (const Box wall : {Box{-9, -9, 25, 0}, Box{-9, 0, 0, 90}, Box{16, 0, 25, 90}}) {
    add(world, wall, {.scale = {1, -down}, .is_static = true});
  }
  std::vector<BodyId> ids;
  for (int i = 0; i < count; ++i) {
    const int row = i / 6;
    const Vec2 at{1.3F + 2.35F * (i % 6) + 0.8F * (row % 2), -down * (3 + 2.4F * row)};
    ids.push_back(add(world, shape, {.position = at, .restitution = restitution}));
  }
  float most = 0;
  for (int frame = 0; frame < 510; ++frame) {
    std::vector<Body> before;
    for (const BodyId id : ids) {
      const Body& body = before.emplace_back(world.body(id));
      world.set_velocity(id, {body.velocity.x * 0.98F, body.velocity.y + down * 150 * frame_time});
    }
    world.step(frame_time);
    for (std::size_t i = 0; frame >= 480 && i < ids.size(); ++i) {
      most = std::max(most, distance_between(before[i].position, world.body(ids[i]).position));
    }
  }
  return most;
}

TEST(Crowds, APileOfBouncyBodiesComesToRest) {
  for (const Shape& shape : convex_shapes) {
    for (const float down : {-1.0F, 1.0F}) {
      EXPECT_LT(unrest_of_pile(shape, 40, 0.7F, down), 0.002F) << describe(shape) << down;
    }
    for (const float restitution : {0.3F, 0.6F, 0.8F, 0.9F}) {
      EXPECT_LT(unrest_of_pile(shape, 1, restitution, -1), 1e-4F) << describe(shape) << restitution;
    }
  }
}

TEST(ThinScenes, AGasOfEveryShapeKeepsItsEnergyAndMomentum) {
  for (const float speed : {3.0F, 60.0F}) {
    World world;
    Random random(12);
    std::vector<BodyId> ids;
    for (int i = 0; i < 81; ++i) {
      const int row = i / 9;
      const Vec2 at{6.0F * (i % 9 - 4), 6.0F * (row - 4)};
      ids.push_back(add(world, unit_shapes[i % unit_shapes.size()],
                        {.position = at,
                         .angle = random.real(0, 360),
                         .velocity = {speed * (random.real(-0.3F, 0.3F) - at.x / 24),
                                      speed * (random.real(-0.3F, 0.3F) - at.y / 24)},
                         .mass = random.real(0.5F, 8)}));
    }
    const auto totals = [&] {
      std::array<double, 3> sums{};
      for (const BodyId id : ids) {
        const Body body = world.body(id);
        sums[0] += body.mass * std::pow(length_of(body.velocity), 2) / (speed * speed);
        sums[1] += body.mass * body.velocity.x / speed;
        sums[2] += body.mass * body.velocity.y / speed;
      }
      return sums;
    };
    const std::array before = totals();
    std::size_t hits = 0;
    for (int frame = 0; frame < 150; ++frame) {
      world.step(0.1F);
      hits += world.hits().size();
    }
    EXPECT_GT(hits, ids.size());
    for (std::size_t i = 0; i < 3; ++i)
      EXPECT_NEAR(totals()[i], before[i], 1e-4 * before[0]) << speed;
  }
}

// The exact sweep says which trajectories miss. Each is moved sideways until it only just does.
TEST(ThinScenes, ABodyThatWouldMissAnotherIsNotDeflected) {
  Random random(13);
  for (int trial = 0; trial < 400; ++trial) {
    World world;
    const auto some_shape = [&] { return unit_shapes[random.below(unit_shapes.size())]; };
    const float restitution = random.pick({0.0F, 1.0F});
    const BodyId other = add(world, some_shape(),
                             {.angle = random.pick({0.0F, 33.0F}),
                              .restitution = restitution,
                              .is_static = trial % 3 == 1,
                              .is_kinematic = trial % 3 == 2});
    const Vec2 velocity{random.pick({0.2F, 0.9F, 9.0F}), 0};
    const BodyId id = add(
        world, some_shape(),
        {.angle = random.pick({0.0F, 71.0F}), .velocity = velocity, .restitution = restitution});
    float hitting = 0;
    float missing = 4;
    while (missing - hitting > 1e-3F) {
      const float y = (hitting + missing) / 2;
      world.set_position(id, {-4, y});
      (world.sweep(8 / velocity.x).empty() ? missing : hitting) = y;
    }
    world.set_position(id, {-4, missing + 1e-4F});
    while (world.body(id).position.x < 4 && world.body(id).velocity == velocity) world.step(1);
    ASSERT_EQ(world.body(id).velocity, velocity) << trial;
    ASSERT_NEAR(world.body(id).position.y, missing + 1e-4F, 1e-6) << trial;
    ASSERT_EQ(world.body(other).position, Vec2{}) << trial;
  }
}

TEST(ThinScenes, AFastBodyHitsTheFirstThingInItsWay) {
  for (const Shape& shape : unit_shapes) {
    for (const float restitution : {0.0F, 1.0F}) {
      World world;
      const BodyId far = add(world, shape, {.position = {60, 0}});
      const BodyId crossing = add(world, shape, {.position = {30, -300}, .velocity = {0, 1000}});
      const BodyId bullet =
          add(world, Point{}, {.velocity = {100, 0}, .mass = 1e-3F, .restitution = restitution});
      world.step(1);
      ASSERT_FALSE(world.hits().empty()) << describe(shape);
      EXPECT_TRUE(world.hits()[0].a == crossing && world.hits()[0].b == bullet) << describe(shape);
      EXPECT_EQ(world.body(far).velocity, Vec2{});
    }
  }
}

// Among so many bodies, a long trajectory is searched along its line and not by its box.
TEST(ThinScenes, ALongDiagonalTrajectoryMeetsWhatLiesOnIt) {
  for (const bool is_static : {false, true}) {
    for (const bool is_sensor : {false, true}) {
      World world;
      const ShapeId ball = world.add_shape(Circle{1});
      for (int i = 0; i < 1600; ++i) {
        const int row = i / 40;
        world.add_body(ball,
                       {.position = {10.0F * (i % 40) + 5, 10.0F * row}, .is_static = is_static});
      }
      const BodyId coin =
          world.add_body(ball, {.position = {100, 100}, .is_static = is_static, .is_sensor = true});
      const BodyId target =
          world.add_body(ball, {.position = {300, 300}, .mass = 1e6F, .is_static = is_static});
      const BodyId bullet =
          world.add_body(ball, {.velocity = {400, 400}, .restitution = 0, .is_sensor = is_sensor});
      const BodyId rival =
          world.add_body(ball, {.position = {400, 0}, .velocity = {-400, 400}, .is_sensor = true});
      world.step(1);
      EXPECT_LT(world.stats().candidates, 10U);
      const auto has_hit = [&](std::size_t i, BodyId a, BodyId b) {
        return i < world.hits().size() && world.hits()[i].a == a && world.hits()[i].b == b;
      };
      EXPECT_TRUE(has_hit(0, coin, bullet) && has_hit(1, bullet, rival) &&
                  has_hit(2, target, bullet));
      EXPECT_NEAR(world.body(bullet).position.x, is_sensor ? 400 : 300 - std::sqrt(2.0F), 0.01);
    }
  }
}

}  // namespace
}  // namespace graze::test
