// Going on to the next level: clear, remove_shape, and the reuse of indices.

#include <array>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

Polygon cone_of(int vertices, float reach) {
  Polygon::Ring ring{{0, 0}};
  for (int i = 1; i < vertices; ++i) ring.push_back({reach, 1.0F * i});
  return Polygon(ring);
}

TEST(Levels, OneThatIsRestartedPlaysTheSame) {
  const std::array simple{Kind::circle, Kind::box, Kind::capsule, Kind::convex};
  const Crowd crowd(300, 7, simple);
  World world;
  std::vector<BodyId> ids = crowd.add_to(world);
  const std::uint64_t first = play(world, ids, 3);
  for (const BodyId id : ids) world.remove_body(id);
  world.add_bodies(crowd.shape_ids, crowd.bodies, ids);
  EXPECT_EQ(play(world, ids, 3), first);

  world.clear();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ids[i] = add(world, crowd.shapes[crowd.shape_ids[i].index], crowd.bodies[i]);
  }
  EXPECT_EQ(play(world, ids, 3), first);
}

TEST(Levels, ANewBodyTakesTheLowestFreeIndex) {
  World world;
  const ShapeId dot = world.add_shape(Point{});
  for (int i = 0; i < 10000; ++i) world.add_body(dot);
  for (const std::uint32_t index : {9000U, 63U, 4096U, 64U}) world.remove_body({index, 1});
  for (const std::uint32_t index : {63U, 64U, 4096U}) EXPECT_EQ(world.add_body(dot).index, index);
  world.remove_body({5, 1});
  for (const std::uint32_t index : {5U, 9000U, 10000U}) EXPECT_EQ(world.add_body(dot).index, index);
}

TEST(Levels, ClearMakesEveryIdStaleForGood) {
  World world;
  std::vector<std::pair<BodyId, ShapeId>> old;
  for (int level = 0; level < 4; ++level) {
    for (int i = 0; i < 3; ++i) {
      const BodyId id = add(world, Circle{1});
      EXPECT_EQ(id.index, 0U);
      EXPECT_EQ(world.shape(id).index, 0U);
      for (const auto& [body, shape] : old)
        EXPECT_FALSE(world.contains(body) || world.contains_shape(shape));
      old.emplace_back(id, world.shape(id));
      if (i == 2 && level % 2 == 0) break;
      world.remove_shape(world.shape(id));
      world.remove_body(id);
    }
    world.clear();
    EXPECT_EQ(world.body_count(), 0U);
    EXPECT_TRUE(refused([&] { world.add_body(old.back().second); }, "removed"));
  }
}

TEST(Levels, ClearForgetsEventsAndLeavesEveryViewAsItWas) {
  World world;
  const BodyId player = add(world, Circle{1});
  const BodyId door = add(world, Circle{1}, {.is_sensor = true});
  const BodyPairs pairs = world.collide();
  const auto contacts = world.contacts();
  const auto impacts = world.sweep(1);
  const auto began = world.events().began;
  const auto at_point = world.query_point({});
  const auto in_box = world.query_box({});
  world.clear();
  for (int i = 0; i < 100; ++i) add(world, Point{}, {.position = {1.0F * i, 0}});
  for (const BodyId id : {pairs[0].a, contacts[0].a, impacts[0].a, began[0].a, at_point[0]})
    EXPECT_EQ(id, player);
  EXPECT_EQ(in_box[1], door);
  EXPECT_TRUE(world.events().ended.empty());
}

TEST(Levels, ClearGivesMemoryBack) {
  World world;
  for (int i = 0; i < 2000; ++i) add(world, cone_of(40, 5), {.position = {9.0F * i, 0}});
  world.step(1);
  static_cast<void>(world.snapshot());
  EXPECT_GT(world.stats().bytes, 1000000U);
  world.clear();
  EXPECT_EQ(world.stats().bytes, World().stats().bytes);
}

TEST(RemovedShapes, AreStaleAtOnceAndServeTheirBodiesToTheLast) {
  World world;
  const ShapeId ball = world.add_shape(Circle{2});
  const BodyId body = world.add_body(ball);
  const Shape& geometry = world.geometry(ball);
  world.remove_shape(ball);
  EXPECT_FALSE(world.contains_shape(ball));
  EXPECT_TRUE(refused([&] { world.add_body(ball); }, "removed"));
  EXPECT_TRUE(refused([&] { world.remove_shape(ball); }, "removed"));
  EXPECT_TRUE(refused([&] { static_cast<void>(world.geometry(ball)); }, "removed"));

  world.set_body(body, {.position = {5, 0}});
  const ShapeId dot = world.add_shape(Point{});
  EXPECT_EQ(dot, (ShapeId{1, 0}));
  EXPECT_EQ(&world.geometry_of(body), &geometry);
  EXPECT_EQ(world.query_point({7, 0}).size(), 1U);
  world.set_shape(body, dot);
  EXPECT_EQ(world.add_shape(Point{}), (ShapeId{0, 1}));
}

TEST(RemovedShapes, ABodyWithANewOneInEveryFrameTakesFlatMemory) {
  World world;
  const BodyId guard = add(world, Point{});
  std::size_t early = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    // This one must be carried along whenever the pool of edges is made again.
    if (frame == 3) add(world, cone_of(200, -50), {.position = {-1, 0}});
    const float reach = 10.0F + frame % 7;
    const ShapeId cone = world.add_shape(cone_of(frame % 2 == 0 ? 12 : 100, reach));
    world.set_shape(guard, cone);
    world.remove_shape(cone);
    ASSERT_EQ(world.query_point({reach, 5}).size(), 1U);
    ASSERT_EQ(world.query_point({reach + 0.5F, 5}).size(), 0U);
    ASSERT_EQ(world.query_point({-51, 150}).size(), frame < 3 ? 0U : 1U);
    if (frame < 100) early = std::max(early, world.stats().bytes);
    ASSERT_LE(world.stats().bytes, early * 5 / 4);
  }
}

TEST(RemovedShapes, ALargeOneGivesItsMemoryBack) {
  World world;
  const ShapeId coast = world.add_shape(cone_of(20000, 5));
  EXPECT_GT(world.stats().bytes, 320000U);
  world.remove_shape(coast);
  EXPECT_LT(world.stats().bytes, World().stats().bytes + 20000);
}

}  // namespace
}  // namespace graze::test
