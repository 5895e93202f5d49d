// Long paths, far points and late layers. Each has a way of its own through the index, and must
// give the answers of a World that only scans.

#include <cmath>

#include "support/expect.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

constexpr float yard_side = 200;

/// The first scans, and the second has an index.
struct Twins {
  std::array<World, 2> worlds{World({.method = Method::naive}), World()};
  Random random{8};

  BodyId add_to_both(const Shape& shape, const Body& body) {
    add(worlds[0], shape, body);
    return add(worlds[1], shape, body);
  }
  Vec2 spot(float beyond = 0) {
    return {random.real(-beyond, yard_side + beyond), random.real(-beyond, yard_side + beyond)};
  }
  void scatter(int count) {
    for (int i = 0; i < count; ++i)
      add_to_both(Circle{0.5F}, {.position = spot(), .is_static = true});
  }
};

TEST(LongPaths, ASweepLooksOnlyAlongThem) {
  Twins twins;
  twins.scatter(2500);
  World& world = twins.worlds[1];
  std::size_t passed = 0;
  std::vector<CastHit> hits;
  for (int i = 0; i < 8; ++i) {
    const Body bullet{.position = {5 * static_cast<float>(i), 0},
                      .velocity = {yard_side - 9 * static_cast<float>(i), yard_side},
                      .layer = 2,
                      .mask = 1};
    add(world, Circle{0.5F}, bullet);
    twins.worlds[0].cast_shape_all({0}, {bullet.position}, bullet.velocity, hits);
    passed += hits.size();
  }
  EXPECT_EQ(world.sweep(1).size(), passed);
  EXPECT_GT(passed, 100U);
  EXPECT_LT(world.stats().candidates, 3000U);

  const BodyId a = add(world, Circle{1}, {.velocity = {200, 200}, .layer = 4, .mask = 4});
  add(world, Circle{1}, {.position = {200, 0}, .velocity = {-200, 200}, .layer = 4, .mask = 4});
  const std::span<const Impact> impacts = world.sweep(1);
  ASSERT_EQ(impacts.size(), passed + 1);
  EXPECT_TRUE(impacts.back().a == a && std::abs(impacts.back().t - 0.495F) < 1e-5F);
}

TEST(LongPaths, ABeamFindsWhatAScanFinds) {
  Twins twins;
  twins.scatter(2500);
  std::array<std::vector<BodyId>, 2> found;
  for (int i = 0; i < 12; ++i) {
    const Vec2 from = twins.spot(50);
    const Vec2 to = twins.spot(50);
    for (const Shape& beam : {Shape{Capsule{from, to, 2}}, Shape{Chain{{{from, to, twins.spot()}}}},
                              Shape{Polygon({from, to, {to.x + 30, to.y}})}}) {
      for (const std::size_t k : {0U, 1U}) twins.worlds[k].query_shape(beam, found[k]);
      ASSERT_EQ(found[0], found[1]) << from << to;
    }
  }
}

TEST(FarPoints, FindTheNearestBodyAsBodiesComeAndGo) {
  Twins twins;
  std::vector<BodyId> ids;
  while (ids.size() < 1500) {
    const Vec2 at = twins.spot();
    if (std::hypot(at.x - 100, at.y - 100) < 60) continue;
    ids.push_back(twins.add_to_both(Box{0, 0, 1, 1}, {.position = at, .is_static = true}));
  }
  for (std::size_t i = 0; i < 400; ++i) {
    const Vec2 from = twins.spot(i % 2 == 0 ? 0 : 2000);
    ASSERT_EQ(twins.worlds[1].nearest(from, INFINITY).value().body,
              twins.worlds[0].nearest(from, INFINITY).value().body)
        << from;
    const Vec2 to = twins.spot(i % 3 == 0 ? 900 : 0);
    for (World& world : twins.worlds) world.set_position(ids[i % 7], to);
  }
}

TEST(LateLayers, GetAGroupOnceTheyAreCommon) {
  Twins twins;
  for (std::uint32_t i = 0; i < 31; ++i)
    twins.add_to_both(Box{0, 0, 1, 1}, {.position = {0.5F, 0}, .layer = 1U << i});
  for (int i = 0; i < 300; ++i) twins.add_to_both(Circle{1}, {.layer = 1U << 31U, .mask = 1});
  for (World& world : twins.worlds) EXPECT_EQ(world.collide().size(), 31U * 30 / 2 + 300);
  // Even a World that tests all pairs has not compared the 300 with each other.
  EXPECT_LT(twins.worlds[0].stats().tests, 5000U);
}

}  // namespace
}  // namespace graze::test
