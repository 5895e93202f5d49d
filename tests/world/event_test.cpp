// What happened: hits, and the events that steps and moves raise.

#include "library/support/expect.hpp"
#include "library/support/worlds.hpp"

namespace graze::test {
namespace {

TEST(Bodies, KeepTheGamesOwnValue) {
  World world;
  const BodyId plain = add(world, Point{});
  const BodyId marked = add(world, Point{}, {.user = UINT64_MAX - 1});
  world.set_shape(marked, world.shape(plain));
  EXPECT_EQ(world.body(plain).user, 0U);
  EXPECT_EQ(world.body(marked).user, UINT64_MAX - 1);
  world.remove_body(marked);
  EXPECT_EQ(world.body(add(world, Point{})).user, 0U);
}

TEST(QuietBodies, RaiseEventsOnlyWithOthersThatDo) {
  World world;
  const Body quiet{.is_sensor = true, .raises_events = false};
  const BodyId first = add(world, Circle{1}, quiet);
  add(world, Circle{1}, quiet);
  add(world, Point{}, {.position = {-5, 0}, .velocity = {10, 0}, .raises_events = false});
  world.step(1);
  EXPECT_EQ(world.collide().size(), 1U);
  EXPECT_TRUE(world.events().began.empty());

  const BodyId player = add(world, Circle{1});
  EXPECT_EQ(world.events().began.size(), 2U);
  world.set_body(player, quiet);
  world.set_body(first, {});
  const Events events = world.events();
  EXPECT_EQ(events.began.size(), 1U);
  EXPECT_EQ(events.ended.size(), 1U);
}

// Each call of `fire` sends new bullets through a row of sensors, one through each.
class Gallery {
 public:
  explicit Gallery(std::size_t lanes) : bullets_(lanes) {
    for (std::size_t i = 0; i < lanes; ++i) {
      world.add_body(ball_, {.position = {0, 4.0F * i}, .is_static = true, .is_sensor = true});
    }
  }
  void fire() {
    for (std::size_t i = 0; i < bullets_.size(); ++i) {
      bullets_[i] = world.add_body(ball_, {.position = {-5, 4.0F * i}, .velocity = {10, 0}});
    }
    world.step(1);
    world.remove_bodies(bullets_);
  }
  [[nodiscard]] BodyId last_bullet() const { return bullets_.back(); }

  World world;

 private:
  ShapeId ball_ = world.add_shape(Circle{1});
  std::vector<BodyId> bullets_;
};

TEST(UnreadEvents, AllOfAStepAreKeptBeforeTheFirstReading) {
  Gallery gallery(10000);
  gallery.fire();
  const Events events = gallery.world.events();
  EXPECT_EQ(events.began.size(), 10000U);
  EXPECT_EQ(events.ended.size(), 10000U);
  EXPECT_FALSE(events.overflowed);
}

TEST(UnreadEvents, TakeBoundedMemoryAndSayWhenSomeWereDropped) {
  for (const bool was_read : {false, true}) {
    Gallery gallery(2000);
    if (was_read) gallery.world.events();
    for (int volley = 0; volley < (was_read ? 250 : 30); ++volley) gallery.fire();
    World copy;
    copy.restore(Snapshot::from_bytes(gallery.world.snapshot().bytes()));
    const Events events = gallery.world.events();
    EXPECT_TRUE(events.overflowed);
    EXPECT_GE(events.began.size(), was_read ? 65536U : 4096U);
    EXPECT_LE(events.began.size(), was_read ? 300000U : 20000U);
    EXPECT_EQ(events.began.back().b, gallery.last_bullet());
    EXPECT_EQ(copy.events().began.size(), events.began.size());
    EXPECT_FALSE(gallery.world.events().overflowed);
  }
}

TEST(UnreadEvents, RepeatsDoNotCrowdOutATouch) {
  World world;
  add(world, Box{-100, -1, 100, 0}, {.is_static = true});
  const BodyId coin = add(world, Point{{5, 1}}, {.is_static = true, .is_sensor = true});
  const BodyId walker = add(world, Box{0, 0, 1, 2});
  world.move_and_slide(walker, {10, -1});
  for (int frame = 0; frame < 20000; ++frame) world.move_and_slide(walker, {0, -1});
  const Events events = world.events();
  EXPECT_FALSE(events.overflowed);
  ASSERT_EQ(events.ended.size(), 1U);
  EXPECT_EQ(events.ended[0].a, coin);
}

TEST(HeldPairs, ABodyThatWalksOnASlopeBeginsOnceAndEndsWhenItLeaves) {
  for (const Shape& shape :
       {Shape(Circle{4}), Shape(Box{-4, -4, 4, 4}), Shape(Capsule{{0, 0}, {0, 6}, 4}),
        Shape(Polygon({{-4, 0}, {1, -4}, {4, 3}}))}) {
    for (const float far : {0.0F, 10000.0F}) {
      World world;
      add(world, Polygon({{-100, -37}, {100, 37}, {100, -99}}),
          {.position = {far, far}, .is_static = true});
      const BodyId walker = add(world, shape, {.position = {far, far + 20}});
      world.move_and_slide(walker, {0, -30});
      ASSERT_EQ(world.events().began.size(), 1U);
      for (int frame = 0; frame < 40; ++frame) {
        // It must stay held through the frames in which it does not move.
        if (frame % 3 != 0) world.move_and_slide(walker, {0.7F, -0.4F});
        const Events events = world.events();
        ASSERT_EQ(events.began.size() + events.ended.size(), 0U) << shape.index() << ' ' << frame;
      }
      world.move_and_slide(walker, {0, 0.25F});
      EXPECT_EQ(world.events().ended.size(), 1U);
    }
  }
}

TEST(HeldPairs, BodiesThatWereOnlyPlacedAHairApartDoNotTouch) {
  World world;
  add(world, Circle{1});
  add(world, Circle{1}, {.position = {2.0001F, 0}});
  EXPECT_TRUE(world.events().began.empty());
}

TEST(HeldPairs, ABoxThatIsShovedBeginsOnce) {
  World world;
  add(world, Box{-1, -9, 0, 9}, {.velocity = {37, 0}, .is_kinematic = true});
  add(world, Box{0, 0, 4, 4}, {.position = {1, 0}, .restitution = 0});
  std::size_t began = 0;
  for (int frame = 0; frame < 300; ++frame) {
    world.step(1.0F / 60);
    const Events events = world.events();
    began += events.began.size();
    ASSERT_TRUE(events.ended.empty()) << frame;
  }
  EXPECT_EQ(began, 1U);
}

}  // namespace
}  // namespace graze::test
