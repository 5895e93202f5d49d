// What happened: hits, and the events that steps and moves raise.

#include "support/expect.hpp"
#include "support/worlds.hpp"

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
  EXPECT_TRUE(world.hits().empty());
  EXPECT_TRUE(world.events().began.empty());

  const BodyId player = add(world, Circle{1});
  EXPECT_EQ(world.events().began.size(), 2U);
  world.set_body(player, quiet);
  world.set_body(first, {});
  const Events events = world.events();
  EXPECT_EQ(events.began.size(), 1U);
  EXPECT_EQ(events.ended.size(), 1U);
}

TEST(Hits, GiveThePlaceTimeAndSpeedOfEachImpactAndEntryInOrder) {
  for (const float speed : {100.0F, 1e4F, 1e7F}) {
    SCOPED_TRACE(speed);
    World world;
    const BodyId wall = add(world, Box{61, -50, 61.5F, 50}, {.is_static = true});
    const BodyId bullet = add(world, Circle{1}, {.velocity = {speed, 0}, .restitution = 0});
    const BodyId coin = add(world, Circle{2}, {.position = {33, 0}, .is_sensor = true});
    add(world, Circle{2}, {.position = {80, 0}, .is_sensor = true});
    EXPECT_TRUE(world.hits().empty());
    world.step(1);

    const std::span<const Hit> hits = world.hits();
    ASSERT_EQ(hits.size(), 2U);
    const auto expect_hit = [&](const Hit& hit, BodyPair pair, float x, float normal_x) {
      EXPECT_EQ(hit.a, pair.a);
      EXPECT_EQ(hit.b, pair.b);
      EXPECT_NEAR(hit.t * speed, x - 1, 0.05);
      EXPECT_NEAR(hit.point.x, x, 0.05);
      EXPECT_NEAR(hit.point.y, 0, 0.05);
      EXPECT_NEAR(hit.normal.x, normal_x, 1e-4);
      EXPECT_NEAR(hit.speed / speed, 1, 1e-4);
    };
    expect_hit(hits[0], {bullet, coin}, 31, 1);
    world.step(1);
    // The view stays as it was, and resting against the wall is no new hit.
    expect_hit(hits[1], {wall, bullet}, 61, -1);
    EXPECT_TRUE(world.hits().empty());
  }
}

TEST(Hits, NameTheChildThatWasStruckAndComeBackWithASnapshot) {
  World world;
  const BodyId knight = add(world, Circle{1}, {.velocity = {-2, 0}, .is_kinematic = true});
  const BodyId shield = add(world, Box{-0.5F, -3, 0.5F, 3});
  world.attach(shield, knight, {.position = {-2.5F, 0}});
  add(world, Circle{1}, {.position = {-10, 0}, .velocity = {10, 0}});
  world.step(1);
  const Snapshot snapshot = world.snapshot();
  world.clear();
  EXPECT_TRUE(world.hits().empty());
  world.restore(snapshot);
  ASSERT_EQ(world.hits().size(), 1U);
  const Hit hit = world.hits()[0];
  EXPECT_EQ(hit.a, shield);
  EXPECT_NEAR(hit.t, 0.5, 1e-3);
  EXPECT_NEAR(hit.point.x, -4, 1e-2);
  EXPECT_NEAR(hit.speed, 12, 1e-3);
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

TEST(UnreadEvents, AHugeStepThatIsNeverReadGivesWayToTheNext) {
  Gallery gallery(33000);
  for (int volley = 0; volley < 2; ++volley) gallery.fire();
  const Events events = gallery.world.events();
  EXPECT_TRUE(events.overflowed);
  ASSERT_EQ(events.began.size(), 33000U);
  EXPECT_EQ(events.began.back().b, gallery.last_bullet());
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
