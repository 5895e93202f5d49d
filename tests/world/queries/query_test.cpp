// World's casts, queries and events: small cases, bad input, and the index at every scale.

#include <cmath>
#include <functional>
#include <thread>

#include "support/expect.hpp"
#include "support/layouts.hpp"
#include "support/model.hpp"
#include "support/worlds.hpp"

namespace graze::test {
namespace {

using BodyIds = std::vector<BodyId>;
using Column = std::vector<float>;

// A floor of unit tiles from x = 0, with its top at y = 0. They are added from right to left.
BodyIds add_floor(World& world, int tiles) {
  const ShapeId tile = world.add_shape(Box{0, -1, 1, 0});
  BodyIds by_x(static_cast<std::size_t>(tiles));
  for (int x = tiles - 1; x >= 0; --x) {
    by_x[x] = world.add_body(tile, {.position = {static_cast<float>(x), 0}, .is_static = true});
  }
  return by_x;
}

TEST(Rays, NoneLeaksBetweenTilesAndATieGoesToTheLowerIndex) {
  for (const Isa isa : supported_isas()) {
    World world({.isa = isa});
    const BodyIds tiles = add_floor(world, 300);
    for (int seam = 1; seam < 300; ++seam) {
      const auto x = static_cast<float>(seam);
      for (const float slant : {0.0F, 3.0F, -0.25F}) {
        const std::optional<CastHit> hit = world.cast_ray({{x + slant, 2}, {x - 3 * slant, -6}});
        ASSERT_TRUE(hit) << name(isa) << ", seam " << seam;
        EXPECT_EQ(hit->body, tiles[seam]);
        EXPECT_EQ(hit->t, 0.25F);
        EXPECT_EQ(hit->point, (Vec2{x, 0}));
      }
    }
    std::vector<CastHit> hits;
    world.cast_ray_all({{-1, -0x1p-149F}, {9.5F, -0x1p-149F}}, hits);
    ASSERT_EQ(hits.size(), 10U);
    EXPECT_EQ(hits.back().body, tiles[9]);
    EXPECT_FALSE(world.cast_ray({{-1, 0x1p-149F}, {400, 0x1p-149F}}));
    EXPECT_EQ(world.cast_ray({{7.5F, 0}, {7.5F, 0}}).value().t, 0);
  }
}

// Labels: processor
TEST(Queries, FiltersChooseTheBodies) {
  World world;
  const BodyId shooter = add(world, Circle{1});
  const BodyId coin = add(world, Circle{1}, {.position = {4, 0}, .is_sensor = true});
  const BodyId ghost = add(world, Circle{1}, {.position = {8, 0}, .layer = 2, .mask = 0});
  add(world, Circle{1}, {.position = {10, 0}, .enabled = false});
  const BodyId wall = add(world, Box{12, -1, 13, 1}, {.is_static = true});
  const Ray shot{{0, 0}, {16, 0}};
  EXPECT_EQ(world.cast_ray(shot).value().body, shooter);
  EXPECT_EQ(world.cast_ray(shot, {.ignore = shooter, .sensors = true}).value().body, coin);
  EXPECT_EQ(world.cast_ray(shot, {.ignore = shooter}).value().body, ghost);
  const CastHit hit = world.cast_ray(shot, {.mask = 1, .ignore = shooter}).value();
  EXPECT_TRUE(hit.body == wall && hit.t == 0.75F && hit.normal == (Vec2{-1, 0}));
  EXPECT_FALSE(world.cast_ray(shot, {.mask = 4}));
  EXPECT_EQ(world.query_point({4, 0}).size(), 1U);
}

// One blast sets off another, and each of those finds more than the first.
// Labels: processor
TEST(Queries, ALoopOverOneAnswerMayAskForAnother) {
  World world;
  const BodyIds tiles = add_floor(world, 300);
  const std::function<void(int)> blast = [&](int depth) {
    std::size_t x = 25 * static_cast<std::size_t>(depth) + 2;
    for (const BodyId id : world.query_box({0, -1, static_cast<float>(x) - 0.5F, 0})) {
      ASSERT_EQ(id, tiles[--x]);
      if (x == 1 && depth < 11) blast(depth + 1);
    }
    EXPECT_EQ(x, 0U);
  };
  blast(0);
  const std::span<const BodyId> plain = world.query_point({0.5F, 0});
  world.query_box({0, -1, 300, 0});
  EXPECT_TRUE(plain.size() == 1 && plain[0] == tiles[0]);
}

// Labels: processor
TEST(Queries, NearestGoesByTheShapeAndNotItsCentre) {
  World world;
  add(world, Circle{0.5F}, {.position = {0, 4}});
  const BodyId beam = add(world, Box{-100, -1, 0, 1}, {.position = {-3, 0}});
  const Nearest found = world.nearest({0, 0}, INFINITY).value();
  EXPECT_TRUE(found.body == beam && found.distance == 3 && found.point == (Vec2{-3, 0}));
  EXPECT_TRUE(world.nearest({0, 0}, 3));
  EXPECT_FALSE(world.nearest({0, 0}, std::nextafter(3.0F, 0.0F)));
  EXPECT_EQ(world.nearest({-50, 0}, 0).value().distance, 0);
}

// Labels: processor
TEST(Queries, TouchingAsksOnlyOfTheShapes) {
  World world;
  const BodyId a = add(world, Box{0, 0, 1, 1}, {.mask = 0, .is_static = true});
  const BodyId b = add(world, Circle{1}, {.position = {2, 1}, .is_static = true});
  EXPECT_TRUE(world.touching(a, b));
  world.set_enabled(b, false);
  EXPECT_FALSE(world.touching(a, b));
  world.set_body(b, {.position = {2, 1.001F}});
  EXPECT_FALSE(world.touching(b, a));
}

// Labels: processor
TEST(Queries, BadArgumentsAreRefused) {
  World world;
  const BodyId stale = add(world, Circle{1});
  world.remove_body(stale);
  const BodyId live = world.add_body({0});
  BodyIds ids;
  std::vector<CastHit> hits(2);
  std::vector<std::uint8_t> blocked(2);
  std::vector<Nearest> nearest(2);
  std::vector<Match> matches;
  const Column two{1, 2};
  const Column three{1, 2, 3};
  for (const float bad : bad_numbers) {
    const Column spoilt{1, bad};
    EXPECT_TRUE(refused([&] { static_cast<void>(world.cast_ray({{bad, 0}, {}})); }, "from"));
    EXPECT_TRUE(refused([&] { world.cast_ray_all({{}, {0, bad}}, hits); }, "to"));
    EXPECT_TRUE(refused([&] { static_cast<void>(world.cast_shape({0}, {}, {bad, 0})); }, "motion"));
    EXPECT_TRUE(refused([&] { static_cast<void>(world.cast_shape({0}, {{bad, 0}}, {})); }));
    EXPECT_TRUE(refused([&] { static_cast<void>(world.nearest({0, bad}, 1)); }));
    for (const Shape& shape : {Shape{Circle{bad}}, Shape{Circle{1, {bad, 0}}},
                               Shape{Point{{bad, 0}}}, Shape{Box{0, 0, bad, 1}}}) {
      EXPECT_TRUE(refused([&] { world.query_shape(shape, ids); }));
    }
    EXPECT_TRUE(refused([&] { world.cast_rays({two, two, two, spoilt}, hits); }, "to_y[1]"));
    EXPECT_TRUE(refused([&] { world.rays_blocked({spoilt, two, two, two}, blocked); }, "from_x"));
    EXPECT_TRUE(refused([&] { world.query_circles({two, two, spoilt}, matches); }, "radius[1]"));
    EXPECT_TRUE(refused([&] { world.nearest_each(two, spoilt, 1, nearest); }, "ys[1]"));
  }
  for (const float bad : {-1.0F, bad_numbers[0]}) {
    EXPECT_TRUE(refused([&] { static_cast<void>(world.nearest({}, bad)); }, "max_distance"));
    EXPECT_TRUE(refused([&] { world.nearest_each(two, two, bad, nearest); }, "max_distance"));
    EXPECT_TRUE(refused([&] { world.query_circles({two, two, Column{1, bad}}, matches); }));
  }
  EXPECT_TRUE(
      refused([&] { static_cast<void>(world.cast_ray({}, {.ignore = stale})); }, "removed"));
  EXPECT_TRUE(refused([&] { static_cast<void>(world.touching(live, stale)); }, "removed"));
  EXPECT_TRUE(refused([&] { static_cast<void>(world.cast_shape({7}, {}, {})); }, "shape id"));
  EXPECT_TRUE(refused([&] { world.cast_rays({two, two, three, two}, hits); }, "one length"));
  EXPECT_TRUE(refused([&] { world.query_circles({two, three, two}, matches); }, "one length"));
  EXPECT_TRUE(refused([&] { world.nearest_each(three, three, 1, nearest); }, "one length"));
}

// Labels: processor
TEST(Queries, MaxPairsLimitsMatchesAndNotNearMisses) {
  World world({.max_pairs = 200});
  const ShapeId ball = world.add_shape(Circle{1});
  for (int i = 0; i < 100; ++i) world.add_body(ball);
  std::vector<Match> matches;
  world.query_circles({Column{0, 1.9F, 1}, Column{0, 1.9F, 0}, Column{1, 1, 1}}, matches);
  EXPECT_EQ(matches.size(), 200U);
  std::vector<Match> unused;
  const Column ones{1, 1, 1};
  EXPECT_TRUE(refused([&] { world.query_circles({ones, ones, ones}, unused); }, "max_pairs"));
  EXPECT_EQ(unused.capacity(), 0U);
}

// The index works in float32 with margins, so it is tried where those are under most strain.
// Labels: slow
TEST(Queries, TheIndexLosesNothingAtAnyScale) {
  for (const Field& field : fields) {
    for (const Isa isa : supported_isas()) {
      SCOPED_TRACE(std::string(field.name) + ", " + std::string(name(isa)));
      Sampler sampler(field, 5);
      std::vector<Shape> shapes;
      shapes.reserve(90);
      for (int i = 0; i < 90; ++i) {
        shapes.push_back(
            sampler.shape(sampler.random().pick({Kind::circle, Kind::box, Kind::capsule})));
      }
      World world({.isa = isa});
      World scanning({.method = Method::naive, .isa = isa});
      Model model(shapes);
      for (const Shape& shape : shapes) {
        add(scanning, shape, {.is_static = true});
        const BodyId id = add(world, shape, {.is_static = true});
        model.set(id, world.shape(id), {});
      }
      std::vector<BodyId> found;
      std::vector<CastHit> hits;
      std::vector<CastHit> scanned;
      for (int i = 0; i < 40; ++i) {
        const Ray ray{sampler.point(14), sampler.point(14)};
        // A scan tests a segment without the index's arithmetic, and only compares its box.
        scanning.query_shape(Capsule{ray.from, ray.to, 0}, found);
        world.cast_ray_all(ray, hits);
        scanning.cast_ray_all(ray, scanned);
        ASSERT_EQ(hits.size(), scanned.size());
        // A ray passes a body that it touches only if it leaves it or slides along it.
        const bool is_slanted = ray.from.x != ray.to.x && ray.from.y != ray.to.y;
        const float size = std::abs(ray.from.x) + std::abs(ray.from.y) + field.unit + 0x1p-126F;
        if (is_slanted && !world.nearest(ray.from, size * 0x1p-20F)) {
          ASSERT_EQ(hits.size(), found.size());
        }
        ASSERT_EQ(world.cast_ray(ray).value_or(CastHit{}).body,
                  hits.empty() ? BodyId{} : hits.front().body);
        const float reach = 3 * field.unit;
        world.query_shape(Circle{reach, ray.from}, found);
        const std::optional<Nearest> nearest = world.nearest(ray.from, reach);
        ASSERT_EQ(nearest.has_value(), !found.empty());
        ASSERT_EQ(nearest.value_or(Nearest{}).body,
                  model.nearest(ray.from, reach, {}).value_or(Nearest{}).body);
      }
    }
  }
}

// Small bodies on a lattice make a grid of many cells, and paths between lattice points run along
// the cells' borders and through their corners. A world that only scans gives the right answers.
// Labels: soak
TEST(Queries, WalkingTheGridFindsWhatAScanFinds) {
  for (const Field& field : fields) {
    if (field.mixed) continue;
    SCOPED_TRACE(field.name);
    Random random(6);
    const auto spot = [&](int low, int high) {
      return Vec2{field.origin + field.unit * static_cast<float>(random.between(low, high)),
                  field.origin + field.unit * static_cast<float>(random.between(low, high))};
    };
    std::vector<World> worlds;
    worlds.emplace_back(Options{.method = Method::naive});
    for (const Isa isa : supported_isas()) worlds.emplace_back(Options{.isa = isa});
    for (World& world : worlds) {
      for (const Shape& shape :
           {Shape{Point{}}, Shape{Box{0, 0, field.unit, field.unit}}, Shape{Circle{field.unit}},
            Shape{Box{0, 0, 9 * field.unit, 7 * field.unit}}}) {
        world.add_shape(shape);
      }
    }
    for (int i = 0; i < 700; ++i) {
      const ShapeId shape{random.pick({0U, 0U, 0U, 1U, 2U})};
      const Body body{.position = spot(-32, 32), .is_static = true};
      for (World& world : worlds) world.add_body(shape, body);
    }

    std::vector<CastHit> hits;
    Boxes ends;
    for (int i = 0; i < 150; ++i) {
      const int reach = random.pick({32, 32, 60});
      Ray ray{spot(-reach, reach), spot(-reach, reach)};
      if (random.one_in(4)) ray.to.x = ray.from.x;
      if (random.one_in(4)) ray.to.y = ray.from.y;
      ends.add({ray.from.x, ray.from.y, ray.to.x, ray.to.y});
      const ShapeId cast{random.pick({1U, 2U, 3U})};
      const auto answer = [&](const World& world) {
        Hash hash;
        world.cast_ray_all(ray, hits);
        for (const CastHit& hit : hits) hash << hit.body.index << hit.t;
        const Vec2 motion{(ray.to.x - ray.from.x) / 2, (ray.to.y - ray.from.y) / 2};
        hash << world.cast_ray(ray).value_or(CastHit{}).body.index
             << world.cast_shape(cast, {ray.from}, motion).value_or(CastHit{}).body.index
             << world.nearest(ray.from, INFINITY).value().body.index;
        return hash.value();
      };
      const std::uint64_t right = answer(worlds.front());
      for (const World& world : worlds) ASSERT_EQ(answer(world), right) << ray.from << ray.to;
    }

    // A batch takes a quicker way through the grid than a single ray does.
    const RayView rays{ends.min_x, ends.min_y, ends.max_x, ends.max_y};
    std::vector<std::uint8_t> blocked(ends.size());
    hits.resize(ends.size());
    for (const World& world : worlds) {
      world.cast_rays(rays, hits);
      world.rays_blocked(rays, blocked);
      for (std::size_t i = 0; i < ends.size(); ++i) {
        const Ray ray{{ends.min_x[i], ends.min_y[i]}, {ends.max_x[i], ends.max_y[i]}};
        const std::optional<CastHit> right = worlds.front().cast_ray(ray);
        ASSERT_EQ(hits[i].body, right.value_or(CastHit{}).body) << ray.from << ray.to;
        ASSERT_EQ(blocked[i], right ? 1 : 0) << ray.from << ray.to;
      }
    }
  }
}

std::uint64_t ask_everything(const World& world, const Boxes& spots) {
  const std::size_t count = spots.size();
  const Column radii(count, 4);
  const RayView rays{spots.min_x, spots.min_y, spots.min_y, spots.max_x};
  std::vector<CastHit> hits(count);
  std::vector<std::uint8_t> blocked(count);
  std::vector<Nearest> nearest(count);
  std::vector<Match> matches;
  BodyIds found;
  Hash hash;
  for (std::size_t i = 0; i < 200; ++i) {
    const Vec2 at{spots.min_x[i], spots.min_y[i]};
    world.query_shape(Capsule{at, {at.x + 5, at.y}, 1}, found);
    for (const BodyId id : found) hash << id.index;
    hash << world.cast_shape({0}, {at}, {9, 9}).value_or(CastHit{}).t;
  }
  world.query_circles({spots.min_x, spots.min_y, radii}, matches);
  world.cast_rays(rays, hits);
  world.rays_blocked(rays, blocked);
  world.nearest_each(spots.min_x, spots.min_y, 10, nearest);
  for (std::size_t i = 0; i < count; ++i) {
    hash << hits[i].body.index << hits[i].t << std::uint32_t{blocked[i]} << nearest[i].distance;
  }
  for (const Match& match : matches) hash << match.query << match.body.index;
  return hash.value();
}

// Nothing is indexed when the threads start, and then they find a list of changes waiting.
// Labels: threads
TEST(Threads, MayAllAskOneWorldAtOnce) {
  const std::array simple{Kind::circle, Kind::box, Kind::capsule, Kind::convex};
  const Crowd crowd(3000, 1, simple);
  const Boxes spots = make_layout("uniform", 9000, 2);
  World alone;
  World shared({.threads = 2});
  const BodyIds ids = crowd.add_to(alone);
  crowd.add_to(shared);
  for (int round = 0; round < 2; ++round) {
    std::array<std::uint64_t, 3> answers{};
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (std::uint64_t& answer : answers) {
      threads.emplace_back([&] { answer = ask_everything(shared, spots); });
    }
    for (std::thread& thread : threads) thread.join();
    const std::uint64_t right = ask_everything(alone, spots);
    for (const std::uint64_t answer : answers) EXPECT_EQ(answer, right);
    for (std::size_t i = 0; i < 100; ++i) {
      for (World* world : {&alone, &shared})
        world->set_position(ids[i], {spots.min_x[i], spots.min_y[i]});
    }
  }
}

BodyIds flattened(std::span<const BodyPair> pairs) {
  BodyIds ids;
  for (const auto [a, b] : pairs) ids.insert(ids.end(), {a, b});
  return ids;
}

TEST(Events, ReportEachChangeOnceAndOutliveTheirBodies) {
  World world;
  const BodyId player = add(world, Circle{1});
  const BodyId coin =
      add(world, Circle{1}, {.position = {2, 0}, .is_static = true, .is_sensor = true});
  EXPECT_EQ(flattened(world.events().began), (BodyIds{player, coin}));
  EXPECT_TRUE(world.events().began.empty());

  world.remove_body(coin);
  const BodyId next = world.add_body({0}, {.position = {2, 0}});
  ASSERT_EQ(next.index, coin.index);
  const Events swapped = world.events();
  EXPECT_EQ(flattened(swapped.ended), (BodyIds{player, coin}));
  EXPECT_EQ(flattened(swapped.began), (BodyIds{player, next}));

  world.set_enabled(player, false);
  EXPECT_EQ(flattened(world.events().ended), (BodyIds{player, next}));
  EXPECT_TRUE(world.events().ended.empty());
}

}  // namespace
}  // namespace graze::test
