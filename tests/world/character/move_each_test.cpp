// World::test_move, World::move_each and MoveOptions::mask.

#include <thread>

#include "world/character/playground.hpp"

namespace graze::test {
namespace {

enum class Calls { single, tested_first, batch };

/// Returns the hashes of what the calls said, and of the bodies and the events.
std::pair<std::uint64_t, std::uint64_t> play_walkers(Calls calls, int threads) {
  Playground level(3, {}, {.threads = threads});
  World& world = level.world;
  Random random(1);
  std::vector<BodyId> ids;
  for (std::size_t i = 0; i < 400; ++i) {
    ids.push_back(add(world, hero_shapes[i % 4],
                      {.position = {random.real(9, 630), 90},
                       .layer = 2,
                       .mask = 1,
                       .enabled = i != 7,
                       .is_kinematic = true}));
  }
  std::vector<Move> moves(ids.size());
  std::vector<float> xs(ids.size());
  const std::vector<float> ys(ids.size(), -7);
  Hash answers;
  Hash state;
  for (int frame = 0; frame < 40; ++frame) {
    level.step();
    for (float& x : xs) x = random.real(-3, 3);
    MoveOptions options{.snap = 4, .step_height = 4};
    if (calls == Calls::batch) world.move_each(ids, xs, ys, moves, options);
    for (std::size_t i = 0; calls != Calls::batch && i < ids.size(); ++i) {
      options.previous_floor = moves[i].floor;
      if (calls == Calls::tested_first) {
        static_cast<void>(world.test_move(ids[i], {-40, 9}, options));
        answers << world.test_move(ids[i], {xs[i], ys[i]}, options);
      }
      moves[i] = world.move_and_slide(ids[i], {xs[i], ys[i]}, options);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (calls != Calls::tested_first) answers << moves[i];
      state << world.body(ids[i]).position;
    }
    const Events events = world.events();
    for (const auto& pairs : {events.began, events.ended}) {
      for (const auto [a, b] : pairs) state << a.index << b.index;
    }
  }
  return {answers.value(), state.value()};
}

TEST(MoveEach, AndTestMoveGiveTheAnswersOfSingleCalls) {
  const auto right = play_walkers(Calls::single, 1);
  EXPECT_EQ(play_walkers(Calls::tested_first, 1), right);
  EXPECT_EQ(play_walkers(Calls::batch, 1), right);
  EXPECT_EQ(play_walkers(Calls::batch, 3), right);
}

TEST(MoveEach, RefusesBadInputAndThenMovesNothing) {
  World world;
  const BodyId a = add(world, Circle{1});
  const BodyId b = add(world, Circle{1}, {{0x1p40F, 0}});
  std::vector<Move> moves(2);
  const auto refuses = [&](std::vector<BodyId> ids, std::vector<float> xs, const char* word,
                           std::optional<std::uint32_t> mask = 0) {
    return refused([&] { world.move_each(ids, xs, xs, moves, {.mask = mask}); }, word);
  };
  EXPECT_TRUE(refuses({a, b}, {-1, -1}, "solid to each other", std::nullopt));
  EXPECT_TRUE(refuses({a, a}, {1, 1}, "twice"));
  EXPECT_TRUE(refuses({a, BodyId{}}, {1, 1}, "removed"));
  EXPECT_TRUE(refuses({a, b}, {1}, "move_each"));
  EXPECT_TRUE(refuses({a, b}, {1, NAN}, "xs"));
  EXPECT_TRUE(refuses({a, b}, {1, 0x1p39F}, "position"));
  world.attach(b, a, {{5, 0}});
  EXPECT_TRUE(refuses({a, b}, {1, 1}, "attached"));
  EXPECT_EQ(world.body(a).position, Vec2{});
  EXPECT_EQ(moves[0].position, Vec2{});
}

// Labels: threads
TEST(TestMove, MayBeCalledFromManyThreads) {
  Playground level(5, {});
  const BodyId id = add(level.world, hero_shapes[1], {{300, 100}});
  std::array<Hash, 3> hashes;
  std::vector<std::thread> threads;
  threads.reserve(hashes.size());
  for (Hash& hash : hashes) {
    threads.emplace_back([&] {
      for (float x = -200; x < 200; x += 4) hash << level.world.test_move(id, {x, -200});
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_TRUE(hashes[0].value() == hashes[1].value() && hashes[1].value() == hashes[2].value());
  EXPECT_TRUE(level.world.events().began.empty());
}

TEST(Mover, TakesAMaskForOneMove) {
  World world;
  add(world, Box{5, -9, 6, 9}, {.layer = 2, .is_static = true});
  add(world, Box{15, -9, 16, 9}, {.layer = 4, .is_static = true});
  const BodyId id = add(world, Circle{1}, {.mask = 2});
  EXPECT_EQ(world.test_move(id, {50, 0}).position.x, 4);
  EXPECT_EQ(world.test_move(id, {50, 0}, {.mask = 0}).position.x, 50);
  EXPECT_EQ(world.move_and_slide(id, {50, 0}, {.mask = 4}).position.x, 14);
  EXPECT_EQ(world.move_and_slide(id, {-50, 0}).position.x, 7);
}

}  // namespace
}  // namespace graze::test
