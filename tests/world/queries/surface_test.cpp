// What a game needs of a cast: one surface for bodies that touch, no hit on a surface that it
// leaves or slides along, and a point from which the next ray can start.

#include <cmath>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

BodyId add_solid(World& world, const Shape& shape, Vec2 at = {}) {
  return add(world, shape, {.position = at, .is_static = true});
}

/// Fills columns and rows of 16 by 16 tiles.
void add_tiles(World& world, int left, int right, int bottom, int top) {
  for (int y = bottom; y < top; ++y) {
    for (int x = left; x < right; ++x) {
      add_solid(world, Box{0, 0, 16, 16}, {16 * static_cast<float>(x), 16 * static_cast<float>(y)});
    }
  }
}

/// Its surface is the line y = x, from 0 to 160.
void add_hill(World& world) {
  for (int i = 0; i < 10; ++i) {
    add_tiles(world, i, i + 1, -1, i);
    const float corner = 16 * static_cast<float>(i);
    add_solid(world, Polygon({{0, 0}, {16, 0}, {16, 16}}), {corner, corner});
  }
}

/// Each is 12 wide, and stands on its origin.
std::vector<Shape> heroes() {
  return {Box{-6, 0, 6, 24}, Capsule{{0, 6}, {0, 18}, 6}, Circle{6, {0, 6}},
          Polygon({{0, 0}, {6, 9}, {0, 24}, {-6, 9}}),
          Polygon({{-6, 0}, {0, 5}, {6, 0}, {6, 24}, {-6, 24}})};
}

testing::AssertionResult faces(const std::optional<CastHit>& hit, Vec2 normal) {
  if (!hit) return testing::AssertionFailure() << "it is a miss";
  const float size = std::hypot(normal.x, normal.y);
  if (std::hypot(hit->normal.x - normal.x / size, hit->normal.y - normal.y / size) < 1e-3F)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the normal is " << hit->normal << " at t = " << hit->t;
}

TEST(Surfaces, ARayAtASeamGetsTheNormalOfTheFloor) {
  World world;
  add_tiles(world, -40, 40, -2, 0);
  for (const float dx : {-3000.0F, -20.0F, -5.0F, 0.0F, 5.0F, 20.0F, 3000.0F}) {
    const Ray ray{{-dx, 10}, {dx, -10}};
    EXPECT_TRUE(faces(world.cast_ray(ray), {0, 1})) << dx;
    CastHit hit;
    world.cast_rays({{&ray.from.x, 1}, {&ray.from.y, 1}, {&ray.to.x, 1}, {&ray.to.y, 1}},
                    {&hit, 1});
    EXPECT_TRUE(faces(hit, {0, 1}) && hit.t == 0.5F) << dx;
    std::vector<CastHit> all;
    world.cast_ray_all(ray, all);
    EXPECT_TRUE(faces(all.at(0), {0, 1}) && faces(all.at(1), {0, 1})) << dx;
  }
}

TEST(Surfaces, ASlopeOfTilesIsOneSlope) {
  World world;
  add_hill(world);
  const ShapeId box = world.add_shape(heroes()[0]);
  for (int i = 1; i < 10; ++i) {
    const float seam = 16 * static_cast<float>(i);
    for (const Vec2 way : {Vec2{0, -40}, Vec2{40, 0}, Vec2{8, -8}, Vec2{-4, -12}}) {
      const Vec2 from{seam - way.x / 2, seam - way.y / 2};
      EXPECT_TRUE(faces(world.cast_shape(box, {{from.x - 6, from.y}}, way), {-1, 1})) << from;
      EXPECT_TRUE(faces(world.cast_ray({from, {from.x + way.x, from.y + way.y}}), {-1, 1})) << from;
    }
  }
}

TEST(Surfaces, AHeroCastsAwayFromAFloorAndAlongIt) {
  World tiled;
  add_tiles(tiled, -2, 9, -1, 0);
  add_tiles(tiled, 6, 7, 0, 3);
  World whole;
  add_solid(whole, Polygon({{-32, -16}, {112, -16}, {112, 48}, {96, 48}, {96, 0}, {-32, 0}}));
  World thin;
  add_solid(thin, Chain{{{{-32, 0}, {16, 0}, {96, 0}, {96, 48}}}});
  for (World* world : {&tiled, &whole, &thin}) {
    for (const Shape& shape : heroes()) {
      const ShapeId hero = world->add_shape(shape);
      SCOPED_TRACE(hero.index);
      EXPECT_FALSE(world->cast_shape(hero, {}, {0, 10}));
      EXPECT_FALSE(world->cast_shape(hero, {}, {80, 0}));
      const std::optional<CastHit> wall = world->cast_shape(hero, {}, {180, 0});
      ASSERT_TRUE(faces(wall, {-1, 0}));
      EXPECT_NEAR(wall->t, 0.5F, 1e-6F);
      EXPECT_FALSE(world->cast_shape(hero, {{90, 0}}, {-50, 0}));
      EXPECT_FALSE(world->cast_shape(hero, {{90, 0}}, {0, 70}));
      // From the air, level with the floor.
      EXPECT_FALSE(world->cast_shape(hero, {{-60, 0}}, {100, 0}));
      for (const Vec2 down : {Vec2{0, -4}, Vec2{50, -1}}) {
        const std::optional<CastHit> floor = world->cast_shape(hero, {}, down);
        EXPECT_TRUE(faces(floor, {0, 1}) && floor->t == 0) << down;
      }
    }
    EXPECT_FALSE(world->cast_ray({{-60, 0}, {90, 0}}));
    EXPECT_TRUE(faces(world->cast_ray({{8, 0}, {100, 0}}), {-1, 0}) || world == &thin);
  }
}

TEST(Surfaces, AShapeThatFillsACorridorSlidesThroughIt) {
  World tiled;
  add_tiles(tiled, 0, 6, -1, 0);
  add_tiles(tiled, 0, 6, 1, 2);
  add_tiles(tiled, 5, 6, 0, 1);
  World whole;
  add_solid(whole,
            Polygon({{0, -9}, {96, -9}, {96, 30}, {0, 30}, {0, 16}, {80, 16}, {80, 0}, {0, 0}}));
  for (World* world : {&tiled, &whole}) {
    for (const Shape& shape : {Shape{Box{-8, -8, 8, 8}}, Shape{Circle{8}}}) {
      const std::optional<CastHit> end =
          world->cast_shape(world->add_shape(shape), {{22, 8}}, {100, 0});
      ASSERT_TRUE(faces(end, {-1, 0}));
      EXPECT_NEAR(end->t, 0.5F, 1e-6F);
    }
  }
}

TEST(Surfaces, NoRayGetsIntoASeam) {
  World world;
  add_tiles(world, 0, 2, -1, 0);
  add_tiles(world, 2, 3, 0, 1);
  EXPECT_EQ(world.cast_ray({{0, 0}, {64, 0}}).value().t, 0.5F);
  EXPECT_EQ(world.cast_ray({{24, 8}, {40, -8}}).value().t, 0.5F);
  EXPECT_EQ(world.cast_ray({{16, -8}, {16, 8}}).value().t, 0);
  EXPECT_TRUE(faces(world.cast_ray({{16, 0}, {16, -8}}), {0, 1}));
  EXPECT_FALSE(world.cast_ray({{16, 0}, {16, 8}}));
}

TEST(Surfaces, AWalkerOnASlopeGetsItsNormalEveryFrame) {
  World tiled;
  add_hill(tiled);
  World whole;
  add_solid(whole, Polygon({{0, 0}, {3000, 0}, {3000, 1500}}));
  for (const auto& [world, rise] : {std::pair{&tiled, 1.0F}, std::pair{&whole, 0.5F}}) {
    for (const Shape& shape : heroes()) {
      const BodyId hero = add(*world, shape, {.position = {20, 60}, .is_kinematic = true});
      const MoveOptions options{.max_slope = 50, .snap = 4};
      world->move_and_slide(hero, {0, -80}, options);
      for (int frame = 0; frame < 40 && !HasFailure(); ++frame) {
        const Vec2 at = world->move_and_slide(hero, {2.3F, -0.25F}, options).position;
        SCOPED_TRACE(testing::Message() << world->shape(hero).index << " at " << at);
        const auto cast = [&, in = world](Vec2 way) {
          return in->cast_shape(in->shape(hero), {at}, way, {.ignore = hero});
        };
        EXPECT_TRUE(faces(cast({0, -4}), {-rise, 1}));
        EXPECT_FALSE(cast({0, 4}));
        EXPECT_FALSE(cast({37.3F, 37.3F * rise}));
        EXPECT_FALSE(cast({-11.1F, -11.1F * rise}));
      }
      world->remove_body(hero);
    }
  }
}

TEST(Surfaces, AReflectedRayFliesOn) {
  Random random(3);
  for (const Shape& shape :
       {Shape{Box{-3, -2, 3, 2}}, Shape{Circle{3}}, Shape{Capsule{{-3, 0}, {3, 1}, 1}},
        Shape{Capsule{{-3, -1}, {3, 2}, 0}}, Shape{Polygon({{-3, -2}, {3, -1}, {1, 3}})}}) {
    int hits = 0;
    for (int i = 0; i < 200 && !HasFailure(); ++i) {
      World world;
      const float far = random.pick({0.0F, 1000.0F});
      const auto spot = [&](int reach) {
        return Vec2{far + static_cast<float>(random.between(-reach, reach)) / 7,
                    static_cast<float>(random.between(-reach, reach)) / 7};
      };
      add(world, shape, {.position = {far, 0}, .angle = random.pick({0.0F, 33.0F})});
      const Ray ray{spot(90), spot(14)};
      const std::optional<CastHit> hit = world.cast_ray(ray);
      if (!hit || hit->t == 0) continue;
      ++hits;
      const auto [x, y] = hit->point;
      const Vec2 way{ray.to.x - ray.from.x, ray.to.y - ray.from.y};
      const float twice = 2 * (way.x * hit->normal.x + way.y * hit->normal.y);
      const Vec2 on{x + way.x - twice * hit->normal.x, y + way.y - twice * hit->normal.y};
      EXPECT_FALSE(world.cast_ray({hit->point, on})) << ray.from << ray.to;
      // The point is on the surface or outside it, so the least step outward is clear.
      const Vec2 out{std::nextafter(x, x + 9 * hit->normal.x),
                     std::nextafter(y, y + 9 * hit->normal.y)};
      std::vector<BodyId> found;
      world.query_shape(Capsule{ray.from, out, 0}, found);
      EXPECT_TRUE(found.empty()) << ray.from << ray.to;
    }
    EXPECT_GT(hits, 50);
  }
}

TEST(Surfaces, OneWayBodiesArePassedAsAMoverWould) {
  World world;
  for (const float x : {-16.0F, 0.0F})
    add(world, Box{0, -4, 16, 0}, {.position = {x, 0}, .is_static = true, .one_way = {0, 1}});
  const ShapeId hero = world.add_shape(heroes()[0]);
  const Filter mover{.pass_one_ways = true};
  EXPECT_TRUE(world.cast_shape(hero, {{0, -40}}, {0, 60}));
  EXPECT_FALSE(world.cast_shape(hero, {{0, -40}}, {0, 60}, mover));
  EXPECT_FALSE(world.cast_shape(hero, {{-40, -9}}, {80, -1}, mover));
  EXPECT_FALSE(world.cast_shape(hero, {{0, -2}}, {0, -9}, mover));
  EXPECT_EQ(world.cast_shape(hero, {}, {0, -9}, mover).value().t, 0);
  EXPECT_TRUE(faces(world.cast_ray({{-9, 1}, {9, -1}}, mover), {0, 1}));
  const std::vector<float> xs{5, 5}, from{9, -9}, to{-9, 9};
  std::vector<std::uint8_t> blocked(2);
  world.rays_blocked({xs, from, xs, to}, blocked, mover);
  EXPECT_EQ(blocked, (std::vector<std::uint8_t>{1, 0}));
}

// Labels: processor
TEST(Queries, AShapeCastListsEveryBodyButThoseToPassOver) {
  World world;
  std::vector<BodyId> ids;
  for (const float x : {30.0F, 10.0F, 20.0F}) ids.push_back(add_solid(world, Circle{1}, {x, 0}));
  const ShapeId ball = world.add_shape(Circle{1});
  std::vector<CastHit> hits;
  world.cast_shape_all(ball, {}, {32, 0}, hits);
  ASSERT_EQ(hits.size(), 3U);
  EXPECT_TRUE(hits[0].body == ids[1] && hits[0].t == 0.25F && hits[2].body == ids[0]);
  const Filter filter{.also_ignore = std::span(ids).subspan(1)};
  EXPECT_EQ(world.cast_shape(ball, {}, {32, 0}, filter).value().body, ids[0]);
  EXPECT_EQ(world.nearest({}, INFINITY, filter).value().body, ids[0]);
  world.remove_body(ids[2]);
  EXPECT_TRUE(refused([&] { world.cast_shape_all(ball, {}, {}, hits, filter); }, "removed"));
}

// Labels: processor
TEST(Queries, DistanceGivesTheNearestPointsOfTwoBodies) {
  World world;
  const BodyId wall = add_solid(world, Box{0, 0, 2, 9});
  const BodyId ball = add(world, Circle{1}, {.position = {6, 4}, .mask = 0});
  const Distance gap = world.distance(ball, wall);
  EXPECT_TRUE(gap.distance == 3 && gap.on_a == (Vec2{5, 4}) && gap.on_b == (Vec2{2, 4}));
  world.set_position(ball, {3, 4});
  EXPECT_EQ(world.distance(wall, ball).distance, 0);
}

}  // namespace
}  // namespace graze::test
